-- The CSV export does not say where a patient went.
SELECT
    _origin,
    id AS visit_id,
    patient AS patient_id,
    encounterclass AS class,
    start,
    stop AS `end`,
    provider AS provider_id,
    organization AS care_site
FROM encounters
