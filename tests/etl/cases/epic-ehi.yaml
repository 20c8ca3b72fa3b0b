# The EHI export: categories are labels. This site also takes the other choice of each option.
settings:
  source: epic
  notes: true
  mappings: [map.csv]
  options:
    {sex: birth, stay_starts: inpatient, note_times: utc, contact_weight_unit: kg, icd10: ICD10,
     account_contact: earliest}
site_files:
  map.csv: |
    kind,code,vocabulary,concept_code
    diagnoses,DX:1,ICD10CM,I10
    medications,MED:723,RxNorm,313782
    results,5,LOINC,2345-7
    results,FLO:14,LOINC,29463-7
shared:
  PATIENT: [{PAT_ID: Z1, BIRTH_DATE: 1950-03-04, SEX_C_NAME: Female}]
  PAT_ENC: [{PAT_ENC_CSN_ID: 1, PAT_ID: Z1, CONTACT_DATE: 2022-03-01}]
  PAT_ENC_HSP:
    - {PAT_ENC_CSN_ID: 1, ADT_PAT_CLASS_C_NAME: Inpatient, INPATIENT_DATA_ID: 1,
       HOSP_ADMSN_TIME: 2022-03-01 08:00:00, HOSP_DISCH_TIME: 2022-03-05 12:00:00}

cases:
  labels need no lookup, and the sex at birth can be preferred:
    rows:
      PATIENT: [{PAT_ID: Z2, BIRTH_DATE: 1960-01-02, SEX_C_NAME: Female, ETHNIC_GROUP_C_NAME: Hispanic or Latino}]
      PATIENT_4: [{PAT_ID: Z2, SEX_ASGN_AT_BIRTH_C_NAME: Male}]
      PATIENT_RACE: [{PAT_ID: Z2, PATIENT_RACE_C_NAME: Black or African American}]
    written: {persons: [{sex: male, race: black, ethnicity: hispanic}]}
  a stay takes its patient from PAT_ENC, and can start with inpatient status:
    rows:
      PAT_ENC: [{PAT_ENC_CSN_ID: 2, PAT_ID: Z1, CONTACT_DATE: 2022-05-01, ENC_TYPE_C_NAME: Hospital Encounter}]
      PAT_ENC_HSP:
        - {PAT_ENC_CSN_ID: 2, ADT_PAT_CLASS_C_NAME: Inpatient, HOSP_ADMSN_TYPE_C_NAME: Elective,
           HOSP_ADMSN_TIME: 2022-05-01 22:00:00, INP_ADM_DATE: 2022-05-02 03:00:00,
           HOSP_DISCH_TIME: 2022-05-04 11:00:00, DISCH_DISP_C_NAME: Home or Self Care}
    written: {visits: [{start: 2022-05-02 03:00:00, disposition: home, planned: "yes"}]}
    not_written: [duplicate]
  the site maps a DX_ID that has no code, or it stays unmapped:
    rows:
      CLARITY_EDG: [{DX_ID: 1, DX_NAME: Hypertension}, {DX_ID: 2, DX_NAME: Cough}]
      PAT_ENC_DX: [{PAT_ENC_CSN_ID: 1, DX_ID: 1}, {PAT_ENC_CSN_ID: 1, DX_ID: 2}]
    written: {events: [{source_code: "DX:1", concept_id: 320128}, {source_code: "DX:2", concept_id: 0}]}
  an account's diagnosis can go to its earliest inpatient contact:
    rows:
      PAT_ENC_HSP:
        - &billed {PAT_ENC_CSN_ID: 10, PAT_ID: Z1, ADT_PAT_CLASS_C_NAME: Emergency, HSP_ACCOUNT_ID: 10,
                   HOSP_ADMSN_TIME: 2022-07-01 08:00:00}
        - {<<: *billed, PAT_ENC_CSN_ID: 11, ADT_PAT_CLASS_C_NAME: Inpatient,
           HOSP_ADMSN_TIME: 2022-07-20 08:00:00, INP_ADM_DATE: 2022-07-20 08:00:00}
        - {<<: *billed, PAT_ENC_CSN_ID: 12, ADT_PAT_CLASS_C_NAME: Inpatient,
           HOSP_ADMSN_TIME: 2022-07-10 08:00:00, INP_ADM_DATE: 2022-07-10 08:00:00}
      HSP_ACCT_DX_LIST: [{HSP_ACCOUNT_ID: 10, DX_ID: 1}]
    written: {events: [{time: 2022-07-10 08:00:00}]}
  a dictionary can hold the WHO's ICD-10:
    rows:
      EDG_CURRENT_ICD10: [{DX_ID: 3, CODE: A81.8}]
      PAT_ENC_DX: [{PAT_ENC_CSN_ID: 1, DX_ID: 3}]
    written: {events: [{vocabulary: ICD10, code: A81.8}]}
  a result with no specimen time takes its order's only on the same day:
    rows:
      ORDER_PROC:
        - {ORDER_PROC_ID: 1, PAT_ENC_CSN_ID: 1, ORDER_TIME: 2022-03-02 09:00:00}
        - {ORDER_PROC_ID: 2, PAT_ENC_CSN_ID: 1, ORDER_TIME: 2022-02-02 09:00:00}
      ORDER_RESULTS:
        - {ORDER_PROC_ID: 1, LINE: 1, COMPONENT_ID: 5, ORD_VALUE: 90, RESULT_DATE: 2022-03-02, RESULT_STATUS_C_NAME: Final}
        - {ORDER_PROC_ID: 2, LINE: 1, COMPONENT_ID: 5, ORD_VALUE: 91, RESULT_DATE: 2022-03-03, RESULT_STATUS_C_NAME: Corrected}
    written: {events: [{value: 90, time: 2022-03-02 09:00:00}, {value: 91, time: 2022-03-03 00:00:00}]}
  a flowsheet value is in a view of its own, and its type tells ounces:
    rows:
      IP_FLO_GP_DATA: [{FLO_MEAS_ID: 14, VAL_TYPE_C_NAME: Patient Weight}]
      IP_FLWSHT_REC: [{FSD_ID: 1, INPATIENT_DATA_ID: 1}]
      IP_FLWSHT_MEAS: [{FSD_ID: 1, LINE: 1, FLO_MEAS_ID: 14, RECORDED_TIME: 2022-03-02 07:00:00}]
      V_EHI_FLO_MEAS_VALUE: [{FSD_ID: 1, LINE: 1, MEAS_VALUE_EXTERNAL: 3200}]
    written: {events: [{value: 90.718474, unit: kg}]}
  a contact's weight can be in another unit:
    rows: {PAT_ENC: [{PAT_ENC_CSN_ID: 3, PAT_ID: Z1, CONTACT_DATE: 2022-09-01, APPT_STATUS_C_NAME: Completed, WEIGHT: 80}]}
    written: {events: [{value: 80, unit: kg}]}
  doses and term types by label, and MEDICATION_ID 723 is not RxNorm 723:
    rows:
      RXNORM_CODES:
        - {MEDICATION_ID: 2, LINE: 1, RXNORM_CODE: 723, RXNORM_TERM_TYPE_C_NAME: Ingredient}
        - {MEDICATION_ID: 2, LINE: 2, RXNORM_CODE: 562251, RXNORM_TERM_TYPE_C_NAME: Semantic Clinical Drug}
      ORDER_MED: [{ORDER_MED_ID: 1, PAT_ENC_CSN_ID: 1, MEDICATION_ID: 2, ORDER_START_TIME: 2022-03-02 09:00:00}]
      MAR_ADMIN_INFO:
        - {ORDER_MED_ID: 1, LINE: 1, TAKEN_TIME: 2022-03-02 10:00:00, MAR_ACTION_C_NAME: Given}
        - {ORDER_MED_ID: 1, LINE: 2, TAKEN_TIME: 2022-03-02 11:00:00, MAR_ACTION_C_NAME: Missed}
    written: {events: [{code: "562251", type: prescription}, {code: "562251", type: administration}]}
    not_written: [not_done]
  a note's time can be in UTC:
    rows:
      HNO_INFO: [{NOTE_ID: 1, PAT_ENC_CSN_ID: 1}]
      NOTE_ENC_INFO: [{CONTACT_SERIAL_NUM: 1, NOTE_ID: 1, ENTRY_INSTANT_DTTM: 2022-03-03 03:00:00}]
      HNO_NOTE_TEXT: [{NOTE_CSN_ID: 1, LINE: 1, NOTE_TEXT: Seen.}]
    written: {events: [{time: 2022-03-02 21:00:00}]}
