-- One row per contact. A hospital contact stands in both tables, and the EHI export names its
-- patient only in PAT_ENC.
SELECT
  coalesce(h.pat_enc_csn_id, e.pat_enc_csn_id) AS csn,
  coalesce(h.pat_id, e.pat_id) AS pat_id,
  coalesce(h.hsp_account_id, e.hsp_account_id) AS account_id,
  coalesce(h.inpatient_data_id, e.inpatient_data_id) AS inpatient_data_id,
  h.inp_adm_date IS NOT NULL AS was_inpatient,
  h.hosp_admsn_time AS arrived,
  coalesce(
    e.checkin_time,
    e.contact_date,
    -- The decimals count the day's contacts. They are not a time of day.
    CAST(date_add(DATE '1840-12-31', try_cast(split_part(e.pat_enc_date_real, '.', 1) AS INT)) AS STRING)
  ) AS seen
FROM pat_enc_hsp h
FULL JOIN pat_enc e ON e.pat_enc_csn_id = h.pat_enc_csn_id
