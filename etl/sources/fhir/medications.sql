WITH uses AS (
    SELECT
        _origin, 'prescription' AS type, id, updated, patient, encounter, medication, system, code,
        codings, name, start, `end`, days_supply, dose, dose_unit, route,
        CASE
            WHEN do_not_perform = 'true' THEN 'not_done'
            WHEN intent IN ('proposal', 'plan', 'option') THEN 'planned'
            ELSE status
        END AS status
    FROM medicationrequest
    UNION ALL
    SELECT
        _origin, 'administration' AS type, id, updated, patient, encounter, medication, system, code,
        codings, name, start, `end`, NULL AS days_supply, dose, dose_unit, route, status
    FROM medicationadministration
    UNION ALL
    SELECT
        _origin, 'statement' AS type, id, updated, patient, encounter, medication, system, code,
        codings, name, start, `end`, NULL AS days_supply, dose, dose_unit, route, status
    FROM medicationstatement
    UNION ALL
    SELECT
        _origin, 'immunization' AS type, id, updated, patient, encounter, NULL AS medication, system,
        code, codings, name, start, NULL AS `end`, NULL AS days_supply, dose, dose_unit, route, status
    FROM immunization
)

SELECT
    u._origin,
    u.id AS record_id,
    u.patient AS patient_id,
    u.encounter AS visit_id,
    coalesce(u.system, d.system) AS system,
    coalesce(u.code, d.code) AS code,
    coalesce(u.codings, d.codings) AS other_codes,
    coalesce(u.name, d.name) AS name,
    u.start,
    u.`end`,
    u.days_supply,
    -- A mixture's dose is not the dose of any one ingredient.
    CASE WHEN d.is_ingredient IS NOT TRUE THEN u.dose END AS dose,
    CASE WHEN d.is_ingredient IS NOT TRUE THEN u.dose_unit END AS unit,
    u.route,
    u.type,
    u.status,
    CASE
        WHEN u.patient LIKE '%/%' THEN 'not_a_patient'
        WHEN try_cast(u.updated AS timestamp) < a.latest THEN 'superseded'
        WHEN u.medication IS NOT NULL AND d.found IS NOT TRUE THEN 'missing_lookup'
    END AS reason
FROM amended AS a
RIGHT JOIN uses AS u ON a.type IN ('prescription', 'administration', 'statement', 'immunization')
    AND a.type = u.type AND a.id = u.id
LEFT JOIN drugs AS d ON d.id = u.medication
