SELECT
    _origin,
    procedure_occurrence_id AS record_id,
    person_id AS patient_id,
    coalesce(part_id, visit_occurrence_id) AS visit_id,
    'local' AS system,
    coalesce(nullif(trim(procedure_source_value), ''), nullif(procedure_concept_id, '0')) AS code,
    concat_ws(
        '\n',
        concat('OMOP|', nullif(procedure_concept_id, '0')),
        concat('OMOP|', nullif(procedure_source_concept_id, '0'))
    ) AS other_codes,
    coalesce(procedure_datetime, procedure_date) AS date
FROM procedure_occurrence
LEFT JOIN parts ON part_id = visit_detail_id AND whole_id = visit_occurrence_id
