SELECT
  h._origin,
  h.pat_enc_csn_id AS visit_id,
  coalesce(h.pat_id, e.pat_id) AS patient_id,
  coalesce(h.adt_pat_class_c_name, k.name, h.adt_pat_class_c) AS class,
  -- HOSP_ADMSN_TIME can be when the patient got an emergency bed.
  coalesce(
    CASE WHEN o.stay_starts = 'inpatient' THEN h.inp_adm_date END,
    h.hosp_admsn_time, h.emer_adm_date, h.inp_adm_date
  ) AS start,
  h.hosp_disch_time AS `end`,
  coalesce(h.disch_disp_c_name, d.name, h.disch_disp_c) AS disposition,
  -- A bare 1 would read as "yes".
  coalesce(h.hosp_admsn_type_c_name, t.name, concat('type ', h.hosp_admsn_type_c)) AS planned,
  CASE
    -- A preadmission.
    WHEN coalesce(h.hosp_admsn_time, h.emer_adm_date, h.inp_adm_date) IS NULL THEN 'planned'
    ELSE coalesce(h.admit_conf_stat_c_name, s.name, concat('admission ', h.admit_conf_stat_c))
  END AS status,
  CAST(NULL AS STRING) AS reason
FROM options o
CROSS JOIN pat_enc_hsp h
LEFT JOIN pat_enc e ON e.pat_enc_csn_id = h.pat_enc_csn_id
LEFT JOIN zc_pat_class k ON k.adt_pat_class_c = h.adt_pat_class_c
LEFT JOIN zc_disch_disp d ON d.disch_disp_c = h.disch_disp_c
LEFT JOIN zc_hosp_admsn_type t ON t.hosp_admsn_type_c = h.hosp_admsn_type_c
LEFT JOIN zc_conf_stat s ON s.admit_conf_stat_c = h.admit_conf_stat_c

UNION ALL

SELECT
  e._origin,
  e.pat_enc_csn_id AS visit_id,
  e.pat_id AS patient_id,
  'outpatient' AS class,
  e.seen AS start,
  coalesce(e.checkout_time, e.seen) AS `end`,
  NULL AS disposition,
  NULL AS planned,
  coalesce(e.appt_status_c_name, s.name, concat('appointment ', e.appt_status_c)) AS status,
  CASE
    WHEN h.pat_enc_csn_id IS NOT NULL THEN 'duplicate'
    WHEN e.enc_type_c = '3' OR lower(e.enc_type_c_name) = 'hospital encounter' THEN 'missing_lookup'
    -- Phone calls, letters and refills have no appointment and no check-in.
    WHEN coalesce(e.appt_status_c_name, e.appt_status_c, e.checkin_time) IS NULL THEN 'not_a_visit'
  END AS reason
FROM contact_times e
LEFT JOIN pat_enc_hsp h ON h.pat_enc_csn_id = e.pat_enc_csn_id
LEFT JOIN zc_appt_status s ON s.appt_status_c = e.appt_status_c
