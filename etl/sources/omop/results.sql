WITH facts AS (
    SELECT
        _origin, concat('measurement ', measurement_id) AS record_id, person_id, visit_occurrence_id,
        visit_detail_id,
        measurement_concept_id AS fact_concept_id,
        measurement_source_concept_id AS fact_source_concept_id,
        measurement_source_value AS fact_source_value,
        coalesce(
            measurement_datetime,
            CASE WHEN measurement_time RLIKE '^[0-9]{2}:[0-9]{2}:[0-9]{2}$'
                THEN concat(substring(measurement_date, 1, 10), ' ', measurement_time) END,
            measurement_date
        ) AS time,
        nullif(operator_concept_id, '0') AS operator_id, value_as_number, value_as_concept_id,
        value_source_value AS value_text, unit_concept_id, unit_source_value, range_low, range_high
    FROM measurement
    UNION ALL
    SELECT
        _origin, concat('observation ', observation_id) AS record_id, person_id, visit_occurrence_id,
        visit_detail_id,
        observation_concept_id AS fact_concept_id,
        observation_source_concept_id AS fact_source_concept_id,
        observation_source_value AS fact_source_value,
        coalesce(observation_datetime, observation_date) AS time,
        NULL AS operator_id, value_as_number, value_as_concept_id,
        coalesce(value_as_string, value_source_value) AS value_text, unit_concept_id,
        unit_source_value, NULL AS range_low, NULL AS range_high
    FROM observation
),

operators AS (
    SELECT * FROM VALUES
        ('4171756', '<'), ('4171754', '<='), ('4172703', ''), ('4171755', '>='), ('4172704', '>')
        AS t (concept_id, sign)
)

SELECT
    f._origin,
    f.record_id,
    f.person_id AS patient_id,
    coalesce(part_id, f.visit_occurrence_id) AS visit_id,
    'local' AS system,
    coalesce(nullif(trim(f.fact_source_value), ''), nullif(f.fact_concept_id, '0')) AS code,
    concat_ws(
        '\n',
        concat('OMOP|', nullif(f.fact_concept_id, '0')),
        concat('OMOP|', nullif(f.fact_source_concept_id, '0'))
    ) AS other_codes,
    f.time,
    coalesce(concat(coalesce(o.sign, ''), f.value_as_number), f.value_text) AS value,
    concat('OMOP|', nullif(f.value_as_concept_id, '0')) AS value_codes,
    -- An ETL that converts a number leaves the source value and the source unit as they were.
    CASE
        WHEN f.value_as_number IS NULL THEN f.unit_source_value
        ELSE coalesce(concat('OMOP|', nullif(f.unit_concept_id, '0')), f.unit_source_value)
    END AS unit,
    f.range_low AS low,
    f.range_high AS high,
    CASE WHEN f.operator_id IS NOT NULL AND o.sign IS NULL THEN 'unknown_operator' END AS reason
FROM facts AS f
LEFT JOIN operators AS o ON o.concept_id = f.operator_id
LEFT JOIN parts ON part_id = visit_detail_id AND whole_id = visit_occurrence_id
