about: An existing OMOP CDM 5.3, 5.4 or 5.5, as CSV or Parquet.
tables:
  person:
    required: true
    drives: [patients]
    columns: [person_id, gender_concept_id, year_of_birth]
    optional: [month_of_birth, day_of_birth, race_concept_id, ethnicity_concept_id,
      gender_source_value, location_id]
    whole_numbers: [person_id, gender_concept_id, year_of_birth, month_of_birth, day_of_birth,
      race_concept_id, ethnicity_concept_id, location_id]
  location:
    key: [location_id]
    columns: [location_id]
    optional: [zip, state]
    postcode_columns: [zip]
    has_region: true
    whole_numbers: [location_id]
  death:
    columns: [person_id, death_date]
    optional: [death_datetime]
    times: [death_date, death_datetime]
    whole_numbers: [person_id]
  # CDM 5.3 says discharge_to where later versions say discharged_to.
  visit_occurrence:
    required: true
    drives: [visits]
    columns: [visit_occurrence_id, person_id, visit_concept_id, visit_start_date, visit_end_date]
    optional: [visit_start_datetime, visit_end_datetime, visit_type_concept_id,
      discharged_to_concept_id, discharged_to_source_value, discharge_to_concept_id,
      discharge_to_source_value, visit_source_value, provider_id, care_site_id]
    times: [visit_start_date, visit_end_date, visit_start_datetime, visit_end_datetime]
    whole_numbers: [visit_occurrence_id, person_id, visit_concept_id, visit_type_concept_id,
      discharged_to_concept_id, discharge_to_concept_id, provider_id, care_site_id]
    dated_by: visit_start_date
  # Read only for the parts of a visit that omopfed merged: see parts.sql.
  visit_detail:
    drives: [visits]
    columns: [visit_detail_id, person_id, visit_occurrence_id]
    optional: [visit_detail_concept_id, visit_detail_start_datetime, visit_detail_end_datetime,
      discharged_to_source_value, provider_id, care_site_id]
    times: [visit_detail_start_datetime, visit_detail_end_datetime]
    whole_numbers: [visit_detail_id, person_id, visit_occurrence_id, visit_detail_concept_id,
      provider_id, care_site_id]
  care_site:
    columns: [care_site_id]
    optional: [care_site_name]
    whole_numbers: [care_site_id]
  condition_occurrence:
    drives: [diagnoses]
    columns: [condition_occurrence_id, person_id, condition_concept_id, condition_start_date]
    optional: [condition_start_datetime, visit_occurrence_id, visit_detail_id,
      condition_source_value, condition_source_concept_id, condition_status_concept_id]
    times: [condition_start_date, condition_start_datetime]
    whole_numbers: [condition_occurrence_id, person_id, condition_concept_id, visit_occurrence_id,
      visit_detail_id, condition_source_concept_id, condition_status_concept_id]
    dated_by: condition_start_date
  procedure_occurrence:
    drives: [procedures]
    columns: [procedure_occurrence_id, person_id, procedure_concept_id, procedure_date]
    optional: [procedure_datetime, visit_occurrence_id, visit_detail_id, procedure_source_value,
      procedure_source_concept_id]
    times: [procedure_date, procedure_datetime]
    whole_numbers: [procedure_occurrence_id, person_id, procedure_concept_id, visit_occurrence_id,
      visit_detail_id, procedure_source_concept_id]
    dated_by: procedure_date
  drug_exposure:
    drives: [medications]
    columns: [drug_exposure_id, person_id, drug_concept_id, drug_exposure_start_date]
    optional: [drug_exposure_start_datetime, visit_occurrence_id, visit_detail_id,
      drug_source_value, drug_source_concept_id, drug_exposure_end_date, drug_exposure_end_datetime,
      drug_type_concept_id, days_supply, quantity, dose_unit_source_value, route_source_value]
    times: [drug_exposure_start_date, drug_exposure_start_datetime, drug_exposure_end_date,
      drug_exposure_end_datetime]
    numbers: [quantity]
    whole_numbers: [drug_exposure_id, person_id, drug_concept_id, visit_occurrence_id,
      visit_detail_id, drug_source_concept_id, drug_type_concept_id]
    dated_by: drug_exposure_start_date
  device_exposure:
    drives: [devices]
    columns: [device_exposure_id, person_id, device_concept_id, device_exposure_start_date]
    optional: [device_exposure_start_datetime, visit_occurrence_id, visit_detail_id,
      device_source_value, device_source_concept_id, device_exposure_end_date,
      device_exposure_end_datetime]
    times: [device_exposure_start_date, device_exposure_start_datetime, device_exposure_end_date,
      device_exposure_end_datetime]
    whole_numbers: [device_exposure_id, person_id, device_concept_id, visit_occurrence_id,
      visit_detail_id, device_source_concept_id]
    dated_by: device_exposure_start_date
  measurement:
    drives: [results]
    columns: [measurement_id, person_id, measurement_concept_id, measurement_date]
    optional: [measurement_datetime, visit_occurrence_id, visit_detail_id, measurement_source_value,
      measurement_source_concept_id, value_as_number, value_as_concept_id, value_source_value,
      unit_concept_id, unit_source_value, measurement_time, operator_concept_id, range_low,
      range_high]
    times: [measurement_date, measurement_datetime]
    numbers: [value_as_number, range_low, range_high]
    whole_numbers: [measurement_id, person_id, measurement_concept_id, visit_occurrence_id,
      visit_detail_id, measurement_source_concept_id, value_as_concept_id, unit_concept_id,
      operator_concept_id]
    dated_by: measurement_date
  observation:
    drives: [results]
    columns: [observation_id, person_id, observation_concept_id, observation_date]
    optional: [observation_datetime, visit_occurrence_id, visit_detail_id, observation_source_value,
      observation_source_concept_id, value_as_number, value_as_concept_id, value_source_value,
      unit_concept_id, unit_source_value, value_as_string]
    times: [observation_date, observation_datetime]
    numbers: [value_as_number]
    whole_numbers: [observation_id, person_id, observation_concept_id, visit_occurrence_id,
      visit_detail_id, observation_source_concept_id, value_as_concept_id, unit_concept_id]
    dated_by: observation_date
  note:
    free_text: true
    drives: [notes]
    columns: [note_id, person_id, note_date, note_text]
    optional: [note_datetime, visit_occurrence_id, visit_detail_id]
    times: [note_date, note_datetime]
    whole_numbers: [note_id, person_id, visit_occurrence_id, visit_detail_id]
    dated_by: note_date

options:
  discharge_zero:
    about: What discharged_to_concept_id 0 means where there is no source value. OMOP's convention
      is that it means home, but many ETLs write 0 for every visit.
    default: unknown
    choices: [unknown, home]

# A site maps any other concept under `categories`. The meanings are model-labelled.
categories:
  sex:
    female: [8532]
    male: [8507]
    unknown: [8521, 8551]  # Other, unknown
  race:
    white: [8527]
    black: [8516]
    asian: [8515]
    american_indian: [8657]
    pacific_islander: [8557]
    unknown: [8522]  # Other race
  ethnicity:
    hispanic: [38003563]
    not_hispanic: [38003564]
  class:
    inpatient: [9201, 262, 8717]  # Inpatient visit, emergency room and inpatient, inpatient hospital
    observation: [581385]  # Observation room
    emergency: [9203, 8870]  # Emergency room visit, emergency room of a hospital
    # Institution, hospice, nursing and skilled nursing; long-term, psychiatric and rehabilitation
    non_acute: [42898160, 8546, 8676, 8863, 38004277, 38004284, 38004285]
    # Outpatient visit and hospital, offices, clinics, urgent care, day surgery, laboratory, home,
    # ambulance and telehealth
    outpatient: [9202, 8756, 581477, 8940, 8716, 8761, 8966, 8977, 8782, 8883, 32036, 581476, 581478,
                 5083, 722455]
  disposition:
    home: [581476]  # Home visit
    # Institution, assisted living, nursing and skilled nursing; long-term, psychiatric and
    # rehabilitation hospitals
    facility: [42898160, 8615, 8676, 8863, 38004277, 38004284, 38004285]
    acute_transfer: [9201, 8717]  # Inpatient visit, inpatient hospital
    hospice: [8546]
  status:
    valid: [32890, 32891, 32893, 32894, 32895, 32896, 32897, 32898, 32900, 32901, 32902, 32903, 32904,
            32905, 32906, 32907, 32908, 32909, 32910, 32911]  # The other condition statuses
    unconfirmed: [32892, 32899]  # To be diagnosed by a procedure, preliminary diagnosis
  type:
    # EHR, order, prescription, prescription issued, planned dispensing, pharmacy claim
    prescription: [32817, 32833, 32838, 32839, 32837, 32869]
    administration: [32818]
    statement: [32830, 32865]  # Medication list, patient self-report

reasons:
  read_as_parts: {outcome: merged, about: "The visit's parts are read in its place, and merged again."}
  inside_a_visit: {outcome: skipped, about: The row is a ward or service within a visit.}
  unknown_operator: {outcome: quarantined, about: "The operator concept is none of <, <=, =, >= and >."}
