-- Revising or stopping an order adds a row. A course is an order and the changes that follow it.
WITH judged AS (
  SELECT
    r._origin, r.order_id, r.patient_id, e.visit_id, r.concept_id, r.order_action, r.date_activated,
    coalesce(r.date_stopped, r.auto_expire_date) AS stops,
    d.dose, d.dose_units, d.route,
    CASE
      WHEN try_cast(r.voided AS BOOLEAN) OR try_cast(e.voided AS BOOLEAN) THEN 'in_error'
      WHEN r.order_action = 'DISCONTINUE' THEN 'order_change'
      WHEN d.order_id IS NULL THEN 'not_a_drug'
      -- A revision whose original is not in the extract is all that is known of the course.
      WHEN r.order_action = 'REVISE' AND p.order_id IS NOT NULL THEN 'order_change'
    END AS reason
  FROM orders r
  LEFT JOIN drug_order d ON d.order_id = r.order_id
  LEFT JOIN encounter e ON e.encounter_id = r.encounter_id
  LEFT JOIN orders p
    ON p.order_id = r.previous_order_id AND try_cast(p.voided AS BOOLEAN) IS NOT TRUE
),
revised AS (
  SELECT DISTINCT patient_id, concept_id FROM orders WHERE order_action = 'REVISE'
),
-- Few drugs were ever revised, and only those need a window.
courses AS (
  SELECT
    j._origin, j.order_id, j.patient_id, j.concept_id, j.date_activated, j.stops,
    sum(CASE WHEN j.reason IS NULL THEN 1 ELSE 0 END) OVER (
      PARTITION BY j.patient_id, j.concept_id
      ORDER BY j.date_activated, try_cast(j.order_id AS BIGINT)
    ) AS course,
    j.reason IS NULL OR (j.reason = 'order_change' AND j.order_action = 'REVISE') AS in_force
  FROM revised v
  JOIN judged j ON j.patient_id = v.patient_id AND j.concept_id = v.concept_id
),
ends AS (
  SELECT
    _origin,
    first_value(stops) OVER (
      PARTITION BY patient_id, concept_id, course
      ORDER BY in_force DESC, date_activated DESC, try_cast(order_id AS BIGINT) DESC
    ) AS stops
  FROM courses
)
SELECT
  r._origin, r.patient_id, r.visit_id,
  r.order_id AS record_id,
  'local' AS system,
  concat('CONCEPT:', r.concept_id) AS code,
  c.codes AS other_codes,
  c.name,
  r.date_activated AS start,
  CASE WHEN x._origin IS NULL THEN r.stops ELSE x.stops END AS `end`,
  r.dose, u.name AS unit, w.name AS route, r.reason
FROM ends x
RIGHT JOIN judged r ON r._origin = x._origin
LEFT JOIN concepts c ON c.concept_id = r.concept_id
LEFT JOIN concepts u ON u.concept_id = r.dose_units
LEFT JOIN concepts w ON w.concept_id = r.route
