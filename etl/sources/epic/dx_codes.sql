-- DX_ID is internal. One can stand for several ICD codes, and the EHI export gives none.
WITH listed AS (
  SELECT dx_id, listagg(code, ',') AS codes FROM edg_current_icd10 GROUP BY dx_id
),
entries AS (
  SELECT
    coalesce(e.dx_id, l.dx_id) AS dx_id,
    e.dx_name AS name,
    CASE
      WHEN coalesce(l.codes, e.current_icd10_list) IS NOT NULL THEN o.icd10
      WHEN e.current_icd9_list IS NOT NULL THEN 'ICD9CM'
    END AS system,
    coalesce(l.codes, e.current_icd10_list, e.current_icd9_list) AS codes
  FROM clarity_edg e
  FULL JOIN listed l ON l.dx_id = e.dx_id
  CROSS JOIN options o
)
SELECT dx_id, name, system, trim(code) AS code
FROM (SELECT dx_id, name, system, explode_outer(split(codes, ',')) AS code FROM entries) apart
