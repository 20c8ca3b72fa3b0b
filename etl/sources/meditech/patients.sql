WITH ethnicities AS (
  SELECT q.sourceid, q.visitid, max(q.response) AS response
  FROM admvisitqueries q
  JOIN options o ON o.ethnicity_query = q.queryid
  GROUP BY q.sourceid, q.visitid
)
SELECT
  p._origin,
  concat(p.sourceid, ':', p.patientid) AS patient_id,
  -- A birth date is stored as midnight, which a change from UTC would move to the day before.
  left(p.birthdate, 10) AS birth_date,
  p.sex,
  coalesce(r.name, d.race_misraceid) AS race,
  d.ethnicity_misethnicityid AS ethnicity,
  a.zip AS postcode,
  p.expireddatetime AS death_date,
  CAST(NULL AS STRING) AS as_of,
  CASE WHEN upper(p.recorddeleted) IN ('Y', '1') THEN 'deleted' END AS status,
  CAST(NULL AS STRING) AS reason
FROM himrec_main p
LEFT JOIN himrec_data d ON d.sourceid = p.sourceid AND d.patientid = p.patientid
LEFT JOIN himrec_address a ON a.sourceid = p.sourceid AND a.patientid = p.patientid
LEFT JOIN misrace_main r ON r.sourceid = d.sourceid AND r.misraceid = d.race_misraceid

UNION ALL

-- NPR has no patient table: every visit repeats the patient's details, and the latest stand.
SELECT
  v._origin,
  concat(v.sourceid, ':', v.patientid) AS patient_id,
  left(coalesce(v.birthdate, v.birthdatetime), 10) AS birth_date,
  v.sex,
  v.raceid AS race,
  e.response AS ethnicity,
  v.postalcode AS postcode,
  v.deathdatetime AS death_date,
  v.servicedatetime AS as_of,
  v.stage AS status,
  CASE WHEN p.patientid IS NOT NULL THEN 'other_kind' END AS reason
FROM admissions v
LEFT JOIN himrec_main p ON p.sourceid = v.sourceid AND p.patientid = v.patientid
LEFT JOIN ethnicities e ON e.sourceid = v.sourceid AND e.visitid = v.visitid
