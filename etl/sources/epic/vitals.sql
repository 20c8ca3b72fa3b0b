WITH flowsheet_rows AS (
  SELECT
    g.flo_meas_id, g.flo_meas_name, g.units,
    lower(coalesce(g.val_type_c_name, t.name)) AS value_type
  FROM ip_flo_gp_data g
  LEFT JOIN zc_val_type t ON t.val_type_c = g.val_type_c
)
SELECT
  m._origin,
  coalesce(f.pat_id, c.pat_id) AS patient_id,
  c.csn AS visit_id,
  concat_ws(':', m.fsd_id, m.line) AS record_id,
  -- Flowsheet rows and laboratory components are numbered separately.
  concat('FLO:', m.flo_meas_id) AS code,
  g.flo_meas_name AS name,
  m.recorded_time AS time,
  coalesce(m.meas_value, v.meas_value_external) AS value,
  -- These three are stored in US units, whatever unit the row is displayed in.
  CASE
    WHEN g.value_type IN ('weight', 'patient weight')
      OR find_in_set(m.flo_meas_id, replace(o.ounce_rows, ' ', '')) > 0 THEN '[oz_av]'
    WHEN g.value_type IN ('height', 'patient height')
      OR find_in_set(m.flo_meas_id, replace(o.inch_rows, ' ', '')) > 0 THEN '[in_i]'
    WHEN g.value_type = 'temperature'
      OR find_in_set(m.flo_meas_id, replace(o.fahrenheit_rows, ' ', '')) > 0 THEN '[degF]'
    ELSE g.units
  END AS unit,
  m.meas_comment AS comment,
  CASE
    WHEN coalesce(f.pat_id, c.pat_id) IS NULL THEN 'missing_lookup'
    WHEN coalesce(m.meas_value, v.meas_value_external) IS NULL THEN 'no_value'
  END AS reason
FROM options o
CROSS JOIN ip_flwsht_meas m
LEFT JOIN v_ehi_flo_meas_value v ON v.fsd_id = m.fsd_id AND v.line = m.line
LEFT JOIN ip_flwsht_rec f ON f.fsd_id = m.fsd_id
LEFT JOIN main_contacts c ON c.link = 'flowsheet' AND c.id = f.inpatient_data_id
LEFT JOIN flowsheet_rows g ON g.flo_meas_id = m.flo_meas_id
