-- Several contacts can share an account or a flowsheet record. What belongs to one of those goes
-- to a single contact: an inpatient one before any other, and then the latest or the earliest.
WITH links AS (
  SELECT 'account' AS link, account_id AS id, csn, pat_id, was_inpatient, arrived FROM contacts
  UNION ALL
  SELECT 'flowsheet', inpatient_data_id, csn, pat_id, was_inpatient, arrived FROM contacts
),
ranked AS (
  SELECT
    link, id, csn, pat_id,
    row_number() OVER (
      PARTITION BY link, id
      ORDER BY
        was_inpatient DESC,
        CASE WHEN o.account_contact = 'earliest' THEN arrived END NULLS LAST,
        arrived DESC NULLS LAST,
        csn
    ) AS place
  FROM options o
  CROSS JOIN links
  WHERE id IS NOT NULL
)
SELECT link, id, csn, pat_id FROM ranked WHERE place = 1
