WITH recorded AS (
  SELECT
    d._origin, c.pat_id, d.pat_enc_csn_id AS csn, d.dx_id,
    coalesce(d.contact_date, c.seen) AS date,
    CAST(NULL AS STRING) AS status
  FROM pat_enc_dx d
  LEFT JOIN contacts c ON c.csn = d.pat_enc_csn_id

  UNION ALL

  -- Final diagnoses belong to the account and have no date of their own.
  SELECT d._origin, c.pat_id, c.csn, d.dx_id, NULL AS date, NULL AS status
  FROM hsp_acct_dx_list d
  LEFT JOIN main_contacts c ON c.link = 'account' AND c.id = d.hsp_account_id

  UNION ALL

  SELECT
    p._origin, p.pat_id, NULL AS csn, p.dx_id,
    coalesce(p.noted_date, p.date_of_entry) AS date,
    coalesce(p.problem_status_c_name, s.name, concat('problem ', p.problem_status_c)) AS status
  FROM problem_list p
  LEFT JOIN zc_problem_status s ON s.problem_status_c = p.problem_status_c
)
SELECT
  r._origin,
  r.pat_id AS patient_id,
  r.csn AS visit_id,
  coalesce(x.system, 'local') AS system,
  -- The prefix keeps a site's map of DX_ID 496 away from the ICD-9 code 496.
  coalesce(x.code, concat('DX:', r.dx_id)) AS code,
  x.name,
  r.date,
  r.status,
  CASE WHEN r.pat_id IS NULL THEN 'missing_lookup' END AS reason
FROM recorded r
LEFT JOIN dx_codes x ON x.dx_id = r.dx_id
