-- A comment has a row for each line.
WITH comments AS (
  SELECT
    sourceid, specimenid, testprintnumberid,
    listagg(textline, ' ') WITHIN GROUP (ORDER BY try_cast(textseqid AS INT)) AS text
  FROM labspecimenresultcommentstext
  GROUP BY sourceid, specimenid, testprintnumberid
),
-- EHI files keep the time of day apart, as 930, 0930 or 09:30.
specimens AS (
  SELECT
    *,
    lpad(concat(split_part(collectiontime, ':', 1), split_part(collectiontime, ':', 2)), 4, '0') AS hhmm
  FROM labspecimens
)
SELECT
  t._origin,
  concat(s.sourceid, ':', s.visitid) AS visit_id,
  t.specimenid AS record_id,
  concat(t.sourceid, ':', t.testprintnumberid) AS code,
  concat('LOINC|', d.loinccode) AS other_codes,
  coalesce(d.name, d.mnemonic) AS name,
  -- RowUpdateDateTime is when the repository copied the row, so it is no fallback.
  coalesce(
    s.collectiondatetime,
    concat(left(s.collectiondate, 10), ' ', left(s.hhmm, 2), ':', right(s.hhmm, 2), ':00'),
    left(s.collectiondate, 10),
    t.resultdatetime
  ) AS time,
  coalesce(t.resultrw, t.numericresult) AS value,
  t.units AS unit,
  c.text AS comment,
  t.normalrange AS range,
  t.status,
  CASE WHEN s.specimenid IS NULL THEN 'missing_lookup' END AS reason
FROM labspecimentests t
LEFT JOIN specimens s ON s.sourceid = t.sourceid AND s.specimenid = t.specimenid
LEFT JOIN dlabtest d ON d.sourceid = t.sourceid AND d.printnumberid = t.testprintnumberid
LEFT JOIN comments c
  ON c.sourceid = t.sourceid AND c.specimenid = t.specimenid
  AND c.testprintnumberid = t.testprintnumberid
