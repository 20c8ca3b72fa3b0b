-- The CSV export does not say where a patient went.
SELECT _origin, id AS visit_id, patient AS patient_id, encounterclass AS class, start, stop AS `end`
FROM encounters
