-- None of these tables dates a diagnosis, so each takes its visit's start.
WITH coded AS (
  SELECT _origin, sourceid, visitid, diagnosiscode_misdxid AS code FROM absacct_diagnoses
  UNION ALL SELECT _origin, sourceid, visitid, diagnosis FROM absdrgdiagnoses
  UNION ALL SELECT _origin, sourceid, visitid, diagnosis FROM admvisitdiagnoses
)
SELECT
  c._origin,
  CAST(NULL AS STRING) AS patient_id,
  concat(c.sourceid, ':', c.visitid) AS visit_id,
  o.diagnosis_system AS system,
  c.code,
  CAST(NULL AS STRING) AS date
FROM options o
CROSS JOIN coded c
