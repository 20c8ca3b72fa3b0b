SELECT _origin, 'patient' AS record, patient_mrg_hist AS from_id, pat_id AS to_id
FROM pat_merge_history
