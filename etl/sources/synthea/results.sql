SELECT
    _origin,
    patient AS patient_id,
    encounter AS visit_id,
    -- The file names no system. Among LOINC's codes are a few of SNOMED's, and QALY, DALY and QOLS.
    CASE
        WHEN code RLIKE '^[0-9]+-[0-9]$' THEN 'LOINC'
        WHEN code RLIKE '^[0-9]{6,}$' THEN 'SNOMED'
        ELSE 'local'
    END AS system,
    code,
    description AS name,
    date AS time,
    value,
    units AS unit
FROM observations
