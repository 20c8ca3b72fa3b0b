SELECT
    _origin,
    drug_exposure_id AS record_id,
    person_id AS patient_id,
    coalesce(part_id, visit_occurrence_id) AS visit_id,
    'local' AS system,
    coalesce(nullif(trim(drug_source_value), ''), nullif(drug_concept_id, '0')) AS code,
    concat_ws(
        '\n',
        concat('OMOP|', nullif(drug_concept_id, '0')),
        concat('OMOP|', nullif(drug_source_concept_id, '0'))
    ) AS other_codes,
    coalesce(drug_exposure_start_datetime, drug_exposure_start_date) AS start,
    coalesce(drug_exposure_end_datetime, drug_exposure_end_date) AS `end`,
    days_supply,
    quantity AS dose,
    dose_unit_source_value AS unit,
    route_source_value AS route,
    nullif(drug_type_concept_id, '0') AS type
FROM drug_exposure
LEFT JOIN parts ON part_id = visit_detail_id AND whole_id = visit_occurrence_id
