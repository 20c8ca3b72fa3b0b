SELECT
  b._origin, b.patient_id, b.visit_id, b.obs_id AS record_id, 'local' AS system,
  concat('CONCEPT:', b.value_coded) AS code, c.codes AS other_codes, c.name,
  b.time AS date, b.status,
  CASE WHEN b.kind <> 'procedures' THEN 'other_kind' ELSE b.reason END AS reason
FROM observations b
LEFT JOIN concepts c ON c.concept_id = b.value_coded
