# The tables of OMOP CDM 5.4 that a site writes. The facts are from OHDSI's CommonDataModel
# specification (Apache-2.0). A field's type follows from its name (see cdm.py). `!` marks a
# required field. After a field stands its type if its name does not tell, or its concept's domain.
person: [
  person_id!, gender_concept_id! Gender, year_of_birth!, month_of_birth, day_of_birth,
  birth_datetime, race_concept_id! Race, ethnicity_concept_id! Ethnicity, location_id, provider_id,
  care_site_id, person_source_value, gender_source_value, gender_source_concept_id,
  race_source_value, race_source_concept_id, ethnicity_source_value, ethnicity_source_concept_id]
observation_period: [
  observation_period_id!, person_id!, observation_period_start_date!, observation_period_end_date!,
  period_type_concept_id! Type Concept]
visit_occurrence: [
  visit_occurrence_id!, person_id!, visit_concept_id! Visit, visit_start_date!,
  visit_start_datetime, visit_end_date!, visit_end_datetime, visit_type_concept_id! Type Concept,
  provider_id, care_site_id, visit_source_value, visit_source_concept_id,
  admitted_from_concept_id Visit, admitted_from_source_value, discharged_to_concept_id Visit,
  discharged_to_source_value, preceding_visit_occurrence_id]
condition_occurrence: [
  condition_occurrence_id!, person_id!, condition_concept_id! Condition, condition_start_date!,
  condition_start_datetime, condition_end_date, condition_end_datetime,
  condition_type_concept_id! Type Concept, condition_status_concept_id Condition Status,
  stop_reason, provider_id, visit_occurrence_id, visit_detail_id, condition_source_value,
  condition_source_concept_id, condition_status_source_value]
procedure_occurrence: [
  procedure_occurrence_id!, person_id!, procedure_concept_id! Procedure, procedure_date!,
  procedure_datetime, procedure_end_date, procedure_end_datetime,
  procedure_type_concept_id! Type Concept, modifier_concept_id, quantity integer, provider_id,
  visit_occurrence_id, visit_detail_id, procedure_source_value, procedure_source_concept_id,
  modifier_source_value]
drug_exposure: [
  drug_exposure_id!, person_id!, drug_concept_id! Drug, drug_exposure_start_date!,
  drug_exposure_start_datetime, drug_exposure_end_date!, drug_exposure_end_datetime,
  verbatim_end_date, drug_type_concept_id! Type Concept, stop_reason, refills integer,
  quantity float, days_supply integer, sig, route_concept_id Route, lot_number, provider_id,
  visit_occurrence_id, visit_detail_id, drug_source_value, drug_source_concept_id,
  route_source_value, dose_unit_source_value]
measurement: [
  measurement_id!, person_id!, measurement_concept_id! Measurement, measurement_date!,
  measurement_datetime, measurement_time, measurement_type_concept_id! Type Concept,
  operator_concept_id, value_as_number float, value_as_concept_id, unit_concept_id Unit,
  range_low float, range_high float, provider_id, visit_occurrence_id, visit_detail_id,
  measurement_source_value, measurement_source_concept_id, unit_source_value,
  unit_source_concept_id, value_source_value, measurement_event_id, meas_event_field_concept_id]
observation: [
  observation_id!, person_id!, observation_concept_id!, observation_date!, observation_datetime,
  observation_type_concept_id! Type Concept, value_as_number float, value_as_string,
  value_as_concept_id, qualifier_concept_id, unit_concept_id Unit, provider_id,
  visit_occurrence_id, visit_detail_id, observation_source_value, observation_source_concept_id,
  unit_source_value, qualifier_source_value, value_source_value, observation_event_id,
  obs_event_field_concept_id]
note: [
  note_id!, person_id!, note_date!, note_datetime, note_type_concept_id! Type Concept,
  note_class_concept_id!, note_title, note_text!, encoding_concept_id!, language_concept_id!,
  provider_id, visit_occurrence_id, visit_detail_id, note_source_value, note_event_id,
  note_event_field_concept_id]
death: [
  person_id!, death_date!, death_datetime, death_type_concept_id Type Concept, cause_concept_id,
  cause_source_value, cause_source_concept_id]
cdm_source: [
  cdm_source_name!, cdm_source_abbreviation!, cdm_holder!, source_description,
  source_documentation_reference, cdm_etl_reference, source_release_date!, cdm_release_date!,
  cdm_version, cdm_version_concept_id!, vocabulary_version!]
