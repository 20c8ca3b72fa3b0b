SELECT * FROM merges
