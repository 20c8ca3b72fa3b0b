-- A drug has RxNorm rows for its ingredients too. Only a sole ingredient may stand in for the
-- whole drug, or a combination would be taken for one of its parts.
WITH typed AS (
  SELECT
    r.medication_id, r.rxnorm_code, r.rxnorm_term_type_c AS number,
    try_cast(r.line AS INT) AS line,
    lower(coalesce(r.rxnorm_term_type_c_name, t.name)) AS label,
    split(lower(o.rxnorm_term_types), ' *, *') AS whole_types
  FROM options o
  CROSS JOIN rxnorm_codes r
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
orders AS (
  SELECT
    m.*, k.name, x.codes,
    -- The prefix keeps a site's map of MEDICATION_ID 161 away from the RxNorm code 161.
    concat('MED:', m.medication_id) AS code,
    coalesce(m.med_route_c_name, w.name, m.med_route_c) AS route
  FROM order_med m
  LEFT JOIN rxnorm x ON x.medication_id = m.medication_id
  LEFT JOIN clarity_medication k ON k.medication_id = m.medication_id
  LEFT JOIN zc_admin_route w ON w.med_route_c = m.med_route_c
)
SELECT
  m._origin,
  m.pat_id AS patient_id,
  m.pat_enc_csn_id AS visit_id,
  'local' AS system, m.code, m.codes AS other_codes, m.name, m.route,
  m.order_med_id AS record_id,
  'prescription' AS type,
  m.order_start_time AS start,
  m.order_end_time AS `end`,
  m.hv_discrete_dose AS dose,
  coalesce(m.hv_dose_unit_c_name, u.name, m.hv_dose_unit_c) AS unit,
  coalesce(m.order_status_c_name, s.name, concat('order ', m.order_status_c)) AS status,
  CAST(NULL AS STRING) AS reason
FROM orders m
LEFT JOIN zc_med_unit u ON u.disp_qtyunit_c = m.hv_dose_unit_c
LEFT JOIN zc_order_status s ON s.order_status_c = m.order_status_c

UNION ALL

SELECT
  a._origin, m.pat_id, m.pat_enc_csn_id, 'local', m.code, m.codes, m.name, m.route,
  concat_ws(':', a.order_med_id, a.line) AS record_id,
  'administration' AS type,
  a.taken_time AS start,
  NULL AS `end`,
  a.sig AS dose,
  coalesce(a.dose_unit_c_name, u.name, a.dose_unit_c) AS unit,
  -- The record also lists doses that were not given, so an empty action is not "given".
  coalesce(a.mar_action_c_name, s.name, concat('dose ', a.mar_action_c), 'dose without action'),
  CASE WHEN m.order_med_id IS NULL THEN 'missing_lookup' END AS reason
FROM orders m
RIGHT JOIN mar_admin_info a ON a.order_med_id = m.order_med_id
LEFT JOIN zc_med_unit u ON u.disp_qtyunit_c = a.dose_unit_c
LEFT JOIN zc_mar_rslt s ON s.result_c = a.mar_action_c
