-- PAT_ENC, with the time at which the patient was seen.
SELECT
  *,
  coalesce(
    checkin_time,
    contact_date,
    -- The decimals count the day's contacts. They are not a time of day.
    CAST(date_add(DATE '1840-12-31', try_cast(split_part(pat_enc_date_real, '.', 1) AS INT)) AS STRING)
  ) AS seen
FROM pat_enc
