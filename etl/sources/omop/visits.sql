WITH renamed AS (
    SELECT
        *,
        coalesce(discharged_to_concept_id, discharge_to_concept_id) AS to_concept_id,
        coalesce(discharged_to_source_value, discharge_to_source_value) AS to_source_value
    FROM visit_occurrence
),

-- The CDM demands an end, so an open stay has the ETL's date and the mark "Still patient".
marked AS (
    SELECT
        *,
        visit_type_concept_id = '32220' OR to_source_value RLIKE '(?i)^still.(a.)?patient' AS is_open
    FROM renamed
)

SELECT
    v._origin,
    v.visit_occurrence_id AS visit_id,
    v.person_id AS patient_id,
    v.visit_concept_id AS class,
    coalesce(v.visit_start_datetime, v.visit_start_date) AS start,
    CASE
        WHEN v.is_open THEN NULL
        -- Midnight stands for an unknown time of day.
        WHEN v.visit_end_datetime LIKE '%00:00:00' THEN v.visit_end_date
        ELSE coalesce(v.visit_end_datetime, v.visit_end_date)
    END AS `end`,
    CASE
        WHEN v.is_open THEN NULL
        WHEN v.to_concept_id <> '0' THEN v.to_concept_id
        WHEN v.to_source_value IS NOT NULL THEN v.to_source_value
        WHEN v.to_concept_id = '0' THEN o.discharge_zero
    END AS disposition
FROM marked AS v
CROSS JOIN options AS o
