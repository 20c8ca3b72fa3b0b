-- A drug has RxNorm rows for its ingredients too. Only a sole ingredient may stand in for the
-- whole drug, or a combination would be taken for one of its parts.
WITH typed AS (
  SELECT
    r.medication_id, r.rxnorm_code, r.rxnorm_term_type_c AS number,
    try_cast(r.line AS INT) AS line,
    lower(coalesce(r.rxnorm_term_type_c_name, t.name)) AS label,
    split(lower(o.rxnorm_term_types), ' *, *') AS whole_types
  FROM rxnorm_codes r
  CROSS JOIN options o
  LEFT JOIN zc_rxnorm_term_type t ON t.rxnorm_term_type_c = r.rxnorm_term_type_c
),
terms AS (
  SELECT
    medication_id, rxnorm_code, line,
    CASE
      WHEN array_contains(whole_types, label) OR array_contains(whole_types, number) THEN 1
      WHEN min(rxnorm_code) OVER (PARTITION BY medication_id)
        = max(rxnorm_code) OVER (PARTITION BY medication_id) THEN 2
      WHEN label IN ('ingredient', 'in')
        AND min(rxnorm_code) OVER (PARTITION BY medication_id, label)
        = max(rxnorm_code) OVER (PARTITION BY medication_id, label) THEN 2
    END AS choice
  FROM typed
),
rxnorm AS (
  SELECT
    medication_id,
    listagg(concat('RxNorm|', rxnorm_code), '\n') WITHIN GROUP (ORDER BY choice, line) AS codes
  FROM terms
  WHERE choice IS NOT NULL
  GROUP BY medication_id
),
taken AS (
  SELECT
    m._origin, m.order_med_id, m.order_med_id AS record_id, 'prescription' AS type,
    m.order_start_time AS start, m.order_end_time AS `end`,
    m.hv_discrete_dose AS dose, m.hv_dose_unit_c AS unit_c, m.hv_dose_unit_c_name AS unit,
    coalesce(m.order_status_c_name, s.name, concat('order ', m.order_status_c)) AS status
  FROM order_med m
  LEFT JOIN zc_order_status s ON s.order_status_c = m.order_status_c

  UNION ALL

  SELECT
    a._origin, a.order_med_id, concat_ws(':', a.order_med_id, a.line), 'administration',
    a.taken_time, NULL,
    a.sig, a.dose_unit_c, a.dose_unit_c_name,
    -- The record also lists doses that were not given, so an empty action is not "given".
    coalesce(a.mar_action_c_name, s.name, concat('dose ', a.mar_action_c), 'dose without action')
  FROM mar_admin_info a
  LEFT JOIN zc_mar_rslt s ON s.result_c = a.mar_action_c
)
SELECT
  t._origin,
  m.pat_id AS patient_id,
  m.pat_enc_csn_id AS visit_id,
  t.record_id,
  'local' AS system,
  -- The prefix keeps a site's map of MEDICATION_ID 161 away from the RxNorm code 161.
  concat('MED:', m.medication_id) AS code,
  x.codes AS other_codes,
  k.name,
  t.type, t.start, t.`end`, t.dose,
  coalesce(t.unit, u.name, t.unit_c) AS unit,
  coalesce(m.med_route_c_name, w.name, m.med_route_c) AS route,
  t.status,
  CASE WHEN m.order_med_id IS NULL THEN 'missing_lookup' END AS reason
FROM taken t
LEFT JOIN order_med m ON m.order_med_id = t.order_med_id
LEFT JOIN rxnorm x ON x.medication_id = m.medication_id
LEFT JOIN clarity_medication k ON k.medication_id = m.medication_id
LEFT JOIN zc_med_unit u ON u.disp_qtyunit_c = t.unit_c
LEFT JOIN zc_admin_route w ON w.med_route_c = m.med_route_c
