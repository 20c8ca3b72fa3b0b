SELECT
  _origin, patient_id, visit_id, obs_id AS record_id, time, value_text AS text, status,
  CASE WHEN kind <> 'notes' THEN 'other_kind' ELSE reason END AS reason
FROM observations
