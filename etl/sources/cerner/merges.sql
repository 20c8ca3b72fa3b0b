SELECT _origin, 'patient' AS record, from_id, to_id, reason FROM combines

UNION ALL

SELECT
  _origin, 'visit', from_encntr_id, to_encntr_id, CASE WHEN active_ind = '0' THEN 'in_error' END
FROM encntr_combine
