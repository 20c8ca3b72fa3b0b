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
courses AS (
  SELECT
    *,
    sum(CASE WHEN reason IS NULL THEN 1 ELSE 0 END) OVER (
      PARTITION BY patient_id, concept_id ORDER BY date_activated, try_cast(order_id AS BIGINT)
    ) AS course,
    reason IS NULL OR (reason = 'order_change' AND order_action = 'REVISE') AS in_force
  FROM judged
)
SELECT
  r._origin, r.patient_id, r.visit_id,
  r.order_id AS record_id,
  'local' AS system,
  concat('CONCEPT:', r.concept_id) AS code,
  c.codes AS other_codes,
  c.name,
  r.date_activated AS start,
  first_value(r.stops) OVER (
    PARTITION BY r.patient_id, r.concept_id, r.course
    ORDER BY r.in_force DESC, r.date_activated DESC, try_cast(r.order_id AS BIGINT) DESC
  ) AS `end`,
  r.dose, u.name AS unit, w.name AS route, r.reason
FROM courses r
LEFT JOIN concepts c ON c.concept_id = r.concept_id
LEFT JOIN concepts u ON u.concept_id = r.dose_units
LEFT JOIN concepts w ON w.concept_id = r.route
