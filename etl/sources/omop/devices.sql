SELECT
    _origin,
    device_exposure_id AS record_id,
    person_id AS patient_id,
    coalesce(part_id, visit_occurrence_id) AS visit_id,
    'local' AS system,
    coalesce(nullif(trim(device_source_value), ''), nullif(device_concept_id, '0')) AS code,
    concat_ws(
        '\n',
        concat('OMOP|', nullif(device_concept_id, '0')),
        concat('OMOP|', nullif(device_source_concept_id, '0'))
    ) AS other_codes,
    coalesce(device_exposure_start_datetime, device_exposure_start_date) AS start,
    coalesce(device_exposure_end_datetime, device_exposure_end_date) AS `end`
FROM device_exposure
LEFT JOIN parts ON part_id = visit_detail_id AND whole_id = visit_occurrence_id
