-- The weight and height that a contact itself holds.
WITH heights AS (
  SELECT
    *,
    -- HEIGHT is text such as 5' 7".
    12 * try_cast(regexp_extract(height, '^([0-9]) *\\x27', 1) AS DECIMAL(6, 2))
      + coalesce(try_cast(regexp_extract(height, '\\x27 *([0-9.]+)', 1) AS DECIMAL(6, 2)), 0) AS inches
  FROM pat_enc
),
measured AS (
  SELECT _origin, pat_enc_csn_id, '29463-7' AS loinc, weight AS value, o.contact_weight_unit AS unit
  FROM pat_enc CROSS JOIN options o
  UNION ALL
  SELECT
    _origin, pat_enc_csn_id, '8302-2' AS loinc,
    coalesce(CAST(inches AS STRING), height) AS value,
    CASE WHEN inches IS NOT NULL THEN '[in_i]' END AS unit
  FROM heights
)
SELECT
  m._origin, c.pat_id AS patient_id, c.csn AS visit_id, m.loinc, c.seen AS time, m.value, m.unit,
  CASE WHEN m.value IS NULL THEN 'other_kind' END AS reason
FROM measured m
LEFT JOIN contacts c ON c.csn = m.pat_enc_csn_id
