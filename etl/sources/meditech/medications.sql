WITH mixtures AS (
  SELECT sourceid, prescriptionid
  FROM pharxmedications
  GROUP BY sourceid, prescriptionid
  HAVING count(*) > 1
),
taken AS (
  SELECT
    _origin, sourceid, prescriptionid, drugid, 'prescription' AS type,
    CAST(NULL AS STRING) AS given_at, dose, totaldoseunits, CAST(NULL AS STRING) AS given
  FROM pharxmedications

  UNION ALL

  -- A dose is of the whole prescription, so a mixture's amount belongs to none of its drugs.
  SELECT
    a._origin, a.sourceid, a.prescriptionid, m.drugid, 'administration',
    a.administrationdatetime, CASE WHEN x.prescriptionid IS NULL THEN a.doseadministered END,
    m.totaldoseunits, a.given
  FROM pharxadministrations a
  LEFT JOIN mixtures x ON x.sourceid = a.sourceid AND x.prescriptionid = a.prescriptionid
  LEFT JOIN pharxmedications m ON m.sourceid = a.sourceid AND m.prescriptionid = a.prescriptionid
)
SELECT
  t._origin,
  CAST(NULL AS STRING) AS patient_id,
  concat(x.sourceid, ':', x.visitid) AS visit_id,
  t.prescriptionid AS record_id,
  'local' AS system,
  concat(t.sourceid, ':', t.drugid) AS code,
  concat('NDC|', replace(d.ndcnumber, '-', '')) AS other_codes,
  d.name,
  t.type,
  CASE WHEN t.type = 'prescription' THEN x.startdatetime ELSE t.given_at END AS start,
  CASE WHEN t.type = 'prescription' THEN x.discontinuedatetime END AS `end`,
  t.dose,
  t.totaldoseunits AS unit,
  x.routeofadministration AS route,
  CASE
    WHEN t.type = 'prescription' THEN x.status
    WHEN upper(t.given) IN ('N', '0') THEN 'not given'
  END AS status,
  CASE WHEN x.prescriptionid IS NULL THEN 'missing_lookup' END AS reason
FROM taken t
LEFT JOIN pharx x ON x.sourceid = t.sourceid AND x.prescriptionid = t.prescriptionid
LEFT JOIN dphadrugdata d ON d.sourceid = t.sourceid AND d.drugid = t.drugid
