SELECT
  b._origin, b.patient_id, b.visit_id,
  b.obs_id AS record_id,
  'local' AS system,
  -- The prefix keeps a site's map of its concept 887 away from another dictionary's 887.
  concat('CONCEPT:', b.concept_id) AS code,
  c.codes AS other_codes,
  c.name, b.time,
  -- A coded answer, even yes or no, is a concept. Its bare id must not be read as a number.
  coalesce(
    concat(coalesce(b.value_modifier, ''), b.value_numeric), a.name, concat('concept ', b.value_coded)
  ) AS value,
  a.codes AS value_codes,
  -- The unit belongs to the concept, not to the row.
  n.units AS unit,
  b.comments AS comment,
  CASE WHEN r.obs_id IS NULL THEN n.low_normal ELSE r.low_normal END AS low,
  CASE WHEN r.obs_id IS NULL THEN n.hi_normal ELSE r.hi_normal END AS high,
  b.status,
  CASE WHEN b.kind <> 'results' THEN 'other_kind' ELSE b.reason END AS reason
FROM observations b
LEFT JOIN concepts c ON c.concept_id = b.concept_id
LEFT JOIN concepts a ON a.concept_id = b.value_coded
LEFT JOIN concept_numeric n ON n.concept_id = b.concept_id
LEFT JOIN obs_reference_range r ON r.obs_id = b.obs_id
