SELECT * FROM results
