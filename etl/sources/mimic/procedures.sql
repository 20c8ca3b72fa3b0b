SELECT
  _origin,
  subject_id AS patient_id,
  hadm_id AS visit_id,
  seq_num AS record_id,
  CASE icd_version WHEN '9' THEN 'ICD9Proc' WHEN '10' THEN 'ICD10PCS' ELSE icd_version END AS system,
  icd_code AS code,
  chartdate AS `date`
FROM procedures_icd
