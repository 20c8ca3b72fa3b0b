-- Each change to an order adds rows for the fields that changed. The latest of each field stands.
WITH wanted AS (
  SELECT 'dose' AS field, dose_field AS meaning FROM options
  UNION ALL SELECT 'unit', dose_unit_field FROM options
  UNION ALL SELECT 'route', route_field FROM options
),
fields AS (
  SELECT
    d.order_id, w.field, d.oe_field_display_value AS value,
    row_number() OVER (
      PARTITION BY d.order_id, w.field
      ORDER BY try_cast(d.action_sequence AS INT) DESC, try_cast(d.detail_sequence AS INT)
    ) AS place
  FROM wanted w
  JOIN order_detail d ON d.oe_field_meaning = w.meaning
)
SELECT
  order_id,
  max(CASE WHEN field = 'dose' THEN value END) AS dose,
  max(CASE WHEN field = 'unit' THEN value END) AS unit,
  max(CASE WHEN field = 'route' THEN value END) AS route
FROM fields
WHERE place = 1
GROUP BY order_id
