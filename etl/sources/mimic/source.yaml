about: The hosp module of MIMIC-IV.
tables:
  patients:
    required: true
    drives: [patients]
    columns: [subject_id, gender, anchor_age, anchor_year]
    optional: [dod]
    times: [dod]
  admissions:
    required: true
    drives: [visits]
    columns: [subject_id, hadm_id, admittime, dischtime, admission_type]
    optional: [discharge_location, hospital_expire_flag, race, admit_provider_id]
    times: [admittime, dischtime]
    dated_by: admittime
  diagnoses_icd:
    drives: [diagnoses]
    columns: [subject_id, hadm_id, icd_code, icd_version]
  procedures_icd:
    drives: [procedures]
    columns: [subject_id, hadm_id, chartdate, icd_code, icd_version]
    optional: [seq_num]
    times: [chartdate]
    dated_by: chartdate
  labevents:
    drives: [results]
    columns: [subject_id, hadm_id, itemid, charttime, value, valuenum, valueuom]
    optional: [labevent_id, ref_range_lower, ref_range_upper, comments]
    times: [charttime]
    numbers: [value, valuenum, ref_range_lower, ref_range_upper]
    dated_by: charttime
  d_labitems:
    key: [itemid]
    columns: [itemid, label]
    optional: [fluid]
  omr:
    drives: [results]
    columns: [subject_id, chartdate, result_name, result_value]
    optional: [seq_num]
    times: [chartdate]
    numbers: [result_value]
    dated_by: chartdate
  prescriptions:
    drives: [medications]
    columns: [subject_id, hadm_id, starttime, drug]
    optional: [pharmacy_id, stoptime, ndc, dose_val_rx, dose_unit_rx, route]
    times: [starttime, stoptime]
    numbers: [dose_val_rx]
    dated_by: starttime
categories:
  class:
    inpatient: [DIRECT EMER., ELECTIVE, EW EMER., SURGICAL SAME DAY ADMISSION, URGENT]
    observation: [AMBULATORY OBSERVATION, DIRECT OBSERVATION, EU OBSERVATION, OBSERVATION ADMIT]
  planned:
    "yes": [SURGICAL SAME DAY ADMISSION]
    "no": [DIRECT EMER., EW EMER., AMBULATORY OBSERVATION, DIRECT OBSERVATION, EU OBSERVATION, OBSERVATION ADMIT]
  disposition:
    facility: [CHRONIC/LONG TERM ACUTE CARE, PSYCH FACILITY, ASSISTED LIVING, OTHER FACILITY, HEALTHCARE FACILITY]
  race:
    american_indian: [AMERICAN INDIAN]
    # MIMIC has one column for race and ethnicity.
    unknown: [HISPANIC, HISPANIC OR LATINO, PORTUGUESE, SOUTH AMERICAN, MULTIPLE RACE, PATIENT DECLINED TO ANSWER]
