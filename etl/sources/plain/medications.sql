SELECT * FROM medications
