-- A CKI such as MUL.ORD!d00732 is Multum's, not RxNorm's. A site may map it like a local code.
SELECT
  o._origin,
  nullif(o.person_id, '0') AS patient_id,
  nullif(o.encntr_id, '0') AS visit_id,
  o.order_id AS record_id,
  'local' AS system,
  nullif(o.catalog_cd, '0') AS code,
  concat('local|', o.cki) AS other_codes,
  o.order_mnemonic AS name,
  'prescription' AS type,
  o.orig_order_dt_tm AS start,
  CASE WHEN o.projected_stop_dt_tm < '2100' THEN o.projected_stop_dt_tm END AS `end`,
  d.dose, d.unit, d.route,
  CASE
    WHEN o.active_ind = '0' THEN 'deleted'
    ELSE coalesce(s.meaning, nullif(o.order_status_cd, '0'))
  END AS status,
  CASE
    WHEN upper(t.meaning) <> 'PHARMACY' THEN 'not_a_drug'
    WHEN o.template_order_flag IN ('2', '3', '4') THEN 'order_instance'
  END AS reason
FROM orders o
LEFT JOIN dosing d ON d.order_id = o.order_id
LEFT JOIN codes s ON s.cd = o.order_status_cd
LEFT JOIN codes t ON t.cd = o.catalog_type_cd

UNION ALL

SELECT
  e._origin, e.patient_id, e.visit_id,
  e.event_id AS record_id,
  'local' AS system,
  -- Event codes and catalogue codes are numbered separately.
  coalesce(nullif(o.catalog_cd, '0'), concat('EVENT:', e.event_cd)) AS code,
  concat('local|', o.cki) AS other_codes,
  coalesce(o.order_mnemonic, e.name) AS name,
  CASE WHEN e.class = 'IMMUN' THEN 'immunization' ELSE 'administration' END AS type,
  coalesce(m.admin_start_dt_tm, e.time) AS start,
  NULL AS `end`,
  m.admin_dosage AS dose,
  u.display AS unit,
  w.display AS route,
  e.status,
  CASE WHEN e.kind <> 'medications' THEN 'other_kind' ELSE e.reason END AS reason
FROM events e
LEFT JOIN orders o ON o.order_id = e.order_id
LEFT JOIN ce_med_result m ON m.event_id = e.event_id AND m.valid_until_dt_tm >= '2100'
LEFT JOIN codes u ON u.cd = m.dosage_unit_cd
LEFT JOIN codes w ON w.cd = m.admin_route_cd
