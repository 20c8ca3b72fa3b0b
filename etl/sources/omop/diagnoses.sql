SELECT
    _origin,
    condition_occurrence_id AS record_id,
    person_id AS patient_id,
    coalesce(part_id, visit_occurrence_id) AS visit_id,
    'local' AS system,
    coalesce(nullif(trim(condition_source_value), ''), nullif(condition_concept_id, '0')) AS code,
    concat_ws(
        '\n',
        concat('OMOP|', nullif(condition_concept_id, '0')),
        concat('OMOP|', nullif(condition_source_concept_id, '0'))
    ) AS other_codes,
    coalesce(condition_start_datetime, condition_start_date) AS date,
    nullif(condition_status_concept_id, '0') AS status
FROM condition_occurrence
LEFT JOIN parts ON part_id = visit_detail_id AND whole_id = visit_occurrence_id
