-- An inactive combine has been undone.
SELECT
  c._origin, 'patient' AS record, c.from_person_id AS from_id, c.to_person_id AS to_id,
  CASE
    WHEN c.active_ind = '0' THEN 'in_error'
    WHEN c.encntr_id <> '0' AND o.combine_with_encounter = 'moves_encounter' THEN 'encounter_moved'
  END AS reason
FROM person_combine c
CROSS JOIN options o

UNION ALL

SELECT
  _origin, 'visit', from_encntr_id, to_encntr_id, CASE WHEN active_ind = '0' THEN 'in_error' END
FROM encntr_combine
