SELECT
    _origin,
    patient AS patient_id,
    encounter AS visit_id,
    'SNOMED' AS system,
    code,
    description AS name,
    start,
    stop AS `end`
FROM devices
