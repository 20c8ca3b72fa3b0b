-- CLINICAL_EVENT holds results, doses and notes, and every version of each.
SELECT
  e._origin, e.event_id, e.result_val, e.normal_low, e.normal_high,
  nullif(e.person_id, o.null_id) AS patient_id,
  nullif(e.encntr_id, o.null_id) AS visit_id,
  nullif(e.event_cd, o.null_id) AS event_cd,
  nullif(e.order_id, o.null_id) AS order_id,
  nullif(e.task_assay_cd, o.null_id) AS task_assay_cd,
  nullif(e.result_units_cd, o.null_id) AS result_units_cd,
  e.event_end_dt_tm AS time,
  n.display AS name,
  k.class,
  CASE
    WHEN k.class IN ('dose', 'immunization') THEN 'medications'
    WHEN k.class = 'note' THEN 'notes'
    ELSE 'results'
  END AS kind,
  CASE
    WHEN upper(r.meaning) IN ('DELETED', 'INACTIVE') THEN 'deleted'
    ELSE concat('result ', coalesce(s.meaning, nullif(e.result_status_cd, o.null_id)))
  END AS status,
  CASE
    -- Decided before the status, or withdrawing a result would bring back its earlier value.
    WHEN e.valid_until_dt_tm < '2100' THEN 'superseded'
    WHEN k.cd IS NULL THEN 'missing_lookup'
    WHEN k.class = 'group' THEN 'grouping_row'
    -- A note's text hangs on a row that is not shown on its own.
    WHEN e.view_level = '0' AND k.class <> 'note' THEN 'grouping_row'
  END AS reason
FROM options o
CROSS JOIN clinical_event e
LEFT JOIN codes n ON n.cd = e.event_cd
LEFT JOIN event_classes k ON k.cd = e.event_class_cd
LEFT JOIN codes s ON s.cd = e.result_status_cd
LEFT JOIN codes r ON r.cd = e.record_status_cd
