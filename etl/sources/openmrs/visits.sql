-- The stay is the visit, not any of its encounters. It has no column for a disposition.
WITH dispositions AS (
  SELECT
    e.visit_id,
    coalesce(c.name, b.value_coded) AS disposition,
    row_number() OVER (
      PARTITION BY e.visit_id ORDER BY b.obs_datetime DESC, try_cast(b.obs_id AS BIGINT) DESC
    ) AS place
  FROM options o
  JOIN obs b ON b.concept_id = o.disposition_concept
  JOIN encounter e ON e.encounter_id = b.encounter_id
  LEFT JOIN concepts c ON c.concept_id = b.value_coded
  WHERE b.value_coded IS NOT NULL
    AND (try_cast(b.voided AS BOOLEAN) OR try_cast(e.voided AS BOOLEAN)) IS NOT TRUE
)
SELECT
  v._origin, v.visit_id, v.patient_id,
  coalesce(t.name, v.visit_type_id) AS class,
  v.date_started AS start,
  v.date_stopped AS `end`,
  d.disposition,
  CASE WHEN try_cast(v.voided AS BOOLEAN) THEN 'deleted' END AS status
FROM visit v
LEFT JOIN visit_type t ON t.visit_type_id = v.visit_type_id
LEFT JOIN dispositions d ON d.visit_id = v.visit_id AND d.place = 1
