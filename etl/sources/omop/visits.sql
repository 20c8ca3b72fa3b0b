WITH renamed AS (
    SELECT
        _origin, visit_occurrence_id AS visit_id, person_id, visit_concept_id, visit_type_concept_id,
        visit_start_datetime, visit_start_date, visit_end_datetime, visit_end_date,
        coalesce(discharged_to_concept_id, discharge_to_concept_id) AS to_concept_id,
        coalesce(discharged_to_source_value, discharge_to_source_value) AS to_source_value,
        provider_id, care_site_id,
        CASE WHEN w.whole_id IS NOT NULL THEN 'read_as_parts' END AS reason
    FROM visit_occurrence
    LEFT JOIN (SELECT whole_id FROM parts GROUP BY whole_id) AS w ON w.whole_id = visit_occurrence_id
    UNION ALL
    SELECT
        -- Another CDM's details are numbered apart from its visits, so their ids are not given.
        _origin, part_id AS visit_id, person_id, visit_detail_concept_id AS visit_concept_id,
        NULL AS visit_type_concept_id,
        visit_detail_start_datetime AS visit_start_datetime, NULL AS visit_start_date,
        visit_detail_end_datetime AS visit_end_datetime,
        substring(visit_detail_end_datetime, 1, 10) AS visit_end_date,
        NULL AS to_concept_id, discharged_to_source_value AS to_source_value,
        provider_id, care_site_id,
        CASE WHEN part_id IS NULL THEN 'inside_a_visit' END AS reason
    FROM visit_detail
    LEFT JOIN parts ON part_id = visit_detail_id AND whole_id = visit_occurrence_id
),

names AS (
    SELECT care_site_id, min(care_site_name) AS name FROM care_site GROUP BY care_site_id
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
    v.visit_id,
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
    END AS disposition,
    nullif(v.provider_id, '0') AS provider_id,
    coalesce(n.name, nullif(v.care_site_id, '0')) AS care_site,
    v.reason
FROM options AS o
CROSS JOIN marked AS v
LEFT JOIN names AS n ON n.care_site_id = v.care_site_id
