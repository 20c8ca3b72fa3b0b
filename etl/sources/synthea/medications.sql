SELECT
    _origin, patient AS patient_id, encounter AS visit_id, 'RxNorm' AS system, code,
    description AS name, start, stop AS `end`, 'prescription' AS type
FROM medications

UNION ALL

SELECT
    _origin, patient AS patient_id, encounter AS visit_id, 'CVX' AS system,
    -- CVX's codes have two digits at least, which the export may have lost.
    CASE WHEN length(code) = 1 THEN concat('0', code) ELSE code END AS code,
    description AS name, date AS start, NULL AS `end`, 'immunization' AS type
FROM immunizations
