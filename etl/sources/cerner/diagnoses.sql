-- A diagnosis typed as free text has NOMENCLATURE_ID 0, and so no code.
SELECT
  d._origin,
  nullif(d.person_id, '0') AS patient_id,
  nullif(d.encntr_id, '0') AS visit_id,
  t.system, t.code, t.name,
  d.diag_dt_tm AS date,
  CASE
    WHEN d.active_ind = '0' THEN 'deleted'
    ELSE coalesce(s.meaning, nullif(d.confirmation_status_cd, '0'))
  END AS status,
  CASE WHEN d.nomenclature_id <> '0' AND t.nomenclature_id IS NULL THEN 'missing_lookup' END AS reason
FROM diagnosis d
LEFT JOIN terms t ON t.nomenclature_id = d.nomenclature_id
LEFT JOIN codes s ON s.cd = d.confirmation_status_cd
