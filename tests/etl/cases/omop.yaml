settings: {source: omop, notes: true, postcodes: postcodes.csv, options: {discharge_zero: home}}
site_files:
  postcodes.csv: "postcode,residence\n02155,urban\n"
shared:
  person:
    - &person {person_id: 1, gender_concept_id: 8532, year_of_birth: 1950}
  location:
    - {location_id: 7, zip: "02155", address_1: 1 Invented Road}
  visit_occurrence:
    - &visit
      {visit_occurrence_id: 1, person_id: 1, visit_concept_id: 9201, visit_start_date: 2023-03-01, visit_end_date: 2023-03-04}
  measurement:
    - &glucose
      {measurement_id: 1, person_id: 1, visit_occurrence_id: 1, measurement_date: 2023-03-02,
       measurement_concept_id: 3004501, measurement_source_value: GLU}

cases:
  a person is put together from three tables:
    rows:
      person:
        - {person_id: -9223372036854775807, gender_concept_id: 8507, year_of_birth: 1961, month_of_birth: 7,
           day_of_birth: 4, race_concept_id: 8515, ethnicity_concept_id: 38003563, location_id: "7.0"}
      death:
        - {person_id: -9223372036854775807, death_date: 2024-05-09}
        - {person_id: -9223372036854775807, death_date: 2024-05-02, death_datetime: "2024-05-02 10:00:00"}
    written:
      persons:
        - {sex: male, birth_date: 1961-07-04, race: asian, ethnicity: hispanic, residence: urban, death: "2024-05-09 00:00"}

  a sex without a concept is read from its source value:
    rows:
      person: [{<<: *person, person_id: 2, gender_concept_id: 0, gender_source_value: M, month_of_birth: 2}]
    written: {persons: [{sex: male, birth_date: 1950-02-01, birth_precision: month}]}

  an open stay has no end, whatever date the ETL gave it:
    rows:
      visit_occurrence:
        - {<<: *visit, visit_occurrence_id: 2, visit_type_concept_id: 32220, discharged_to_concept_id: 0}
        - {<<: *visit, visit_occurrence_id: 11, discharged_to_source_value: Still a patient}
    written: {visits: [{end: null, disposition: null}, {end: null, disposition: null}]}

  a discharge at midnight lasts the day:
    rows:
      visit_occurrence:
        - {<<: *visit, visit_occurrence_id: 3, visit_end_datetime: "2023-03-04 00:00:00"}
        - {<<: *visit, visit_occurrence_id: 4, visit_end_datetime: "2023-03-04 10:00:00"}
    written: {visits: [{end: "2023-03-04 23:59:59"}, {end: "2023-03-04 10:00"}]}

  a discharge is its concept, then its source value, then what the site says of 0:
    rows:
      visit_occurrence:
        - {<<: *visit, visit_occurrence_id: 5, discharged_to_concept_id: 8863, discharged_to_source_value: home}
        - {<<: *visit, visit_occurrence_id: 6, discharged_to_concept_id: 0, discharged_to_source_value: Expired}
        - {<<: *visit, visit_occurrence_id: 7, discharged_to_concept_id: 0}
        - {<<: *visit, visit_occurrence_id: 8}
    written: {visits: [{disposition: facility}, {disposition: death}, {disposition: home}, {disposition: null}]}

  CDM 5.3 names the discharge columns otherwise:
    rows:
      visit_occurrence: [{<<: *visit, visit_occurrence_id: 9, visit_concept_id: 262, discharge_to_concept_id: 8546}]
    written: {visits: [{class: inpatient, disposition: hospice}]}

  a visit without a known concept is not guessed at:
    rows:
      visit_occurrence: [{<<: *visit, visit_occurrence_id: 10, visit_concept_id: 0}]
    not_written: [unknown_class]

  a result in other units is harmonised, with its range:
    rows:
      measurement:
        - {<<: *glucose, measurement_id: 2147483648, measurement_concept_id: 3013826, value_as_number: 5,
           unit_concept_id: 8753, range_low: 4, measurement_time: "09:30:00"}
    written:
      events: [{concept_id: 3004501, source_code: GLU, value: 90.091, low: 72.0728, unit: mg/dL, time: "2023-03-02 09:30"}]

  a number that the ETL converted is not converted again:
    rows:
      measurement:
        - {<<: *glucose, measurement_id: 3, value_as_number: 90, unit_concept_id: 8840, value_source_value: 5, unit_source_value: mmol/L}
        - {<<: *glucose, measurement_id: 4, value_as_number: 91, unit_concept_id: 0, unit_source_value: MG/DL}
    written: {events: [{value: 90, unit: mg/dL}, {value: 91, unit: mg/dL}]}

  operators are kept, and an unknown one is not taken for equals:
    rows:
      measurement:
        - {<<: *glucose, measurement_id: 5, value_as_number: 20, unit_concept_id: 8840, operator_concept_id: 4171756}
        - {<<: *glucose, measurement_id: 6, value_as_number: 92, unit_concept_id: 8840, operator_concept_id: 4172703}
        - {<<: *glucose, measurement_id: 7, value_as_number: 93, unit_concept_id: 8840, operator_concept_id: 4172702}
    written: {events: [{value: 20, operator: "<"}, {value: 92, operator: null}]}
    not_written: [unknown_operator]

  an observation keeps its coded answer:
    rows:
      observation:
        - {observation_id: 1, person_id: 1, observation_date: 2023-03-02, observation_concept_id: 0,
           observation_source_value: SWAB, value_as_concept_id: 9191}
    written: {events: [{source_code: SWAB, concept_id: 0, value_concept_id: 9191}]}

  a diagnosis keeps its ICD code, and is mapped from it if the ETL did not:
    rows:
      condition_occurrence:
        - &hypertension
          {condition_occurrence_id: 1, person_id: 1, condition_start_date: 2023-03-01, condition_concept_id: 320128,
           condition_source_value: "I10   ", condition_source_concept_id: 35207668}
        - {<<: *hypertension, condition_occurrence_id: 2, condition_concept_id: 0}
        - {<<: *hypertension, condition_occurrence_id: 3, condition_status_concept_id: 32899}
    written:
      events:
        - {source_code: I10, concept_id: 320128, vocabulary: ICD10CM, code: I10}
        - {source_code: I10, concept_id: 320128, vocabulary: ICD10CM, code: I10}
    not_written: [unconfirmed]

  drugs, procedures and notes:
    rows:
      drug_exposure:
        - {drug_exposure_id: 1, person_id: 1, drug_exposure_start_date: 2023-03-01, drug_concept_id: 19059056, drug_type_concept_id: 32818}
      procedure_occurrence:
        - {procedure_occurrence_id: 1, person_id: 1, procedure_date: 2023-03-02, procedure_concept_id: 2747297}
      note:
        - {note_id: 1, person_id: 1, note_date: 2023-03-04, note_text: Well.}
    written:
      events:
        - {concept_id: 19059056, type: administration}
        - {vocabulary: ICD10PCS, code: 0DBN0ZZ}
        - {kind: notes, value_text: Well.}

  the region, the provider, the care site and a device:
    rows:
      location: [{location_id: 8, state: VT}]
      care_site: [{care_site_id: 3, care_site_name: Ward 3}]
      person: [{<<: *person, person_id: 801, location_id: 8}]
      visit_occurrence: [{<<: *visit, visit_occurrence_id: 801, person_id: 801, provider_id: 5, care_site_id: 3}]
      device_exposure:
        - {device_exposure_id: 1, person_id: 801, device_concept_id: 45767945, device_exposure_start_date: 2023-03-02}
    written:
      persons: [{region: VT}]
      visits: [{care_site: Ward 3, has_provider: "True"}]
      events: [{omop_table: device_exposure, concept_id: 45767945}]

  another ETL's visit_detail is a ward, whose id may be some visit's too:
    rows:
      visit_occurrence: [{<<: *visit, visit_occurrence_id: 802, visit_start_date: 2022-01-01, visit_end_date: 2022-01-05}]
      visit_detail: [{visit_detail_id: 1, person_id: 1, visit_occurrence_id: 802, visit_detail_concept_id: 9203}]
      measurement: [{<<: *glucose, measurement_id: 802, visit_occurrence_id: 802, visit_detail_id: 1}]
    written: {visits: [{class: inpatient}], events: [{visit_start: "2022-01-01 00:00"}]}
    not_written: [inside_a_visit]
