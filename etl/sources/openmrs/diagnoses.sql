WITH recorded AS (
  SELECT
    d._origin, e.patient_id, e.visit_id, d.diagnosis_coded AS concept_id,
    e.encounter_datetime AS date, d.certainty AS status,
    CASE
      WHEN try_cast(d.voided AS BOOLEAN) OR try_cast(e.voided AS BOOLEAN) THEN 'in_error'
      WHEN e.encounter_id IS NULL THEN 'missing_lookup'
    END AS reason
  FROM encounter_diagnosis d
  LEFT JOIN encounter e ON e.encounter_id = d.encounter_id

  UNION ALL

  SELECT
    _origin, patient_id, NULL, condition_coded, coalesce(onset_date, date_created),
    verification_status, CASE WHEN try_cast(voided AS BOOLEAN) THEN 'in_error' END
  FROM conditions

  UNION ALL

  SELECT
    _origin, patient_id, visit_id, value_coded, time, status,
    CASE WHEN kind <> 'diagnoses' THEN 'other_kind' ELSE reason END
  FROM observations
)
SELECT
  r._origin, r.patient_id, r.visit_id, 'local' AS system,
  concat('CONCEPT:', r.concept_id) AS code, c.codes AS other_codes, c.name, r.date, r.status, r.reason
FROM recorded r
LEFT JOIN concepts c ON c.concept_id = r.concept_id
