SELECT
    _origin,
    id AS patient_id,
    birth_date,
    gender AS sex,
    CASE WHEN race LIKE '%\n%' THEN 'multiple' ELSE race END AS race,
    ethnicity,
    residence,
    region,
    postcode,
    deceased AS death_date,
    cast(try_cast(updated AS timestamp) AS string) AS as_of
FROM patient
