-- obs holds results, and at most sites also diagnoses, procedures and notes.
WITH groups AS (SELECT obs_group_id AS obs_id FROM obs GROUP BY obs_group_id),
edited AS (SELECT previous_version AS obs_id FROM obs GROUP BY previous_version)
SELECT
  b._origin, b.obs_id, b.concept_id, b.comments, b.status,
  b.value_numeric, b.value_modifier, b.value_coded, b.value_text,
  b.person_id AS patient_id,
  e.visit_id,
  b.obs_datetime AS time,
  CASE
    WHEN find_in_set(b.concept_id, replace(o.diagnosis_concepts, ' ', '')) > 0 THEN 'diagnoses'
    WHEN find_in_set(b.concept_id, replace(o.procedure_concepts, ' ', '')) > 0 THEN 'procedures'
    WHEN coalesce(b.value_numeric, b.value_coded, g.obs_id) IS NOT NULL THEN 'results'
    ELSE 'notes'
  END AS kind,
  CASE
    -- Editing an obs voids it and adds another.
    WHEN try_cast(b.voided AS BOOLEAN) AND d.obs_id IS NOT NULL THEN 'superseded'
    WHEN try_cast(b.voided AS BOOLEAN) OR try_cast(e.voided AS BOOLEAN) THEN 'in_error'
    WHEN g.obs_id IS NOT NULL THEN 'grouping_row'
  END AS reason
FROM obs b
CROSS JOIN options o
LEFT JOIN encounter e ON e.encounter_id = b.encounter_id
LEFT JOIN groups g ON g.obs_id = b.obs_id
LEFT JOIN edited d ON d.obs_id = b.obs_id
