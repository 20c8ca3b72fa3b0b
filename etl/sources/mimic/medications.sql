SELECT
  _origin,
  subject_id AS patient_id,
  hadm_id AS visit_id,
  pharmacy_id AS record_id,
  'local' AS system,
  drug AS code,
  concat('NDC|', nullif(ndc, '0')) AS other_codes,
  drug AS name,
  starttime AS `start`,
  stoptime AS `end`,
  dose_val_rx AS dose,
  dose_unit_rx AS unit,
  route
FROM prescriptions
