SELECT
  _origin,
  'patient' AS record,
  concat(sourceid, ':', patientid) AS from_id,
  concat(sourceid, ':', mergedto_himrecid) AS to_id,
  CASE WHEN mergedto_himrecid IS NULL THEN 'other_kind' END AS reason
FROM himrec_main
