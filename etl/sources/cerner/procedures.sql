SELECT
  p._origin,
  CAST(NULL AS STRING) AS patient_id,
  nullif(p.encntr_id, o.null_id) AS visit_id,
  p.procedure_id AS record_id,
  -- One vocabulary holds ICD-9's diagnoses and its procedures.
  CASE WHEN t.system RLIKE '^ICD-?9' THEN 'ICD9Proc' ELSE t.system END AS system,
  t.code, t.name,
  p.proc_dt_tm AS date,
  CASE WHEN p.active_ind = '0' THEN 'deleted' END AS status,
  CASE
    WHEN p.nomenclature_id <> o.null_id AND t.nomenclature_id IS NULL THEN 'missing_lookup'
  END AS reason
FROM options o
CROSS JOIN `procedure` p
LEFT JOIN terms t ON t.nomenclature_id = p.nomenclature_id
