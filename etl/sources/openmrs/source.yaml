# Nothing is deleted in OpenMRS, only voided. docs/openmrs.md says what differs by site.
about: OpenMRS 2.x tables.
database: mysql
saved: [observations]
tables:
  person:
    required: true
    drives: [patients]
    columns: [person_id, gender, birthdate, voided]
    optional: [birthdate_estimated, death_date]
    times: [birthdate, death_date]
  patient:
    required: true
    key: [patient_id]
    columns: [patient_id, voided]
  person_address:
    columns: [person_address_id, person_id, preferred, voided]
    optional: [postal_code]
    postcode_columns: [postal_code]
  person_attribute:
    advice: This table often holds telephone numbers. Export only the rows for race and ethnicity.
    columns: [person_id, person_attribute_type_id, value, voided]
  person_merge_log:
    drives: [merges]
    columns: [winner_person_id, loser_person_id]
    optional: [voided]

  visit:
    required: true
    drives: [visits]
    columns: [visit_id, patient_id, visit_type_id, date_started, date_stopped, voided]
    times: [date_started, date_stopped]
    dated_by: date_started
  visit_type: {key: [visit_type_id], columns: [visit_type_id, name]}
  encounter:
    key: [encounter_id]
    columns: [encounter_id, patient_id, visit_id, encounter_datetime, voided]
    times: [encounter_datetime]

  encounter_diagnosis:
    drives: [diagnoses]
    columns: [encounter_id, diagnosis_coded, certainty, voided]
  conditions:
    drives: [diagnoses]
    columns: [patient_id, condition_coded, onset_date, voided]
    optional: [date_created, verification_status]
    times: [onset_date, date_created]
  obs:
    drives: [results, diagnoses, procedures, notes]
    columns: [obs_id, person_id, encounter_id, concept_id, obs_datetime, value_numeric, value_coded,
              voided]
    optional: [obs_group_id, value_modifier, value_text, comments, status, previous_version]
    free_text_columns: [value_text]
    times: [obs_datetime]
    numbers: [value_numeric]
    dated_by: obs_datetime
  obs_reference_range:
    key: [obs_id]
    columns: [obs_id, low_normal, hi_normal]
    numbers: [low_normal, hi_normal]
  orders:
    drives: [medications]
    key: [order_id]
    columns: [order_id, patient_id, encounter_id, concept_id, order_action, date_activated, voided]
    optional: [previous_order_id, date_stopped, auto_expire_date]
    times: [date_activated, date_stopped, auto_expire_date]
    dated_by: date_activated
  drug_order:
    key: [order_id]
    columns: [order_id]
    optional: [dose, dose_units, route]
    numbers: [dose]

  concept_name:
    advice: Keep retired concepts, here and in the tables below. Old rows still refer to them.
    columns: [concept_id, name, locale]
    optional: [locale_preferred, voided]
  concept_numeric:
    key: [concept_id]
    columns: [concept_id, units]
    optional: [low_normal, hi_normal]
    numbers: [low_normal, hi_normal]
  concept_reference_map:
    columns: [concept_id, concept_reference_term_id, concept_map_type_id]
  concept_reference_term:
    key: [concept_reference_term_id]
    columns: [concept_reference_term_id, concept_source_id, code]
    optional: [retired]
  concept_reference_source: {key: [concept_source_id], columns: [concept_source_id, name]}

options:
  locale: {about: The language in which concept names are preferred., default: en}
  same_as_map_type: {about: The concept_map_type_id of SAME-AS., default: "1"}
  race_attribute: {about: The person_attribute_type_id that holds race., default: none}
  ethnicity_attribute: {about: The person_attribute_type_id that holds ethnicity., default: none}
  disposition_concept: {about: The concept_id of the obs that holds a disposition., default: none}
  diagnosis_concepts:
    about: The concept_ids of obs whose answer is a diagnosis, with commas between.
    default: none
  procedure_concepts:
    about: The concept_ids of obs whose answer is a procedure, with commas between.
    default: none

categories:
  system:
    ICD10: [ICD-10-WHO]

reasons:
  order_change: {outcome: merged, about: The order revises or stops an earlier one.}
