-- ENCOUNTER holds only the last type, which can change mid-stay.
WITH once_inpatient AS (
  SELECT h.encntr_id
  FROM encntr_loc_hist h
  JOIN codes t ON t.cd = h.encntr_type_cd
  WHERE upper(t.meaning) = 'INPATIENT' AND coalesce(h.active_ind, '1') <> '0'
  GROUP BY h.encntr_id
)
SELECT
  e._origin,
  e.encntr_id AS visit_id,
  nullif(e.person_id, o.null_id) AS patient_id,
  -- The type goes before its class, which does not tell rehabilitation from acute care.
  coalesce(
    CASE WHEN i.encntr_id IS NOT NULL THEN 'inpatient' END,
    t.meaning, nullif(e.encntr_type_cd, o.null_id),
    k.meaning, nullif(e.encntr_type_class_cd, o.null_id)
  ) AS class,
  coalesce(
    CASE WHEN o.stay_starts = 'inpatient' THEN e.inpatient_admit_dt_tm END,
    e.arrive_dt_tm, e.reg_dt_tm
  ) AS start,
  -- 2100-12-31 stands for "not yet".
  CASE WHEN e.disch_dt_tm < '2100' THEN e.disch_dt_tm END AS `end`,
  coalesce(d.meaning, nullif(e.disch_disposition_cd, o.null_id)) AS disposition,
  coalesce(a.meaning, concat('type ', nullif(e.admit_type_cd, o.null_id))) AS planned,
  CASE
    WHEN e.active_ind = '0' THEN 'deleted'
    WHEN e.reg_dt_tm IS NULL THEN 'planned'
    ELSE coalesce(s.meaning, nullif(e.encntr_status_cd, o.null_id))
  END AS status
FROM options o
CROSS JOIN encounter e
LEFT JOIN once_inpatient i ON i.encntr_id = e.encntr_id
LEFT JOIN codes t ON t.cd = e.encntr_type_cd
LEFT JOIN codes k ON k.cd = e.encntr_type_class_cd
LEFT JOIN codes d ON d.cd = e.disch_disposition_cd
LEFT JOIN codes a ON a.cd = e.admit_type_cd
LEFT JOIN codes s ON s.cd = e.encntr_status_cd
