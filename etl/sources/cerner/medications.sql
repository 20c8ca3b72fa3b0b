-- A CKI such as MUL.ORD!d00732 is Multum's, not RxNorm's. A site may map it like a local code.
SELECT
  r._origin,
  nullif(r.person_id, o.null_id) AS patient_id,
  nullif(r.encntr_id, o.null_id) AS visit_id,
  r.order_id AS record_id,
  'local' AS system,
  nullif(r.catalog_cd, o.null_id) AS code,
  concat('local|', r.cki) AS other_codes,
  r.order_mnemonic AS name,
  'prescription' AS type,
  r.orig_order_dt_tm AS start,
  CASE WHEN r.projected_stop_dt_tm < '2100' THEN r.projected_stop_dt_tm END AS `end`,
  d.dose, d.unit, d.route,
  CASE
    WHEN r.active_ind = '0' THEN 'deleted'
    ELSE coalesce(s.meaning, nullif(r.order_status_cd, o.null_id))
  END AS status,
  CASE
    WHEN upper(t.meaning) <> upper(o.drug_catalog_type) THEN 'not_a_drug'
    WHEN r.template_order_flag IN ('2', '3', '4') THEN 'order_instance'
  END AS reason
FROM options o
CROSS JOIN orders r
LEFT JOIN dosing d ON d.order_id = r.order_id
LEFT JOIN codes s ON s.cd = r.order_status_cd
LEFT JOIN codes t ON t.cd = r.catalog_type_cd

UNION ALL

SELECT
  e._origin, e.patient_id, e.visit_id,
  e.event_id AS record_id,
  'local' AS system,
  -- Event codes and catalogue codes are numbered separately.
  coalesce(nullif(r.catalog_cd, o.null_id), concat('EVENT:', e.event_cd)) AS code,
  concat('local|', r.cki) AS other_codes,
  coalesce(r.order_mnemonic, e.name) AS name,
  CASE WHEN e.class = 'immunization' THEN 'immunization' ELSE 'administration' END AS type,
  coalesce(m.admin_start_dt_tm, e.time) AS start,
  NULL AS `end`,
  m.admin_dosage AS dose,
  u.display AS unit,
  w.display AS route,
  e.status,
  CASE WHEN e.kind <> 'medications' THEN 'other_kind' ELSE e.reason END AS reason
FROM options o
CROSS JOIN events e
LEFT JOIN orders r ON r.order_id = e.order_id
LEFT JOIN ce_med_result m ON m.event_id = e.event_id AND m.valid_until_dt_tm >= '2100'
LEFT JOIN codes u ON u.cd = m.dosage_unit_cd
LEFT JOIN codes w ON w.cd = m.admin_route_cd
