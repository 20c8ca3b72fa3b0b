-- PERSON also holds staff and relatives.
WITH treated AS (
  SELECT person_id FROM encounter
  UNION SELECT from_person_id FROM person_combine
  UNION SELECT to_person_id FROM person_combine
),
-- A person who was merged away is inactive too, but not deleted.
merged AS (
  SELECT from_id AS person_id FROM combines WHERE reason IS NULL GROUP BY from_id
),
homes AS (
  SELECT
    a.parent_entity_id AS person_id, a.zipcode,
    row_number() OVER (
      PARTITION BY a.parent_entity_id ORDER BY try_cast(a.address_id AS BIGINT) DESC
    ) AS place
  FROM address a
  LEFT JOIN codes t ON t.cd = a.address_type_cd
  WHERE a.parent_entity_name = 'PERSON'
    AND coalesce(a.active_ind, '1') <> '0'
    AND upper(coalesce(t.meaning, 'HOME')) = 'HOME'
)
SELECT
  p._origin,
  p.person_id AS patient_id,
  -- ABS_BIRTH_DT_TM is as entered, so only its date is given and no change of zone can move it.
  coalesce(
    left(p.abs_birth_dt_tm, CASE p.birth_prec_flag WHEN '3' THEN 4 WHEN '2' THEN 7 ELSE 10 END),
    p.birth_dt_tm
  ) AS birth_date,
  coalesce(s.meaning, nullif(p.sex_cd, o.null_id)) AS sex,
  coalesce(r.meaning, nullif(p.race_cd, o.null_id)) AS race,
  coalesce(g.meaning, nullif(p.ethnic_grp_cd, o.null_id)) AS ethnicity,
  h.zipcode AS postcode,
  CASE WHEN p.deceased_dt_tm < '2100' THEN p.deceased_dt_tm END AS death_date,
  CASE WHEN p.active_ind = '0' AND m.person_id IS NULL THEN 'deleted' END AS status,
  CASE WHEN t.person_id IS NULL OR p.person_id = o.null_id THEN 'not_a_patient' END AS reason
FROM options o
CROSS JOIN person p
LEFT JOIN treated t ON t.person_id = p.person_id
LEFT JOIN merged m ON m.person_id = p.person_id
LEFT JOIN homes h ON h.person_id = p.person_id AND h.place = 1
LEFT JOIN codes s ON s.cd = p.sex_cd
LEFT JOIN codes r ON r.cd = p.race_cd
LEFT JOIN codes g ON g.cd = p.ethnic_grp_cd
