SELECT
  _origin, patient_id, visit_id, record_id, 'local' AS system, code, other_codes, name, time,
  value, unit, comment, low, high, range, status, reason
FROM labs

UNION ALL

SELECT
  _origin, patient_id, visit_id, record_id, 'local', code, NULL, name, time,
  value, unit, comment, NULL, NULL, NULL, NULL, reason
FROM vitals

UNION ALL

SELECT
  _origin, patient_id, visit_id, NULL, 'LOINC', loinc, NULL, NULL, time,
  value, unit, NULL, NULL, NULL, NULL, NULL, reason
FROM sizes
