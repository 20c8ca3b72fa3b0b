# OMOP CDM 5.4, less the vocabulary's tables. The facts are from OHDSI's CommonDataModel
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
  operator_concept_id Meas Value Operator, value_as_number float, value_as_concept_id,
  unit_concept_id Unit, range_low float, range_high float, provider_id, visit_occurrence_id, visit_detail_id,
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
  cdm_version, cdm_version_concept_id! Metadata, vocabulary_version!]
visit_detail: [
  visit_detail_id!, person_id!, visit_detail_concept_id! Visit, visit_detail_start_date!,
  visit_detail_start_datetime, visit_detail_end_date!, visit_detail_end_datetime,
  visit_detail_type_concept_id! Type Concept, provider_id, care_site_id, visit_detail_source_value,
  visit_detail_source_concept_id, admitted_from_concept_id Visit, admitted_from_source_value,
  discharged_to_source_value, discharged_to_concept_id Visit, preceding_visit_detail_id,
  parent_visit_detail_id, visit_occurrence_id!]
device_exposure: [
  device_exposure_id!, person_id!, device_concept_id! Device, device_exposure_start_date!,
  device_exposure_start_datetime, device_exposure_end_date, device_exposure_end_datetime,
  device_type_concept_id! Type Concept, unique_device_id text, production_id text, quantity integer,
  provider_id, visit_occurrence_id, visit_detail_id, device_source_value, device_source_concept_id,
  unit_concept_id Unit, unit_source_value, unit_source_concept_id]
note_nlp: [
  note_nlp_id!, note_id!, section_concept_id, snippet, offset, lexical_variant!,
  note_nlp_concept_id, note_nlp_source_concept_id, nlp_system, nlp_date!, nlp_datetime, term_exists,
  term_temporal, term_modifiers]
specimen: [
  specimen_id!, person_id!, specimen_concept_id!, specimen_type_concept_id! Type Concept,
  specimen_date!, specimen_datetime, quantity float, unit_concept_id, anatomic_site_concept_id,
  disease_status_concept_id, specimen_source_id text, specimen_source_value, unit_source_value,
  anatomic_site_source_value, disease_status_source_value]
fact_relationship: [
  domain_concept_id_1! integer, fact_id_1! integer, domain_concept_id_2! integer,
  fact_id_2! integer, relationship_concept_id!]
location: [
  location_id!, address_1, address_2, city, state, zip, county, location_source_value,
  country_concept_id, country_source_value, latitude float, longitude float]
care_site: [
  care_site_id!, care_site_name, place_of_service_concept_id, location_id, care_site_source_value,
  place_of_service_source_value]
provider: [
  provider_id!, provider_name, npi, dea, specialty_concept_id, care_site_id, year_of_birth,
  gender_concept_id Gender, provider_source_value, specialty_source_value,
  specialty_source_concept_id, gender_source_value, gender_source_concept_id]
payer_plan_period: [
  payer_plan_period_id!, person_id!, payer_plan_period_start_date!, payer_plan_period_end_date!,
  payer_concept_id, payer_source_value, payer_source_concept_id, plan_concept_id, plan_source_value,
  plan_source_concept_id, sponsor_concept_id, sponsor_source_value, sponsor_source_concept_id,
  family_source_value, stop_reason_concept_id, stop_reason_source_value,
  stop_reason_source_concept_id]
cost: [
  cost_id!, cost_event_id!, cost_domain_id! text, cost_type_concept_id!, currency_concept_id,
  total_charge float, total_cost float, total_paid float, paid_by_payer float,
  paid_by_patient float, paid_patient_copay float, paid_patient_coinsurance float,
  paid_patient_deductible float, paid_by_primary float, paid_ingredient_cost float,
  paid_dispensing_fee float, payer_plan_period_id, amount_allowed float, revenue_code_concept_id,
  revenue_code_source_value, drg_concept_id, drg_source_value]
drug_era: [
  drug_era_id!, person_id!, drug_concept_id! Drug, drug_era_start_date!, drug_era_end_date!,
  drug_exposure_count integer, gap_days integer]
dose_era: [
  dose_era_id!, person_id!, drug_concept_id! Drug, unit_concept_id! Unit, dose_value! float,
  dose_era_start_date!, dose_era_end_date!]
condition_era: [
  condition_era_id!, person_id!, condition_concept_id! Condition, condition_era_start_date!,
  condition_era_end_date!, condition_occurrence_count integer]
episode: [
  episode_id!, person_id!, episode_concept_id! Episode, episode_start_date!, episode_start_datetime,
  episode_end_date, episode_end_datetime, episode_parent_id, episode_number integer,
  episode_object_concept_id!, episode_type_concept_id! Type Concept, episode_source_value,
  episode_source_concept_id]
episode_event: [
  episode_id!, event_id!, episode_event_field_concept_id! Metadata]
metadata: [
  metadata_id!, metadata_concept_id!, metadata_type_concept_id!, name!, value_as_string,
  value_as_concept_id, value_as_number float, metadata_date, metadata_datetime]
cohort: [
  cohort_definition_id!, subject_id!, cohort_start_date!, cohort_end_date!]
cohort_definition: [
  cohort_definition_id!, cohort_definition_name!, cohort_definition_description,
  definition_type_concept_id!, cohort_definition_syntax, subject_concept_id!,
  cohort_initiation_date]
