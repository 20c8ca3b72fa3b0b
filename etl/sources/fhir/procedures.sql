SELECT
    _origin,
    p.id AS record_id,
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
        WHEN try_cast(updated AS timestamp) < a.latest THEN 'superseded'
    END AS reason
FROM amended AS a
RIGHT JOIN procedure AS p ON a.type = 'procedure' AND a.id = p.id
