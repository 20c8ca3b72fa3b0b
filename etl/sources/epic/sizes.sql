-- The weight and height that a contact itself holds.
WITH heights AS (
  SELECT
    *,
    -- HEIGHT is text such as 5' 7".
    12 * try_cast(regexp_extract(height, '^([0-9]) *\\x27', 1) AS DECIMAL(6, 2))
      + coalesce(try_cast(regexp_extract(height, '\\x27 *([0-9.]+)', 1) AS DECIMAL(6, 2)), 0) AS inches
  FROM contact_times
),
measured AS (
  SELECT
    _origin, pat_id, pat_enc_csn_id, seen, '29463-7' AS loinc,
    weight AS value, o.contact_weight_unit AS unit
  FROM options o
  CROSS JOIN contact_times

  UNION ALL

  SELECT
    _origin, pat_id, pat_enc_csn_id, seen, '8302-2',
    coalesce(CAST(inches AS STRING), height), CASE WHEN inches IS NOT NULL THEN '[in_i]' END
  FROM heights
)
SELECT
  _origin, pat_id AS patient_id, pat_enc_csn_id AS visit_id, loinc, seen AS time, value, unit,
  CASE WHEN value IS NULL THEN 'other_kind' END AS reason
FROM measured
