settings:
  source: openmrs
  notes: true
  mappings: [map.csv]
  postcodes: postcodes.csv
  options:
    {race_attribute: "1", ethnicity_attribute: "2", disposition_concept: "50",
     diagnosis_concepts: "51, 52", procedure_concepts: "53"}
site_files:
  map.csv: |
    kind,code,vocabulary,concept_code
    results,CONCEPT:1694,LOINC,8480-6
    results,CONCEPT:887,LOINC,8867-4
  postcodes.csv: |
    postcode,residence
    00011,urban
    00021,rural
shared:
  person: [&person {person_id: 1, gender: F, birthdate: 1950-03-04, voided: 0}]
  patient: [{patient_id: 1, voided: 0}]
  visit_type: [{visit_type_id: 1, name: Inpatient}, {visit_type_id: 2, name: Facility Visit}]
  visit:
    - &visit {visit_id: 1, patient_id: 1, visit_type_id: 1, date_started: 2022-03-01 08:00:00,
              date_stopped: 2022-03-05 12:00:00, voided: 0}
  encounter:
    - &encounter {encounter_id: 1, patient_id: 1, visit_id: 1, encounter_datetime: 2022-03-02 09:00:00, voided: 0}
  concept_name:
    - {concept_id: 10, name: Glycémie, locale: fr}
    - {concept_id: 10, name: Glucose, locale: en}
    - {concept_id: 60, name: Oui, locale: fr, locale_preferred: 1}
    - {concept_id: 60, name: Affirmative, locale: en, locale_preferred: 0}
    - {concept_id: 60, name: Aye, locale: en, locale_preferred: 1, voided: 1}
    - {concept_id: 60, name: "Yes", locale: en, locale_preferred: 1}
    - {concept_id: 61, name: Home, locale: en}
    - {concept_id: 62, name: Died, locale: en}
    - {concept_id: 63, name: Hispanic, locale: en}
  concept_numeric:
    - {concept_id: 10, units: mmol/L, low_normal: 4, hi_normal: 6}
    - {concept_id: 1694, units: mmHg}
  concept_reference_source:
    - {concept_source_id: 1, name: LOINC}
    - {concept_source_id: 2, name: ICD-10-CM}
    - {concept_source_id: 3, name: RxNORM}
    - {concept_source_id: 4, name: ICD-10-PCS}
    - {concept_source_id: 5, name: AMPATH}
  concept_reference_term:
    - {concept_reference_term_id: 1, concept_source_id: 1, code: 2345-7}
    - {concept_reference_term_id: 2, concept_source_id: 2, code: I10}
    - {concept_reference_term_id: 3, concept_source_id: 3, code: "313782"}
    - {concept_reference_term_id: 4, concept_source_id: 4, code: 0DBN0ZZ}
    - {concept_reference_term_id: 5, concept_source_id: 5, code: "887"}
  concept_reference_map:
    - {concept_id: 10, concept_reference_term_id: 1, concept_map_type_id: 1}
    - {concept_id: 10, concept_reference_term_id: 5, concept_map_type_id: 1}
    - {concept_id: 11, concept_reference_term_id: 1, concept_map_type_id: 2}
    - {concept_id: 1694, concept_reference_term_id: 1, concept_map_type_id: 1}
    - {concept_id: 20, concept_reference_term_id: 2, concept_map_type_id: 1}
    - {concept_id: 30, concept_reference_term_id: 3, concept_map_type_id: 1}
    - {concept_id: 40, concept_reference_term_id: 4, concept_map_type_id: 1}
  obs:
    - &obs {obs_id: 1, person_id: 1, encounter_id: 1, concept_id: 10, obs_datetime: 2022-03-02 09:00:00, voided: 0}
  orders:
    - &order {order_id: 1, patient_id: 1, encounter_id: 1, concept_id: 30, order_action: NEW,
              date_activated: 2022-03-01 09:00:00, voided: 0}

cases:
  a person need not be a patient, and either can be voided:
    rows:
      person: [{<<: *person, person_id: 2}, {<<: *person, person_id: 3, voided: 1}, {<<: *person, person_id: 4}]
      patient: [{patient_id: 3, voided: 0}, {patient_id: 4, voided: "true"}]
    not_written: [not_a_patient, in_error, in_error]
  an estimated birth date still gives a person:
    rows:
      person: [{<<: *person, person_id: 5, birthdate: 1960-01-01, birthdate_estimated: 1, death_date: '\N'}]
      patient: [{patient_id: 5, voided: 0}]
    written: {persons: [{birth_date: 1960-01-01, birth_precision: year, death: null}]}
  race and ethnicity are attributes, and the preferred address counts:
    rows:
      person: [{<<: *person, person_id: 6}]
      patient: [{patient_id: 6, voided: 0}]
      person_attribute:
        - {person_id: 6, person_attribute_type_id: 1, value: White, voided: 1}
        - {person_id: 6, person_attribute_type_id: 1, value: Asian, voided: 0}
        - {person_id: 6, person_attribute_type_id: 2, value: "63", voided: 0}
      person_address:
        - {person_address_id: 1, person_id: 6, postal_code: "00021", preferred: 1, voided: 0}
        - {person_address_id: 2, person_id: 6, postal_code: "00011", preferred: 0, voided: 0}
        - {person_address_id: 3, person_id: 6, postal_code: "00011", preferred: 1, voided: 1}
    written: {persons: [{race: asian, ethnicity: hispanic, residence: rural}]}
  a merged person's visit moves to the winner:
    rows:
      person: [{<<: *person, person_id: 7, birthdate: 1950-04-03, voided: 1}]
      patient: [{patient_id: 7, voided: 1}]
      person_merge_log: [{winner_person_id: 1, loser_person_id: 7}]
      visit: [{<<: *visit, visit_id: 7, patient_id: 7}]
    written: {persons: [], visits: [{birth_date: 1950-03-04}]}
    not_written: [merged_record]

  a visit with several encounters is one stay, with its latest disposition:
    rows:
      visit: [{<<: *visit, visit_id: 10}]
      encounter: [{<<: *encounter, encounter_id: 10, visit_id: 10}, {<<: *encounter, encounter_id: 11, visit_id: 10}]
      obs:
        - {<<: *obs, obs_id: 10, encounter_id: 10, concept_id: 50, value_coded: 62}
        - {<<: *obs, obs_id: 11, encounter_id: 11, concept_id: 50, value_coded: 61, obs_datetime: 2022-03-05 11:00:00}
        - {<<: *obs, obs_id: 12, encounter_id: 11, concept_id: 50, value_coded: 62, obs_datetime: 2022-03-05 11:30:00, voided: 1}
    written: {visits: [{start: 2022-03-01 08:00:00, disposition: home}]}
    not_written: [in_error]
  an open visit is given no end:
    rows: {visit: [{<<: *visit, visit_id: 11, date_stopped: '\N'}]}
    written: {visits: [{end: null}]}
  a voided visit is skipped, and a type that the site has not explained is quarantined:
    rows: {visit: [{<<: *visit, visit_id: 12, voided: 1}, {<<: *visit, visit_id: 13, visit_type_id: 2}]}
    not_written: [in_error, unknown_class]

  only a confirmed, coded diagnosis is written:
    rows:
      encounter_diagnosis:
        - {encounter_id: 1, diagnosis_coded: 20, certainty: CONFIRMED, voided: 0}
        - {encounter_id: 1, diagnosis_coded: 20, certainty: PROVISIONAL, voided: 0}
        - {encounter_id: 1, diagnosis_coded: 20, certainty: CONFIRMED, voided: 1}
        - {encounter_id: 1, diagnosis_non_coded: Feels unwell, certainty: CONFIRMED, voided: 0}
    written: {events: [{source_code: "CONCEPT:20", code: I10, time: 2022-03-02 09:00:00}]}
    not_written: [unconfirmed, in_error, no_code]
  conditions, and diagnoses and procedures that are stored as obs:
    rows:
      conditions: [{patient_id: 1, condition_coded: 20, onset_date: 2021-05-01, voided: 0}]
      obs: [{<<: *obs, obs_id: 20, concept_id: 52, value_coded: 20}, {<<: *obs, obs_id: 21, concept_id: 53, value_coded: 40}]
    written:
      events: [{kind: diagnoses, code: I10}, {kind: diagnoses, code: I10}, {kind: procedures, code: 0DBN0ZZ}]

  an edited obs counts once, in its concept's unit, however many names and maps that has:
    rows:
      obs:
        - {<<: *obs, obs_id: 30, value_numeric: 50, voided: 1}
        - {<<: *obs, obs_id: 31, value_numeric: 5, previous_version: 30, status: AMENDED}
    written: {events: [{value: 90.091, unit: mg/dL, low: 72.0728, high: 108.1092}]}
    not_written: [superseded]
  the site's concept 887 is not another dictionary's 887:
    rows: {obs: [{<<: *obs, obs_id: 29, value_numeric: 5}]}
    written: {events: [{concept_id: 3004501}]}
  an obs can have a modifier and a range of its own:
    rows:
      obs: [{<<: *obs, obs_id: 32, value_numeric: 1, value_modifier: "<"}]
      obs_reference_range: [{obs_id: 32, low_normal: 5, hi_normal: ""}]
    written: {events: [{value: 18.0182, operator: "<", low: 90.091, high: null}]}
  an obs in a voided encounter is skipped:
    rows:
      encounter: [{<<: *encounter, encounter_id: 33, voided: 1}]
      obs: [{<<: *obs, obs_id: 33, encounter_id: 33, value_numeric: 5}]
    not_written: [in_error]
  a group's parent is no result, and the site's map beats a wrong one in the dictionary:
    rows:
      obs:
        - {<<: *obs, obs_id: 34, concept_id: 12}
        - {<<: *obs, obs_id: 35, concept_id: 1694, value_numeric: 120, obs_group_id: 34}
    written: {events: [{source_code: "CONCEPT:1694", concept_id: 3004249, value: 120}]}
    not_written: [grouping_row]
  a concept id is not OMOP's, and a map that is not SAME-AS is not followed:
    rows:
      obs:
        - {<<: *obs, obs_id: 36, concept_id: 3004501, value_numeric: 5}
        - {<<: *obs, obs_id: 37, concept_id: 11, value_numeric: 5}
    written: {events: [{concept_id: 0}, {concept_id: 0}]}
  a retired concept still describes old data, and its retired code comes after a current one:
    rows:
      concept: [{concept_id: 15, retired: 1}, {concept_id: 16, retired: 1}]
      concept_numeric: [{concept_id: 15, units: mmol/L}, {concept_id: 16, units: mmol/L}]
      concept_reference_term:
        - {concept_reference_term_id: 6, concept_source_id: 1, code: 2345-7, retired: 1}
        - {concept_reference_term_id: 7, concept_source_id: 1, code: 2951-2, retired: 0}
      concept_reference_map:
        - {concept_id: 15, concept_reference_term_id: 6, concept_map_type_id: 1}
        - {concept_id: 16, concept_reference_term_id: 6, concept_map_type_id: 1}
        - {concept_id: 16, concept_reference_term_id: 7, concept_map_type_id: 1}
      obs:
        - {<<: *obs, obs_id: 41, concept_id: 15, value_numeric: 5}
        - {<<: *obs, obs_id: 42, concept_id: 16, value_numeric: 140}
    written:
      events:
        - {source_code: "CONCEPT:15", code: 2345-7, value: 90.091}
        - {source_code: "CONCEPT:16", code: 2951-2, value: 140}
  a coded answer is a word, never a number:
    rows:
      obs:
        - {<<: *obs, obs_id: 38, concept_id: 13, value_coded: 60}
        - {<<: *obs, obs_id: 39, concept_id: 13, value_coded: 1066}
    written: {events: [{value: null, value_text: "Yes"}, {value: null, value_text: concept 1066}]}
  a text obs is a note:
    rows: {obs: [{<<: *obs, obs_id: 40, concept_id: 14, value_text: Improving.}]}
    written: {events: [{kind: notes, value_text: Improving.}]}

  revising and stopping an order only move its end:
    rows:
      orders:
        - {<<: *order, order_id: 50, date_activated: 2022-03-02 09:00:00, date_stopped: 2022-03-03 09:00:00}
        - {<<: *order, order_id: 51, order_action: REVISE, previous_order_id: 50,
           date_activated: 2022-03-03 09:00:00, date_stopped: 2022-03-04 09:00:00}
        - {<<: *order, order_id: 52, order_action: DISCONTINUE, previous_order_id: 51,
           date_activated: 2022-03-04 09:00:01, auto_expire_date: 2022-03-04 09:00:01}
        - {<<: *order, order_id: 53, date_activated: 2022-03-05 09:00:00, auto_expire_date: 2022-03-09 09:00:00}
      drug_order: [{order_id: 50, dose: 650}, {order_id: 51, dose: 325}, {order_id: 52}, {order_id: 53}]
    written:
      events:
        - {code: "313782", time: 2022-03-02 09:00:00, end: 2022-03-04 09:00:00}
        - {code: "313782", time: 2022-03-05 09:00:00, end: 2022-03-09 09:00:00}
    not_written: [order_change, order_change]
  a revision stands for an order that the extract lacks:
    rows:
      orders: [{<<: *order, order_id: 54, concept_id: 31, order_action: REVISE, previous_order_id: 9}]
      drug_order: [{order_id: 54}]
    written: {events: [{source_code: "CONCEPT:31"}]}
  a test order and a voided order are no exposures:
    rows:
      orders: [{<<: *order, order_id: 55, concept_id: 10}, {<<: *order, order_id: 56, voided: 1}]
      drug_order: [{order_id: 56}]
    not_written: [not_a_drug, in_error]
