-- A note is stored in parts. Only those that the analyst has turned into plain text are read.
WITH parts AS (
  SELECT
    b.event_id,
    try_cast(b.blob_seq_num AS INT) AS part,
    replace(b.blob_contents, 'ocf_blob', '') AS text,
    coalesce(upper(c.meaning) <> 'NOCOMP', b.blob_contents LIKE '%ocf_blob%')
      OR b.blob_contents RLIKE '^[{].rtf' AS encoded
  FROM ce_blob b
  LEFT JOIN codes c ON c.cd = b.compression_cd
  WHERE b.valid_until_dt_tm >= '2100'
),
texts AS (
  SELECT event_id, listagg(text, '') WITHIN GROUP (ORDER BY part) AS text
  FROM parts
  GROUP BY event_id
  HAVING NOT bool_or(encoded)
)
SELECT
  e._origin, e.patient_id, e.visit_id, e.event_id AS record_id, e.time, t.text, e.status,
  CASE WHEN e.kind <> 'notes' THEN 'other_kind' ELSE e.reason END AS reason
FROM events e
LEFT JOIN texts t ON t.event_id = e.event_id
