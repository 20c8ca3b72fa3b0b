# Clarity: categories are numbers.
settings:
  source: epic
  notes: true
  mappings: [map.csv]
  postcodes: postcodes.csv
  leave_out: [test-patients.csv]
  options: {ounce_rows: "14, 15", inch_rows: "11", fahrenheit_rows: "6", rxnorm_term_types: "9, SBD"}
  categories: {status: {dose 1: valid}, class: {"901": observation}}
site_files:
  map.csv: |
    kind,code,vocabulary,concept_code
    results,5,LOINC,2345-7
    results,FLO:5,LOINC,85354-9
    results,FLO:6,LOINC,8310-5
    results,FLO:11,LOINC,8302-2
    results,FLO:14,LOINC,29463-7
    results,FLO:16,LOINC,29463-7
  postcodes.csv: |
    postcode,residence
    00021,rural
  test-patients.csv: |
    patient_id
    ZTEST
shared:
  PATIENT: [{PAT_ID: Z1, BIRTH_DATE: 1950-03-04, SEX_C: 1}]
  PAT_ENC_HSP:
    - {PAT_ENC_CSN_ID: 1, PAT_ID: Z1, ADT_PAT_CLASS_C: 101, HSP_ACCOUNT_ID: 1, INPATIENT_DATA_ID: 1,
       HOSP_ADMSN_TIME: 2022-03-01 08:00:00, HOSP_DISCH_TIME: 2022-03-05 12:00:00}
  IP_FLWSHT_REC: [{FSD_ID: 1, INPATIENT_DATA_ID: 1}]
  IP_FLO_GP_DATA: [{FLO_MEAS_ID: 5, UNITS: mmHg}, {FLO_MEAS_ID: 14, UNITS: kg}]
  LNC_DB_MAIN: [{RECORD_ID: 70, LNC_CODE: 10839-9}]
  CLARITY_EDG: [{DX_ID: 1, CURRENT_ICD10_LIST: I10}]
  RXNORM_CODES: [{MEDICATION_ID: 1, LINE: 1, RXNORM_CODE: 313782, RXNORM_TERM_TYPE_C: 9}]
  ZC_SEX: [{RCPT_MEM_SEX_C: 1, NAME: Female}]
  ZC_PATIENT_RACE: [{PATIENT_RACE_C: 1, NAME: White or Caucasian}, {PATIENT_RACE_C: 2, NAME: Asian}]
  ZC_PAT_CLASS: [{ADT_PAT_CLASS_C: 101, NAME: Inpatient}, {ADT_PAT_CLASS_C: 103, NAME: Emergency}]
  ZC_DISCH_DISP: [{DISCH_DISP_C: 3, NAME: Skilled Nursing Facility}]
  ZC_CONF_STAT: [{ADMIT_CONF_STAT_C: 3, NAME: Canceled}]
  ZC_PROBLEM_STATUS: [{PROBLEM_STATUS_C: 1, NAME: Active}, {PROBLEM_STATUS_C: 3, NAME: Deleted}]
  ZC_ORDER_STATUS: [{ORDER_STATUS_C: 4, NAME: Canceled}]
  ZC_MED_UNIT: [{DISP_QTYUNIT_C: 3, NAME: mg}]

cases:
  a patient with a blank status is kept, and decoded through the lookups:
    rows:
      PATIENT: [{PAT_ID: Z2, BIRTH_DATE: 1960-01-02, SEX_C: 1, ZIP: 00021-1234, PAT_STATUS_C: ""}]
      PATIENT_RACE: [{PAT_ID: Z2, LINE: 1, PATIENT_RACE_C: 2}]
    written: {persons: [{sex: female, race: asian, birth_date: 1960-01-02, residence: rural}]}
  a test patient is alive in Clarity, and left out by the site's list:
    rows: {PATIENT: [{PAT_ID: ZTEST, BIRTH_DATE: 1960-01-02, SEX_C: 1, PAT_STATUS_C: 1}]}
    not_written: [left_out]
  several races give one person:
    rows:
      PATIENT: [{PAT_ID: Z3, BIRTH_DATE: 1960-01-02, SEX_C: 1}]
      PATIENT_RACE:
        - {PAT_ID: Z3, LINE: 1, PATIENT_RACE_C: 1}
        - {PAT_ID: Z3, LINE: 2, PATIENT_RACE_C: 2}
    written: {persons: [{race: unknown}]}
  a number that no lookup explains is not guessed:
    rows: {PATIENT: [{PAT_ID: Z4, BIRTH_DATE: 1960-01-02, SEX_C: 2}]}
    written: {persons: [{sex: null}]}
  a merged patient's visit moves to the survivor:
    rows:
      PATIENT: [{PAT_ID: Z5, BIRTH_DATE: 1950-04-03, SEX_C: 1}]
      PAT_MERGE_HISTORY: [{PAT_ID: Z1, PATIENT_MRG_HIST: Z5}]
      PAT_ENC_HSP: [{PAT_ENC_CSN_ID: 5, PAT_ID: Z5, ADT_PAT_CLASS_C: 101, HOSP_ADMSN_TIME: 2023-01-01 08:00:00}]
    written: {persons: [], visits: [{birth_date: 1950-03-04}]}
    not_written: [merged_record]

  a stay includes its emergency phase, and is not doubled by PAT_ENC:
    rows:
      PAT_ENC_HSP:
        - {PAT_ENC_CSN_ID: 10, PAT_ID: Z1, ADT_PAT_CLASS_C: 101, DISCH_DISP_C: 3,
           HOSP_ADMSN_TIME: 2022-05-01 22:00:00, INP_ADM_DATE: 2022-05-02 03:00:00,
           HOSP_DISCH_TIME: 2022-05-04 11:00:00}
      PAT_ENC: [{PAT_ENC_CSN_ID: 10, PAT_ID: Z1, CONTACT_DATE: 2022-05-01, ENC_TYPE_C: 3}]
    written:
      visits: [{class: inpatient, start: 2022-05-01 22:00:00, end: 2022-05-04 11:00:00, disposition: facility}]
    not_written: [duplicate]
  a hospital contact need not be a stay:
    rows:
      PAT_ENC_HSP:
        - {PAT_ENC_CSN_ID: 11, PAT_ID: Z1, ADT_PAT_CLASS_C: 103, HOSP_ADMSN_TIME: 2022-06-01 08:00:00}
        - {PAT_ENC_CSN_ID: 12, PAT_ID: Z1, ADT_PAT_CLASS_C: 101}
        - {PAT_ENC_CSN_ID: 13, PAT_ID: Z1, ADT_PAT_CLASS_C: 101, HOSP_ADMSN_TIME: 2022-06-02 08:00:00,
           ADMIT_CONF_STAT_C: 3}
    written: {visits: [{class: emergency}]}
    not_written: [planned, cancelled]
  a site's own class numbers count only once it maps them:
    rows:
      PAT_ENC_HSP:
        - {PAT_ENC_CSN_ID: 14, PAT_ID: Z1, ADT_PAT_CLASS_C: 901, HOSP_ADMSN_TIME: 2022-06-03 08:00:00}
        - {PAT_ENC_CSN_ID: 15, PAT_ID: Z1, ADT_PAT_CLASS_C: 902, HOSP_ADMSN_TIME: 2022-06-04 08:00:00}
    written: {visits: [{class: observation}]}
    not_written: [unknown_class]
  admission type 1 does not mean planned:
    rows:
      PAT_ENC_HSP:
        - {PAT_ENC_CSN_ID: 16, PAT_ID: Z1, ADT_PAT_CLASS_C: 101, HOSP_ADMSN_TIME: 2022-06-05 08:00:00,
           HOSP_ADMSN_TYPE_C: 1}
    written: {visits: [{planned: null}]}
  only a completed appointment is a visit:
    rows:
      PAT_ENC:
        - {PAT_ENC_CSN_ID: 20, PAT_ID: Z1, CONTACT_DATE: 2022-07-01, APPT_STATUS_C: 1}
        - {PAT_ENC_CSN_ID: 21, PAT_ID: Z1, CONTACT_DATE: 2022-07-02, APPT_STATUS_C: 2,
           CHECKIN_TIME: 2022-07-02 09:00:00, CHECKOUT_TIME: 2022-07-02 09:30:00}
        - {PAT_ENC_CSN_ID: 22, PAT_ID: Z1, CONTACT_DATE: 2022-07-03, APPT_STATUS_C: 3}
        - {PAT_ENC_CSN_ID: 23, PAT_ID: Z1, CONTACT_DATE: 2022-07-04, ENC_TYPE_C: 70}
    written: {visits: [{class: outpatient, start: 2022-07-02 09:00:00, end: 2022-07-02 09:30:00}]}
    not_written: [planned, cancelled, not_a_visit]
  a hospital contact that PAT_ENC_HSP lacks is not taken for a clinic visit:
    rows: {PAT_ENC: [{PAT_ENC_CSN_ID: 24, PAT_ID: Z1, CONTACT_DATE: 2022-07-05, ENC_TYPE_C: 3, APPT_STATUS_C: 2}]}
    not_written: [missing_lookup]
  the decimals of a day number are not a time:
    rows: {PAT_ENC: [{PAT_ENC_CSN_ID: 25, PAT_ID: Z1, PAT_ENC_DATE_REAL: "66110.75", APPT_STATUS_C: 2}]}
    written: {visits: [{start: 2022-01-01 00:00:00}]}

  one DX_ID can stand for several codes:
    rows:
      CLARITY_EDG: [{DX_ID: 2, CURRENT_ICD10_LIST: "E11.9, N18.30"}]
      PAT_ENC_DX: [{PAT_ENC_CSN_ID: 1, LINE: 1, DX_ID: 2}]
    written: {events: [{source_code: E11.9}, {source_code: N18.30}]}
  codes also come from EDG_CURRENT_ICD10, and then from the ICD-9 list:
    rows:
      CLARITY_EDG: [{DX_ID: 3, CURRENT_ICD9_LIST: "428.0"}, {DX_ID: 4, CURRENT_ICD9_LIST: "496"}]
      EDG_CURRENT_ICD10: [{DX_ID: 3, LINE: 1, CODE: I50.9}]
      PAT_ENC_DX: [{PAT_ENC_CSN_ID: 1, DX_ID: 3}, {PAT_ENC_CSN_ID: 1, DX_ID: 4}]
    written: {events: [{vocabulary: ICD10CM, code: I50.9}, {vocabulary: ICD9CM, code: "496"}]}
  an account's diagnosis goes to its latest inpatient contact alone:
    rows:
      PAT_ENC_HSP:
        - {PAT_ENC_CSN_ID: 29, PAT_ID: Z1, ADT_PAT_CLASS_C: 101, HSP_ACCOUNT_ID: 30,
           HOSP_ADMSN_TIME: 2022-07-20 08:00:00, INP_ADM_DATE: 2022-07-20 08:00:00}
        - {PAT_ENC_CSN_ID: 30, PAT_ID: Z1, ADT_PAT_CLASS_C: 101, HSP_ACCOUNT_ID: 30,
           HOSP_ADMSN_TIME: 2022-08-01 08:00:00, INP_ADM_DATE: 2022-08-01 08:00:00}
        - {PAT_ENC_CSN_ID: 31, PAT_ID: Z1, ADT_PAT_CLASS_C: 103, HSP_ACCOUNT_ID: 30,
           HOSP_ADMSN_TIME: 2022-08-09 08:00:00}
      HSP_ACCT_DX_LIST: [{HSP_ACCOUNT_ID: 30, LINE: 1, DX_ID: 1}, {HSP_ACCOUNT_ID: 39, LINE: 1, DX_ID: 1}]
    written: {events: [{source_code: I10, time: 2022-08-01 08:00:00}]}
    not_written: [missing_lookup]
  a deleted problem is skipped:
    rows:
      PROBLEM_LIST:
        - {PAT_ID: Z1, DX_ID: 1, NOTED_DATE: 2021-01-05, PROBLEM_STATUS_C: 1}
        - {PAT_ID: Z1, DX_ID: 1, NOTED_DATE: 2021-02-05, PROBLEM_STATUS_C: 3}
    written: {events: [{time: 2021-01-05 00:00:00}]}
    not_written: [in_error]
  an account's procedures:
    rows:
      CL_ICD_PX: [{ICD_PX_ID: 1, REF_BILL_CODE: 0DBN0ZZ}, {ICD_PX_ID: 2, REF_BILL_CODE: "45.76"}]
      HSP_ACCT_PX_LIST:
        - {HSP_ACCOUNT_ID: 1, FINAL_ICD_PX_ID: 1, PROC_DATE: 2022-03-02}
        - {HSP_ACCOUNT_ID: 1, FINAL_ICD_PX_ID: 2, PROC_DATE: 2022-03-02}
      HSP_ACCT_CPT_CODES: [{HSP_ACCOUNT_ID: 1, CPT_CODE: "44140", CPT_CODE_DATE: 2022-03-02}]
    written:
      events:
        - {vocabulary: ICD10PCS, code: 0DBN0ZZ}
        - {vocabulary: ICD9Proc, code: "45.76"}
        - {vocabulary: CPT4, code: "44140"}

  a comparator is not 9999999:
    rows:
      ORDER_PROC: [{ORDER_PROC_ID: 40, PAT_ENC_CSN_ID: 1}]
      ORDER_RESULTS:
        - {ORDER_PROC_ID: 40, LINE: 1, COMPONENT_ID: 1534, COMPON_LNC_ID: 70, ORD_VALUE: "<0.01",
           ORD_NUM_VALUE: 9999999, REFERENCE_UNIT: ng/mL}
    written: {events: [{source_code: "1534", code: 10839-9, value: 0.01, operator: "<", unit: ng/mL}]}
  the raw value's decimal comma is not read, and text limits are:
    rows:
      ORDER_PROC: [{ORDER_PROC_ID: 41, PAT_ENC_CSN_ID: 1, ORDER_TIME: 2022-03-01 09:00:00}]
      ORDER_PROC_2: [{ORDER_PROC_ID: 41, SPECIMN_TAKEN_TIME: 2022-03-02 06:00:00}]
      ORDER_RESULTS:
        - {ORDER_PROC_ID: 41, LINE: 1, COMPONENT_ID: 5, ORD_VALUE: "98.5", ORD_RAW_VALUE: "98,5",
           REFERENCE_UNIT: mg/dL, REFERENCE_LOW: "70", REFERENCE_HIGH: "105", RESULT_FLAG_C: 1}
    written: {events: [{value: 98.5, low: 70, high: 105, time: 2022-03-02 06:00:00}]}
  a long result is in the comment table:
    rows:
      ORDER_PROC: [{ORDER_PROC_ID: 42, PAT_ENC_CSN_ID: 1}]
      ORDER_RESULTS: [{ORDER_PROC_ID: 42, ORD_DATE_REAL: "66170", LINE: 1, COMPONENT_ID: 8, ORD_NUM_VALUE: 9999999}]
      ORDER_RES_COMMENT:
        - {ORDER_ID: 42, CONTACT_DATE_REAL: "66170.00", LINE: 1, LINE_COMMENT: 10, RESULTS_CMT: growth}
        - {ORDER_ID: 42, CONTACT_DATE_REAL: "66170.00", LINE: 1, LINE_COMMENT: 2, RESULTS_CMT: Heavy}
    written: {events: [{value: null, value_text: Heavy growth}]}
  a correction replaces the final result:
    rows:
      ORDER_PROC: [{ORDER_PROC_ID: 43, PAT_ENC_CSN_ID: 1}]
      ORDER_RESULTS:
        - {ORDER_PROC_ID: 43, ORD_DATE_REAL: "66170", LINE: 1, COMPONENT_ID: 5, ORD_VALUE: 190,
           REFERENCE_UNIT: mg/dL, RESULT_STATUS_C: 3}
        - {ORDER_PROC_ID: 43, ORD_DATE_REAL: "66170.01", LINE: 1, COMPONENT_ID: 5, ORD_VALUE: 109,
           REFERENCE_UNIT: mg/dL, RESULT_STATUS_C: 4}
    written: {events: [{value: 109}]}
    not_written: [superseded]
  preliminary and incomplete results are skipped, and an unknown status is quarantined:
    rows:
      ORDER_PROC: [{ORDER_PROC_ID: 44, PAT_ENC_CSN_ID: 1}]
      ORDER_RESULTS:
        - {ORDER_PROC_ID: 44, LINE: 1, COMPONENT_ID: 5, ORD_VALUE: 90, RESULT_STATUS_C: 2}
        - {ORDER_PROC_ID: 44, LINE: 2, COMPONENT_ID: 5, ORD_VALUE: 91, RESULT_STATUS_C: 5}
        - {ORDER_PROC_ID: 44, LINE: 3, COMPONENT_ID: 5, ORD_VALUE: 92, RESULT_STATUS_C: 1}
    not_written: [preliminary, preliminary, unknown_status]
  a result without its order is quarantined:
    rows: {ORDER_RESULTS: [{ORDER_PROC_ID: 49, LINE: 1, COMPONENT_ID: 5, ORD_VALUE: 90}]}
    not_written: [missing_lookup]

  flowsheet row 5 is not component 5, and a diastolic can have three digits:
    rows:
      IP_FLWSHT_MEAS: [{FSD_ID: 1, LINE: 1, FLO_MEAS_ID: 5, RECORDED_TIME: 2022-03-02 07:00:00, MEAS_VALUE: 180/110}]
    written: {events: [{source_code: "FLO:5", value: 180}, {source_code: "FLO:5", value: 110}]}
  flowsheets hold ounces, inches and Fahrenheit, whatever they display:
    rows:
      IP_FLWSHT_MEAS:
        - {FSD_ID: 1, LINE: 2, FLO_MEAS_ID: 14, RECORDED_TIME: 2022-03-02 07:00:00, MEAS_VALUE: 3200}
        - {FSD_ID: 1, LINE: 3, FLO_MEAS_ID: 11, RECORDED_TIME: 2022-03-02 07:00:00, MEAS_VALUE: 70}
        - {FSD_ID: 1, LINE: 4, FLO_MEAS_ID: 6, RECORDED_TIME: 2022-03-02 07:00:00, MEAS_VALUE: 98.6}
        - {FSD_ID: 1, LINE: 5, FLO_MEAS_ID: 6, RECORDED_TIME: 2022-03-02 08:00:00}
    written:
      events: [{value: 90.718474, unit: kg}, {value: 177.8, unit: cm}, {value: 37, unit: Cel}]
    not_written: [no_value]
  a row's type tells ounces without an option:
    rows:
      ZC_VAL_TYPE: [{VAL_TYPE_C: 5, NAME: Patient Weight}]
      IP_FLO_GP_DATA: [{FLO_MEAS_ID: 16, UNITS: kg, VAL_TYPE_C: 5}]
      IP_FLWSHT_MEAS: [{FSD_ID: 1, LINE: 6, FLO_MEAS_ID: 16, RECORDED_TIME: 2022-03-02 07:00:00, MEAS_VALUE: 3200}]
    written: {events: [{value: 90.718474, unit: kg}]}
  a contact's own weight is ounces, and its height is feet and inches:
    rows:
      PAT_ENC: [{PAT_ENC_CSN_ID: 50, PAT_ID: Z1, CONTACT_DATE: 2022-09-01, APPT_STATUS_C: 2, WEIGHT: 3200, HEIGHT: "5' 7\""}]
    written: {events: [{value: 90.718474, unit: kg}, {value: 170.18, unit: cm}]}

  a drug with several RxNorm rows is the whole drug, once:
    rows:
      RXNORM_CODES:
        - {MEDICATION_ID: 2, LINE: 1, RXNORM_CODE: 723, RXNORM_TERM_TYPE_C: 1}
        - {MEDICATION_ID: 2, LINE: 2, RXNORM_CODE: 562251, RXNORM_TERM_TYPE_C: 9}
      ORDER_MED:
        - {ORDER_MED_ID: 60, PAT_ENC_CSN_ID: 1, MEDICATION_ID: 2, ORDER_START_TIME: 2022-03-02 09:00:00,
           HV_DISCRETE_DOSE: 250, HV_DOSE_UNIT_C: 3}
    written: {events: [{code: "562251", type: prescription, dose: 250}]}
  term types are decoded, and only a sole ingredient stands in for the drug:
    rows:
      ZC_RXNORM_TERM_TYPE: [{RXNORM_TERM_TYPE_C: 2, NAME: Ingredient}, {RXNORM_TERM_TYPE_C: 3, NAME: SBD}]
      RXNORM_CODES:
        - {MEDICATION_ID: 3, LINE: 1, RXNORM_CODE: 723, RXNORM_TERM_TYPE_C: 2}
        - {MEDICATION_ID: 3, LINE: 2, RXNORM_CODE: 562251, RXNORM_TERM_TYPE_C: 3}
        - {MEDICATION_ID: 4, LINE: 1, RXNORM_CODE: 723, RXNORM_TERM_TYPE_C: 2}
        - {MEDICATION_ID: 4, LINE: 2, RXNORM_CODE: 99999999, RXNORM_TERM_TYPE_C: 3}
        - {MEDICATION_ID: 5, LINE: 1, RXNORM_CODE: 723, RXNORM_TERM_TYPE_C: 2}
        - {MEDICATION_ID: 5, LINE: 2, RXNORM_CODE: 161, RXNORM_TERM_TYPE_C: 2}
        - {MEDICATION_ID: 6, LINE: 1, RXNORM_CODE: 723, RXNORM_TERM_TYPE_C: 7}
        - {MEDICATION_ID: 6, LINE: 2, RXNORM_CODE: 562251, RXNORM_TERM_TYPE_C: 8}
        - {MEDICATION_ID: 7, LINE: 1, RXNORM_CODE: 313782}
      ORDER_MED:
        - &ordered {ORDER_MED_ID: 63, PAT_ENC_CSN_ID: 1, MEDICATION_ID: 3, ORDER_START_TIME: 2022-03-02 09:00:00}
        - {<<: *ordered, ORDER_MED_ID: 64, MEDICATION_ID: 4}
        - {<<: *ordered, ORDER_MED_ID: 65, MEDICATION_ID: 5}
        - {<<: *ordered, ORDER_MED_ID: 66, MEDICATION_ID: 6}
        - {<<: *ordered, ORDER_MED_ID: 67, MEDICATION_ID: 7}
    written:
      events:
        - {source_code: "MED:3", code: "562251"}
        - {source_code: "MED:4", concept_id: 1713332}
        - {source_code: "MED:5", concept_id: 0}
        - {source_code: "MED:6", concept_id: 0}
        - {source_code: "MED:7", code: "313782"}
  doses that were not given are skipped:
    rows:
      ORDER_MED: [{ORDER_MED_ID: 61, PAT_ENC_CSN_ID: 1, MEDICATION_ID: 1, ORDER_START_TIME: 2022-03-02 09:00:00}]
      MAR_ADMIN_INFO:
        - {ORDER_MED_ID: 61, LINE: 1, TAKEN_TIME: 2022-03-02 10:00:00, MAR_ACTION_C: 1}
        - {ORDER_MED_ID: 61, LINE: 2, TAKEN_TIME: 2022-03-02 11:00:00, MAR_ACTION_C: 2}
        - {ORDER_MED_ID: 61, LINE: 3, TAKEN_TIME: 2022-03-02 12:00:00, MAR_ACTION_C: 4}
        - {ORDER_MED_ID: 61, LINE: 4, TAKEN_TIME: 2022-03-02 13:00:00, MAR_ACTION_C: 8}
        - {ORDER_MED_ID: 61, LINE: 5, TAKEN_TIME: 2022-03-02 14:00:00}
    written:
      events: [{type: prescription, time: 2022-03-02 09:00:00}, {type: administration, time: 2022-03-02 10:00:00}]
    not_written: [not_done, cancelled, not_done, unknown_status]
  a cancelled order is skipped:
    rows:
      ORDER_MED:
        - {ORDER_MED_ID: 62, PAT_ENC_CSN_ID: 1, MEDICATION_ID: 1, ORDER_START_TIME: 2022-03-02 09:00:00,
           ORDER_STATUS_C: 4}
    not_written: [cancelled]

  a note is its latest revision, with the lines in numeric order:
    rows:
      HNO_INFO: [{NOTE_ID: 70, PAT_ENC_CSN_ID: 1}]
      NOTE_ENC_INFO:
        - {CONTACT_SERIAL_NUM: 700, NOTE_ID: 70, ENTRY_INSTANT_DTTM: 2022-03-03 10:00:00}
        - {CONTACT_SERIAL_NUM: 701, NOTE_ID: 70, ENTRY_INSTANT_DTTM: 2022-03-03 11:00:00}
      HNO_NOTE_TEXT:
        - {NOTE_CSN_ID: 700, LINE: 1, NOTE_TEXT: Draft}
        - {NOTE_CSN_ID: 701, LINE: 10, NOTE_TEXT: Tenth}
        - {NOTE_CSN_ID: 701, LINE: 2, NOTE_TEXT: Second}
    written: {events: [{kind: notes, value_text: "Second\nTenth", time: 2022-03-03 11:00:00}]}
  a deleted note is skipped:
    rows:
      HNO_INFO: [{NOTE_ID: 71, PAT_ENC_CSN_ID: 1, DELETE_INSTANT_DTTM: 2022-03-03 17:00:00}]
      NOTE_ENC_INFO: [{CONTACT_SERIAL_NUM: 710, NOTE_ID: 71, ENTRY_INSTANT_DTTM: 2022-03-03 10:00:00}]
      HNO_NOTE_TEXT: [{NOTE_CSN_ID: 710, LINE: 1, NOTE_TEXT: Wrong patient}]
    not_written: [in_error]
