-- A diagnosis typed as free text has no NOMENCLATURE_ID, and so no code.
SELECT
  d._origin,
  nullif(d.person_id, o.null_id) AS patient_id,
  nullif(d.encntr_id, o.null_id) AS visit_id,
  t.system, t.code, t.name,
  d.diag_dt_tm AS date,
  CASE
    WHEN d.active_ind = '0' THEN 'deleted'
    ELSE coalesce(s.meaning, nullif(d.confirmation_status_cd, o.null_id))
  END AS status,
  CASE
    WHEN d.nomenclature_id <> o.null_id AND t.nomenclature_id IS NULL THEN 'missing_lookup'
  END AS reason
FROM options o
CROSS JOIN diagnosis d
LEFT JOIN terms t ON t.nomenclature_id = d.nomenclature_id
LEFT JOIN codes s ON s.cd = d.confirmation_status_cd
