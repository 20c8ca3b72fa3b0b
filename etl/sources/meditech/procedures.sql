WITH coded AS (
  SELECT _origin, sourceid, visitid, procedurecode, proceduredatetime FROM absacct_episodeprocedures
  UNION ALL
  SELECT _origin, sourceid, visitid, procedurecode, proceduredatetime FROM absacct_otherprocedures
)
SELECT
  c._origin,
  CAST(NULL AS STRING) AS patient_id,
  concat(c.sourceid, ':', c.visitid) AS visit_id,
  o.procedure_system AS system,
  c.procedurecode AS code,
  c.proceduredatetime AS date
FROM options o
CROSS JOIN coded c
