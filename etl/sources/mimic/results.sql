SELECT
  l._origin,
  l.subject_id AS patient_id,
  l.hadm_id AS visit_id,
  l.labevent_id AS record_id,
  'local' AS system,
  l.itemid AS code,
  CAST(NULL AS string) AS other_codes,
  i.label AS name,
  i.fluid AS specimen,
  l.charttime AS `time`,
  -- De-identification turned some values into `___`, every serum glucose among them.
  CASE WHEN l.value = '___' OR l.value IS NULL THEN l.valuenum ELSE l.value END AS value,
  l.valueuom AS unit,
  l.comments AS comment,
  l.ref_range_lower AS low,
  l.ref_range_upper AS high
FROM labevents l
LEFT JOIN d_labitems i ON i.itemid = l.itemid

UNION ALL

-- Outpatient measurements. All but blood pressure carry their unit in their name.
SELECT
  _origin, subject_id, NULL, seq_num, 'local', result_name,
  CASE
    WHEN result_name LIKE 'Blood Pressure%' THEN 'LOINC|85354-9'
    WHEN result_name LIKE 'Weight%' THEN 'LOINC|29463-7'
    WHEN result_name LIKE 'Height%' THEN 'LOINC|8302-2'
    WHEN result_name LIKE 'BMI%' THEN 'LOINC|39156-5'
  END,
  result_name, NULL, chartdate, result_value,
  CASE WHEN result_name LIKE 'Blood Pressure%' THEN 'mm[Hg]' END,
  NULL, NULL, NULL
FROM omr
