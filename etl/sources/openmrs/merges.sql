SELECT
  _origin, 'patient' AS record, loser_person_id AS from_id, winner_person_id AS to_id,
  CASE WHEN try_cast(voided AS BOOLEAN) THEN 'in_error' END AS reason
FROM person_merge_log
