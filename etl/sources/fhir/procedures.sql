SELECT
    _origin,
    id AS record_id,
    patient AS patient_id,
    encounter AS visit_id,
    system,
    code,
    codings AS other_codes,
    name,
    performed AS date,
    status,
    CASE
        WHEN patient LIKE '%/%' THEN 'not_a_patient'
        WHEN try_cast(updated AS timestamp)
            < max(try_cast(updated AS timestamp)) OVER (PARTITION BY id) THEN 'superseded'
    END AS reason
FROM procedure
