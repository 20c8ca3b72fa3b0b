SELECT
    _origin,
    id AS record_id,
    patient AS patient_id,
    encounter AS visit_id,
    -- One URI names both halves of ICD-9-CM, and the same digits mean different things in each.
    replace(system, 'http://hl7.org/fhir/sid/icd-9-cm', 'ICD9Proc') AS system,
    code,
    replace(codings, 'http://hl7.org/fhir/sid/icd-9-cm', 'ICD9Proc') AS other_codes,
    name,
    performed AS date,
    status,
    CASE
        WHEN patient LIKE '%/%' THEN 'not_a_patient'
        WHEN try_cast(updated AS timestamp)
            < max(try_cast(updated AS timestamp)) OVER (PARTITION BY id) THEN 'superseded'
    END AS reason
FROM procedure
