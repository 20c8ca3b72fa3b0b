-- A note has revisions, and each has numbered lines. The latest revision that has text is taken.
WITH texts AS (
  SELECT note_csn_id, listagg(note_text, '\n') WITHIN GROUP (ORDER BY try_cast(line AS INT)) AS text
  FROM hno_note_text
  GROUP BY note_csn_id
),
revisions AS (
  SELECT
    r.note_id, r.entry_instant_dttm, t.text,
    row_number() OVER (
      PARTITION BY r.note_id
      ORDER BY r.entry_instant_dttm DESC NULLS LAST, try_cast(r.contact_serial_num AS BIGINT) DESC
    ) AS place
  FROM note_enc_info r
  JOIN texts t ON t.note_csn_id = r.contact_serial_num
)
SELECT
  n._origin,
  n.pat_id AS patient_id,
  n.pat_enc_csn_id AS visit_id,
  n.note_id AS record_id,
  concat(r.entry_instant_dttm, CASE WHEN o.note_times = 'utc' THEN '+00:00' ELSE '' END) AS time,
  r.text,
  CASE
    -- This time is in UTC, but only its presence matters.
    WHEN n.delete_instant_dttm IS NOT NULL THEN 'in_error'
    WHEN r.text IS NULL THEN 'no_text'
  END AS reason
FROM options o
CROSS JOIN hno_info n
LEFT JOIN revisions r ON r.note_id = n.note_id AND r.place = 1
