-- obs holds results, and at most sites also diagnoses, procedures and notes.
WITH mentions AS (
  SELECT obs_group_id AS obs_id, true AS as_parent FROM obs WHERE obs_group_id IS NOT NULL
  UNION ALL
  SELECT previous_version, false FROM obs WHERE previous_version IS NOT NULL
),
mentioned AS (
  SELECT obs_id, bool_or(as_parent) AS is_parent, bool_or(NOT as_parent) AS was_edited
  FROM mentions
  GROUP BY obs_id
)
SELECT
  b._origin, b.obs_id, b.concept_id, b.comments, b.status,
  b.value_numeric, b.value_modifier, b.value_coded, b.value_text,
  b.person_id AS patient_id,
  e.visit_id,
  b.obs_datetime AS time,
  CASE
    WHEN find_in_set(b.concept_id, replace(o.diagnosis_concepts, ' ', '')) > 0 THEN 'diagnoses'
    WHEN find_in_set(b.concept_id, replace(o.procedure_concepts, ' ', '')) > 0 THEN 'procedures'
    WHEN m.is_parent OR coalesce(b.value_numeric, b.value_coded) IS NOT NULL THEN 'results'
    ELSE 'notes'
  END AS kind,
  CASE
    -- Editing an obs voids it and adds another.
    WHEN try_cast(b.voided AS BOOLEAN) AND m.was_edited THEN 'superseded'
    WHEN try_cast(b.voided AS BOOLEAN) OR try_cast(e.voided AS BOOLEAN) THEN 'in_error'
    WHEN m.is_parent THEN 'grouping_row'
  END AS reason
-- The few go first, because Sail holds that side in memory.
FROM mentioned m
RIGHT JOIN (options o CROSS JOIN obs b) ON b.obs_id = m.obs_id
LEFT JOIN encounter e ON e.encounter_id = b.encounter_id
