SELECT
    _origin,
    id AS patient_id,
    birthdate AS birth_date,
    gender AS sex,
    race,
    ethnicity,
    state AS region,
    zip AS postcode,
    deathdate AS death_date
FROM patients
