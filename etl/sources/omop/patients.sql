-- The CDM allows one death for each person, but does not enforce it.
WITH deaths AS (
    SELECT person_id, max(coalesce(death_datetime, death_date)) AS death_date
    FROM death
    GROUP BY person_id
)

SELECT
    p._origin,
    p.person_id AS patient_id,
    coalesce(
        concat(p.year_of_birth, '-', lpad(p.month_of_birth, 2, '0'), '-', lpad(p.day_of_birth, 2, '0')),
        concat(p.year_of_birth, '-', lpad(p.month_of_birth, 2, '0')),
        p.year_of_birth
    ) AS birth_date,
    coalesce(nullif(p.gender_concept_id, '0'), p.gender_source_value) AS sex,
    nullif(p.race_concept_id, '0') AS race,
    nullif(p.ethnicity_concept_id, '0') AS ethnicity,
    l.state AS region,
    l.zip AS postcode,
    d.death_date
FROM person AS p
LEFT JOIN deaths AS d ON d.person_id = p.person_id
LEFT JOIN location AS l ON l.location_id = p.location_id
