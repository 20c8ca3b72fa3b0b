SELECT
  _origin, CAST(NULL AS STRING) AS patient_id, visit_id, record_id, 'local' AS system, code,
  other_codes, name, time, value, unit, comment, range, status, reason
FROM labs

UNION ALL

SELECT
  _origin, patient_id, visit_id, NULL, 'LOINC', loinc,
  NULL, NULL, time, value, unit, NULL, NULL, NULL, CASE WHEN value IS NULL THEN 'no_value' END
FROM vitals

UNION ALL

-- Ward vital signs are answers to the site's own queries, and carry no unit.
SELECT
  _origin, NULL, concat(sourceid, ':', visitid), NULL, 'local', concat(sourceid, ':NUR:', queryid),
  NULL, NULL, datetime, response, NULL, NULL, NULL, NULL, CASE WHEN response IS NULL THEN 'no_value' END
FROM nurqueryresults
