WITH latest AS (
  -- Race is recorded at each admission, as `WHITE - RUSSIAN` or `BLACK/CAPE VERDEAN`.
  SELECT subject_id, trim(regexp_extract(race, '^[^/-]*', 0)) AS race,
         row_number() OVER (PARTITION BY subject_id ORDER BY admittime DESC, race) AS place
  FROM admissions
  WHERE race IS NOT NULL
)
SELECT
  p._origin,
  p.subject_id AS patient_id,
  -- Dates are shifted, and only the age in one of the shifted years is given.
  try_cast(p.anchor_year AS int) - try_cast(p.anchor_age AS int) AS birth_date,
  p.gender AS sex,
  l.race,
  CASE WHEN l.race LIKE 'HISPANIC%' THEN 'hispanic' END AS ethnicity,
  p.dod AS death_date
FROM patients p
LEFT JOIN latest l ON l.subject_id = p.subject_id AND l.place = 1
