SELECT
  _origin,
  subject_id AS patient_id,
  hadm_id AS visit_id,
  CASE icd_version WHEN '9' THEN 'ICD9CM' WHEN '10' THEN 'ICD10CM' ELSE icd_version END AS system,
  icd_code AS code,
  CAST(NULL AS string) AS `date`  -- Billed diagnoses have no date, and take their admission's.
FROM diagnoses_icd
