-- CLINICAL_EVENT holds results, doses and notes, and every version of each.
SELECT
  e._origin, e.event_id, e.event_cd, e.order_id, e.task_assay_cd,
  e.result_val, e.result_units_cd, e.normal_low, e.normal_high,
  nullif(e.person_id, '0') AS patient_id,
  nullif(e.encntr_id, '0') AS visit_id,
  e.event_end_dt_tm AS time,
  n.display AS name,
  upper(k.meaning) AS class,
  CASE
    WHEN upper(k.meaning) IN ('MED', 'IMMUN') THEN 'medications'
    WHEN upper(k.meaning) IN ('DOC', 'MDOC') THEN 'notes'
    ELSE 'results'
  END AS kind,
  CASE
    WHEN upper(r.meaning) IN ('DELETED', 'INACTIVE') THEN 'deleted'
    ELSE concat('result ', coalesce(s.meaning, nullif(e.result_status_cd, '0')))
  END AS status,
  CASE
    -- Decided before the status, or withdrawing a result would bring back its earlier value.
    WHEN e.valid_until_dt_tm < '2100' THEN 'superseded'
    WHEN k.cd IS NULL THEN 'missing_lookup'
    WHEN upper(k.meaning) IN ('GRP', 'MDOC') THEN 'grouping_row'
    -- A note's text hangs on a row that is not shown on its own.
    WHEN e.view_level = '0' AND upper(k.meaning) <> 'DOC' THEN 'grouping_row'
  END AS reason
FROM clinical_event e
LEFT JOIN codes n ON n.cd = e.event_cd
LEFT JOIN codes k ON k.cd = e.event_class_cd
LEFT JOIN codes s ON s.cd = e.result_status_cd
LEFT JOIN codes r ON r.cd = e.record_status_cd
