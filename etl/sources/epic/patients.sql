-- PAT_STATUS_C is not read: it is often blank for the living, and does not mark test patients.
WITH races AS (
  SELECT r.pat_id, coalesce(r.patient_race_c_name, z.name, r.patient_race_c) AS race
  FROM patient_race r
  LEFT JOIN zc_patient_race z ON z.patient_race_c = r.patient_race_c
),
one_race AS (
  SELECT pat_id, CASE WHEN min(race) <> max(race) THEN 'multiple' ELSE min(race) END AS race
  FROM races
  GROUP BY pat_id
)
SELECT
  p._origin,
  p.pat_id AS patient_id,
  p.birth_date,
  coalesce(
    CASE WHEN o.sex = 'birth'
      THEN coalesce(b.sex_asgn_at_birth_c_name, concat('birth ', b.sex_asgn_at_birth_c)) END,
    p.sex_c_name, s.name, p.sex_c
  ) AS sex,
  r.race,
  coalesce(p.ethnic_group_c_name, g.name, p.ethnic_group_c) AS ethnicity,
  p.zip AS postcode,
  p.death_date
FROM options o
CROSS JOIN patient p
LEFT JOIN patient_4 b ON b.pat_id = p.pat_id
LEFT JOIN one_race r ON r.pat_id = p.pat_id
LEFT JOIN zc_sex s ON s.rcpt_mem_sex_c = p.sex_c
LEFT JOIN zc_ethnic_group g ON g.ethnic_group_c = p.ethnic_group_c
