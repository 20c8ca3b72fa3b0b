-- A visit can have several bills.
WITH billed AS (
  SELECT sourceid, visitid, max(dischargedatetime) AS discharged
  FROM barvisits
  GROUP BY sourceid, visitid
)
SELECT
  _origin,
  concat(sourceid, ':', visitid) AS visit_id,
  concat(sourceid, ':', patientid) AS patient_id,
  registrationtype_misregtypeid AS class,
  coalesce(arrivaldatetime, admitdatetime, servicedatetime) AS start,
  dischargedatetime AS `end`,
  dischargedisposition AS disposition,
  CASE WHEN upper(cancelled) IN ('Y', '1') THEN 'cancelled' ELSE registrationstatus END AS status,
  CAST(NULL AS STRING) AS reason
FROM regacct_main

UNION ALL

SELECT
  v._origin,
  concat(v.sourceid, ':', v.visitid) AS visit_id,
  concat(v.sourceid, ':', v.patientid) AS patient_id,
  v.class,
  coalesce(v.servicedatetime, a.admitdatetime) AS start,
  coalesce(d.dischargedatetime, b.discharged) AS `end`,
  d.dispositionid AS disposition,
  v.stage AS status,
  -- An Expanse site has both families of tables.
  CASE WHEN r.visitid IS NOT NULL THEN 'duplicate' END AS reason
FROM admissions v
LEFT JOIN regacct_main r ON r.sourceid = v.sourceid AND r.visitid = v.visitid
LEFT JOIN admittingdata a ON a.sourceid = v.sourceid AND a.visitid = v.visitid
LEFT JOIN admdischargeinfo d ON d.sourceid = v.sourceid AND d.visitid = v.visitid
LEFT JOIN billed b ON b.sourceid = v.sourceid AND b.visitid = v.visitid
