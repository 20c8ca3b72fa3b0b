-- Each change to an order adds rows for the fields that changed. The latest of each field stands.
WITH fields AS (
  SELECT
    order_id, oe_field_meaning AS field, oe_field_display_value AS value,
    row_number() OVER (
      PARTITION BY order_id, oe_field_meaning
      ORDER BY try_cast(action_sequence AS INT) DESC, try_cast(detail_sequence AS INT)
    ) AS place
  FROM order_detail
)
SELECT
  f.order_id,
  max(CASE WHEN f.field = o.dose_field THEN f.value END) AS dose,
  max(CASE WHEN f.field = o.dose_unit_field THEN f.value END) AS unit,
  max(CASE WHEN f.field = o.route_field THEN f.value END) AS route
FROM fields f
CROSS JOIN options o
WHERE f.place = 1
GROUP BY f.order_id
