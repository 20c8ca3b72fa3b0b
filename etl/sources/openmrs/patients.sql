WITH homes AS (
  SELECT
    person_id, postal_code,
    row_number() OVER (
      PARTITION BY person_id
      ORDER BY try_cast(preferred AS BOOLEAN) DESC NULLS LAST, try_cast(person_address_id AS BIGINT) DESC
    ) AS place
  FROM person_address
  WHERE try_cast(voided AS BOOLEAN) IS NOT TRUE
),
-- A person who was merged away is voided too, but not deleted.
merged AS (
  SELECT loser_person_id AS person_id
  FROM person_merge_log
  WHERE try_cast(voided AS BOOLEAN) IS NOT TRUE
  GROUP BY loser_person_id
),
-- An attribute's value is text, or the id of a concept.
attributes AS (
  SELECT
    a.person_id,
    max(CASE WHEN a.person_attribute_type_id = o.race_attribute
      THEN coalesce(c.name, a.value) END) AS race,
    max(CASE WHEN a.person_attribute_type_id = o.ethnicity_attribute
      THEN coalesce(c.name, a.value) END) AS ethnicity
  FROM options o
  CROSS JOIN person_attribute a
  LEFT JOIN concepts c ON c.concept_id = a.value
  WHERE try_cast(a.voided AS BOOLEAN) IS NOT TRUE
  GROUP BY a.person_id
)
SELECT
  p._origin,
  p.person_id AS patient_id,
  -- A birth date estimated from an age is stored as 1 January.
  left(p.birthdate, CASE
    WHEN try_cast(p.birthdate_estimated AS BOOLEAN) AND p.birthdate LIKE '____-01-01%' THEN 4 ELSE 10
  END) AS birth_date,
  p.gender AS sex,
  a.race, a.ethnicity,
  h.postal_code AS postcode,
  p.death_date,
  CASE
    WHEN m.person_id IS NULL AND (try_cast(p.voided AS BOOLEAN) OR try_cast(t.voided AS BOOLEAN))
      THEN 'deleted'
  END AS status,
  CASE WHEN t.patient_id IS NULL THEN 'not_a_patient' END AS reason
FROM person p
LEFT JOIN patient t ON t.patient_id = p.person_id
LEFT JOIN merged m ON m.person_id = p.person_id
LEFT JOIN homes h ON h.person_id = p.person_id AND h.place = 1
LEFT JOIN attributes a ON a.person_id = p.person_id
