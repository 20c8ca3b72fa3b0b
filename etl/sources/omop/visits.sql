WITH renamed AS (
    SELECT
        *,
        coalesce(discharged_to_concept_id, discharge_to_concept_id) AS to_concept_id,
        coalesce(discharged_to_source_value, discharge_to_source_value) AS to_source_value
    FROM visit_occurrence
)

SELECT
    v._origin,
    v.visit_occurrence_id AS visit_id,
    v.person_id AS patient_id,
    v.visit_concept_id AS class,
    coalesce(v.visit_start_datetime, v.visit_start_date) AS start,
    CASE
        -- The CDM demands an end, so an open stay has the ETL's date and the type "Still patient".
        WHEN v.visit_type_concept_id = '32220' THEN NULL
        -- Midnight stands for an unknown time of day.
        WHEN v.visit_end_datetime LIKE '%00:00:00' THEN v.visit_end_date
        ELSE coalesce(v.visit_end_datetime, v.visit_end_date)
    END AS `end`,
    coalesce(
        nullif(v.to_concept_id, '0'),
        v.to_source_value,
        CASE WHEN v.to_concept_id = '0' THEN o.discharge_zero END
    ) AS disposition
FROM renamed AS v
CROSS JOIN options AS o
