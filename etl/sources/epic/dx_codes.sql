-- DX_ID is internal. One can stand for several ICD codes, and the EHI export gives none.
WITH listed AS (
  SELECT dx_id, listagg(code, ',') AS codes FROM edg_current_icd10 GROUP BY dx_id
),
entries AS (
  SELECT
    coalesce(e.dx_id, l.dx_id) AS dx_id,
    e.dx_name AS name,
    coalesce(l.codes, e.current_icd10_list) AS icd10_codes,
    e.current_icd9_list AS icd9_codes
  FROM clarity_edg e
  FULL JOIN listed l ON l.dx_id = e.dx_id
),
apart AS (
  SELECT
    e.dx_id, e.name,
    CASE
      WHEN e.icd10_codes IS NOT NULL THEN o.icd10
      WHEN e.icd9_codes IS NOT NULL THEN 'ICD9CM'
    END AS system,
    explode_outer(split(coalesce(e.icd10_codes, e.icd9_codes), ',')) AS code
  FROM options o
  CROSS JOIN entries e
)
SELECT dx_id, name, system, trim(code) AS code FROM apart
