# Clarity keeps a category as a number in X_C, and the EHI export as a label in X_C_NAME.
# Either is read. docs/epic.md says which names are unconfirmed.
about: Epic Clarity tables, or the tables of an Epic EHI export.
database: sql-server
not_in_database: ["*_C_NAME", "V_EHI_*"]
saved: [main_contacts]
tables:
  PATIENT:
    required: true
    drives: [patients]
    columns: [PAT_ID, BIRTH_DATE, "SEX_C|SEX_C_NAME"]
    optional: [ETHNIC_GROUP_C, ETHNIC_GROUP_C_NAME, ZIP, DEATH_DATE]
    postcode_columns: [ZIP]
    times: [BIRTH_DATE, DEATH_DATE]
  PATIENT_4:
    key: [PAT_ID]
    columns: [PAT_ID, "SEX_ASGN_AT_BIRTH_C|SEX_ASGN_AT_BIRTH_C_NAME"]
  PATIENT_RACE:
    columns: [PAT_ID, "PATIENT_RACE_C|PATIENT_RACE_C_NAME"]
  PAT_MERGE_HISTORY:
    drives: [merges]
    columns: [PAT_ID, PATIENT_MRG_HIST]

  # Contacts and orders are not limited by date, because later rows find their patient there.
  PAT_ENC_HSP:
    required: true
    drives: [visits]
    key: [PAT_ENC_CSN_ID]
    columns: [PAT_ENC_CSN_ID, HOSP_ADMSN_TIME, HOSP_DISCH_TIME,
              "ADT_PAT_CLASS_C|ADT_PAT_CLASS_C_NAME"]
    optional: [PAT_ID, HSP_ACCOUNT_ID, INPATIENT_DATA_ID, INP_ADM_DATE, EMER_ADM_DATE,
               DISCH_DISP_C, DISCH_DISP_C_NAME, HOSP_ADMSN_TYPE_C, HOSP_ADMSN_TYPE_C_NAME,
               ADMIT_CONF_STAT_C, ADMIT_CONF_STAT_C_NAME]
    times: [HOSP_ADMSN_TIME, HOSP_DISCH_TIME, INP_ADM_DATE, EMER_ADM_DATE]
  PAT_ENC:
    drives: [visits, results]
    key: [PAT_ENC_CSN_ID]
    columns: [PAT_ENC_CSN_ID, PAT_ID, "CONTACT_DATE|PAT_ENC_DATE_REAL"]
    optional: [ENC_TYPE_C, ENC_TYPE_C_NAME, APPT_STATUS_C, APPT_STATUS_C_NAME, CHECKIN_TIME,
               CHECKOUT_TIME, HSP_ACCOUNT_ID, INPATIENT_DATA_ID, WEIGHT, HEIGHT]
    times: [CONTACT_DATE, CHECKIN_TIME, CHECKOUT_TIME]
    numbers: [PAT_ENC_DATE_REAL, WEIGHT]

  PAT_ENC_DX:
    drives: [diagnoses]
    columns: [PAT_ENC_CSN_ID, DX_ID]
    optional: [CONTACT_DATE]
    times: [CONTACT_DATE]
    dated_by: CONTACT_DATE
  HSP_ACCT_DX_LIST:
    drives: [diagnoses]
    columns: [HSP_ACCOUNT_ID, DX_ID]
  PROBLEM_LIST:
    drives: [diagnoses]
    columns: [PAT_ID, DX_ID, NOTED_DATE]
    optional: [DATE_OF_ENTRY, PROBLEM_STATUS_C, PROBLEM_STATUS_C_NAME]
    times: [NOTED_DATE, DATE_OF_ENTRY]
  CLARITY_EDG:
    key: [DX_ID]
    columns: [DX_ID]
    optional: [DX_NAME, CURRENT_ICD10_LIST, CURRENT_ICD9_LIST]
  EDG_CURRENT_ICD10:
    columns: [DX_ID, CODE]

  HSP_ACCT_PX_LIST:
    drives: [procedures]
    columns: [HSP_ACCOUNT_ID, FINAL_ICD_PX_ID]
    optional: [PROC_DATE]
    times: [PROC_DATE]
    dated_by: PROC_DATE
  HSP_ACCT_CPT_CODES:
    drives: [procedures]
    columns: [HSP_ACCOUNT_ID, CPT_CODE]
    optional: [CPT_CODE_DATE]
    times: [CPT_CODE_DATE]
    dated_by: CPT_CODE_DATE
  CL_ICD_PX:
    key: [ICD_PX_ID]
    columns: [ICD_PX_ID]
    optional: [REF_BILL_CODE]

  ORDER_RESULTS:
    drives: [results]
    columns: [ORDER_PROC_ID, LINE, COMPONENT_ID, ORD_VALUE]
    optional: [ORD_DATE_REAL, ORD_NUM_VALUE, REFERENCE_UNIT, REFERENCE_LOW, REFERENCE_HIGH,
               REF_NORMAL_VALS, RESULT_STATUS_C, RESULT_STATUS_C_NAME, RESULT_DATE,
               COMPONENT_COMMENT, COMPON_LNC_ID]
    times: [RESULT_DATE]
    numbers: [ORD_DATE_REAL, ORD_VALUE, ORD_NUM_VALUE, REFERENCE_LOW, REFERENCE_HIGH,
              REF_NORMAL_VALS]
    dated_by: RESULT_DATE
  ORDER_PROC:
    key: [ORDER_PROC_ID]
    columns: [ORDER_PROC_ID, PAT_ENC_CSN_ID]
    optional: [PAT_ID, ORDER_TIME]
    times: [ORDER_TIME]
  ORDER_PROC_2:
    key: [ORDER_PROC_ID]
    columns: [ORDER_PROC_ID, SPECIMN_TAKEN_TIME]
    times: [SPECIMN_TAKEN_TIME]
  ORDER_RES_COMMENT:
    columns: [ORDER_ID, CONTACT_DATE_REAL, LINE, LINE_COMMENT, RESULTS_CMT]
    numbers: [CONTACT_DATE_REAL]
  CLARITY_COMPONENT: {key: [COMPONENT_ID], columns: [COMPONENT_ID, NAME]}
  LNC_DB_MAIN: {key: [RECORD_ID], columns: [RECORD_ID, LNC_CODE]}

  IP_FLWSHT_MEAS:
    drives: [results]
    columns: [FSD_ID, LINE, FLO_MEAS_ID, RECORDED_TIME]
    optional: [MEAS_VALUE, MEAS_COMMENT]
    times: [RECORDED_TIME]
    numbers: [MEAS_VALUE]
    dated_by: RECORDED_TIME
  V_EHI_FLO_MEAS_VALUE:
    key: [FSD_ID, LINE]
    columns: [FSD_ID, LINE, MEAS_VALUE_EXTERNAL]
    numbers: [MEAS_VALUE_EXTERNAL]
  IP_FLWSHT_REC:
    key: [FSD_ID]
    columns: [FSD_ID, INPATIENT_DATA_ID]
    optional: [PAT_ID]
  IP_FLO_GP_DATA:
    key: [FLO_MEAS_ID]
    columns: [FLO_MEAS_ID]
    optional: [FLO_MEAS_NAME, UNITS, VAL_TYPE_C, VAL_TYPE_C_NAME]

  ORDER_MED:
    drives: [medications]
    key: [ORDER_MED_ID]
    columns: [ORDER_MED_ID, PAT_ENC_CSN_ID, MEDICATION_ID, ORDER_START_TIME]
    optional: [PAT_ID, ORDER_END_TIME, HV_DISCRETE_DOSE, HV_DOSE_UNIT_C, HV_DOSE_UNIT_C_NAME,
               MED_ROUTE_C, MED_ROUTE_C_NAME, ORDER_STATUS_C, ORDER_STATUS_C_NAME]
    times: [ORDER_START_TIME, ORDER_END_TIME]
    numbers: [HV_DISCRETE_DOSE]
  MAR_ADMIN_INFO:
    drives: [medications]
    columns: [ORDER_MED_ID, LINE, TAKEN_TIME, "MAR_ACTION_C|MAR_ACTION_C_NAME"]
    optional: [SIG, DOSE_UNIT_C, DOSE_UNIT_C_NAME]
    times: [TAKEN_TIME]
    numbers: [SIG]
    dated_by: TAKEN_TIME
  CLARITY_MEDICATION: {key: [MEDICATION_ID], columns: [MEDICATION_ID, NAME]}
  RXNORM_CODES:
    columns: [MEDICATION_ID, LINE, RXNORM_CODE]
    optional: [RXNORM_TERM_TYPE_C, RXNORM_TERM_TYPE_C_NAME]

  HNO_INFO:
    free_text: true
    drives: [notes]
    columns: [NOTE_ID, PAT_ENC_CSN_ID]
    optional: [PAT_ID, DELETE_INSTANT_DTTM]
  NOTE_ENC_INFO:
    free_text: true
    key: [CONTACT_SERIAL_NUM]
    columns: [CONTACT_SERIAL_NUM, NOTE_ID, ENTRY_INSTANT_DTTM]
    times: [ENTRY_INSTANT_DTTM]
  HNO_NOTE_TEXT:
    free_text: true
    columns: [NOTE_CSN_ID, LINE, NOTE_TEXT]

  ZC_SEX: {key: [RCPT_MEM_SEX_C], columns: [RCPT_MEM_SEX_C, NAME]}
  ZC_PATIENT_RACE: {key: [PATIENT_RACE_C], columns: [PATIENT_RACE_C, NAME]}
  ZC_ETHNIC_GROUP: {key: [ETHNIC_GROUP_C], columns: [ETHNIC_GROUP_C, NAME]}
  ZC_PAT_CLASS: {key: [ADT_PAT_CLASS_C], columns: [ADT_PAT_CLASS_C, NAME]}
  ZC_DISCH_DISP: {key: [DISCH_DISP_C], columns: [DISCH_DISP_C, NAME]}
  ZC_HOSP_ADMSN_TYPE: {key: [HOSP_ADMSN_TYPE_C], columns: [HOSP_ADMSN_TYPE_C, NAME]}
  ZC_CONF_STAT: {key: [ADMIT_CONF_STAT_C], columns: [ADMIT_CONF_STAT_C, NAME]}
  ZC_APPT_STATUS: {key: [APPT_STATUS_C], columns: [APPT_STATUS_C, NAME]}
  ZC_PROBLEM_STATUS: {key: [PROBLEM_STATUS_C], columns: [PROBLEM_STATUS_C, NAME]}
  ZC_RESULT_STATUS: {key: [RESULT_STATUS_C], columns: [RESULT_STATUS_C, NAME]}
  ZC_ORDER_STATUS: {key: [ORDER_STATUS_C], columns: [ORDER_STATUS_C, NAME]}
  ZC_MAR_RSLT: {key: [RESULT_C], columns: [RESULT_C, NAME]}
  ZC_VAL_TYPE: {key: [VAL_TYPE_C], columns: [VAL_TYPE_C, NAME]}
  ZC_RXNORM_TERM_TYPE: {key: [RXNORM_TERM_TYPE_C], columns: [RXNORM_TERM_TYPE_C, NAME]}
  ZC_MED_UNIT: {key: [DISP_QTYUNIT_C], columns: [DISP_QTYUNIT_C, NAME]}
  ZC_ADMIN_ROUTE: {key: [MED_ROUTE_C], columns: [MED_ROUTE_C, NAME]}

options:
  sex:
    about: Whether the sex assigned at birth, where PATIENT_4 has it, replaces PATIENT's.
    default: registered
    choices: [registered, birth]
  stay_starts:
    about: Whether a stay includes its emergency phase, or starts with inpatient status.
    default: arrival
    choices: [arrival, inpatient]
  account_contact:
    about: Which contact gets the rows of an account that spans several. Inpatient ones go first.
    default: latest
    choices: [latest, earliest]
  icd10:
    about: The edition of ICD-10 that the diagnosis dictionary holds.
    default: ICD10CM
    choices: [ICD10CM, ICD10]
  ounce_rows: {about: "The FLO_MEAS_IDs of weights, with commas between.", default: none}
  inch_rows: {about: "The FLO_MEAS_IDs of heights, with commas between.", default: none}
  fahrenheit_rows: {about: "The FLO_MEAS_IDs of temperatures, with commas between.", default: none}
  contact_weight_unit: {about: The unit of PAT_ENC.WEIGHT., default: oz}
  rxnorm_term_types:
    about: The RxNorm term types that name a whole drug, as labels or numbers with commas between.
    default: Semantic Clinical Drug, Semantic Branded Drug, SCD, SBD
  note_times:
    about: The clock of NOTE_ENC_INFO.ENTRY_INSTANT_DTTM.
    default: local
    choices: [local, utc]

# A status with no label arrives as a word and its number, because each table numbers its own.
categories:
  class:
    outpatient: [hospital outpatient surgery, specimen]
  disposition:
    home: [home-health care svc]
    facility: [intermediate care facility, psychiatric hospital]
  planned:
    "no": [trauma, trauma center, newborn]
    unknown: [information not available]
  status:
    valid: [result 3, result 4, appointment 2, final result, arrived, resolved, sent, dispensed,
            verified, discontinued, given, new bag]
    preliminary: [result 2, result 5, preliminary result]
    planned: [appointment 1]
    cancelled: [appointment 3, dose 4, canceled entry]
    not_done: [dose 2, dose 8, missed, stopped, held, refused, no show, left without seen]
