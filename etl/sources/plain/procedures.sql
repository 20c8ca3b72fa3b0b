SELECT * FROM procedures
