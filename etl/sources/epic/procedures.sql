WITH billed AS (
  SELECT
    p._origin,
    p.hsp_account_id,
    -- CL_ICD_PX mixes both editions, which differ in shape.
    CASE
      WHEN x.ref_bill_code RLIKE '^[0-9A-Z]{7}$' THEN 'ICD10PCS'
      WHEN x.ref_bill_code RLIKE '^[0-9]{2}[.]?[0-9]{1,2}$' THEN 'ICD9Proc'
      ELSE 'local'
    END AS system,
    coalesce(x.ref_bill_code, concat('PX:', p.final_icd_px_id)) AS code,
    p.proc_date AS date
  FROM hsp_acct_px_list p
  LEFT JOIN cl_icd_px x ON x.icd_px_id = p.final_icd_px_id

  UNION ALL

  SELECT
    _origin,
    hsp_account_id,
    CASE WHEN cpt_code RLIKE '^[A-Z]' THEN 'HCPCS' ELSE 'CPT4' END AS system,
    cpt_code AS code,
    cpt_code_date AS date
  FROM hsp_acct_cpt_codes
)
SELECT
  b._origin, c.pat_id AS patient_id, c.csn AS visit_id, b.system, b.code, b.date,
  CASE WHEN c.csn IS NULL THEN 'missing_lookup' END AS reason
FROM billed b
LEFT JOIN main_contacts c ON c.link = 'account' AND c.id = b.hsp_account_id
