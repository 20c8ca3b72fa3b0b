SELECT
    _origin,
    patient AS patient_id,
    encounter AS visit_id,
    coalesce(system, 'SNOMED') AS system,
    code,
    description AS name,
    coalesce(start, date) AS date
FROM procedures
