about: The record schema as files, for any hospital that can write a few queries.
tables:
  patients:
    required: true
    drives: [patients]
    columns: [patient_id, birth_date, sex]
    optional: [race, ethnicity, residence, region, postcode, death_date, as_of, status]
    postcode_columns: [postcode]
    times: [birth_date, death_date, as_of]
  visits:
    required: true
    drives: [visits]
    columns: [visit_id, patient_id, class, start, end]
    optional: [disposition, planned, provider_id, care_site, status]
    times: [start, end]
    dated_by: start
  merges:
    drives: [merges]
    columns: [record, from_id, to_id]
  diagnoses:
    drives: [diagnoses]
    columns: [patient_id, system, code, date]
    optional: [visit_id, record_id, name, status]
    times: [date]
    dated_by: date
  procedures:
    drives: [procedures]
    columns: [patient_id, system, code, date]
    optional: [visit_id, record_id, name, status]
    times: [date]
    dated_by: date
  results:
    drives: [results]
    columns: [patient_id, system, code, time, value]
    optional: [visit_id, record_id, name, status, unit, comment, low, high, range, specimen]
    times: [time]
    numbers: [value, low, high, range]
    dated_by: time
  medications:
    drives: [medications]
    columns: [patient_id, system, code, start]
    optional: [visit_id, record_id, name, status, end, days_supply, dose, unit, route, type]
    times: [start, end]
    numbers: [dose]
    dated_by: start
  devices:
    drives: [devices]
    columns: [patient_id, system, code, start]
    optional: [visit_id, record_id, name, status, end]
    times: [start, end]
    dated_by: start
  notes:
    free_text: true
    drives: [notes]
    columns: [patient_id, time, text]
    optional: [visit_id, record_id, status]
    times: [time]
    dated_by: time
