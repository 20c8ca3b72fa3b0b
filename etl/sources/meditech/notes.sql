WITH texts AS (
  SELECT
    sourceid, emrdocdataid,
    listagg(textline, '\n') WITHIN GROUP (ORDER BY try_cast(textseqid AS INT)) AS text
  FROM emrdocdata_notetext_text
  GROUP BY sourceid, emrdocdataid
)
SELECT
  n._origin,
  CAST(NULL AS STRING) AS patient_id,
  concat(n.sourceid, ':', n.visitid) AS visit_id,
  n.emrdocdataid AS record_id,
  n.datetime AS time,
  t.text,
  n.status
FROM emrdocdata_main n
LEFT JOIN texts t ON t.sourceid = n.sourceid AND t.emrdocdataid = n.emrdocdataid
