SELECT
  _origin,
  hadm_id AS visit_id,
  subject_id AS patient_id,
  admission_type AS class,
  admittime AS `start`,
  dischtime AS `end`,
  CASE WHEN hospital_expire_flag = '1' THEN 'death' ELSE discharge_location END AS disposition,
  admission_type AS planned,
  admit_provider_id AS provider_id
FROM admissions
