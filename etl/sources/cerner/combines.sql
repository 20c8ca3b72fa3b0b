-- PERSON_COMBINE's rows. One with no reason merges two persons.
SELECT
  c._origin, c.from_person_id AS from_id, c.to_person_id AS to_id,
  CASE
    WHEN c.active_ind = '0' THEN 'in_error'
    WHEN c.encntr_id <> o.null_id AND o.combine_with_encounter = 'moves_encounter'
      THEN 'encounter_moved'
  END AS reason
FROM options o
CROSS JOIN person_combine c
