-- One row per contact. A hospital contact stands in both tables, and the EHI export names its
-- patient only in PAT_ENC.
SELECT
  coalesce(h.pat_enc_csn_id, e.pat_enc_csn_id) AS csn,
  coalesce(h.pat_id, e.pat_id) AS pat_id,
  coalesce(h.hsp_account_id, e.hsp_account_id) AS account_id,
  coalesce(h.inpatient_data_id, e.inpatient_data_id) AS inpatient_data_id,
  h.inp_adm_date IS NOT NULL AS was_inpatient,
  h.hosp_admsn_time AS arrived,
  e.seen
FROM pat_enc_hsp h
FULL JOIN contact_times e ON e.pat_enc_csn_id = h.pat_enc_csn_id
