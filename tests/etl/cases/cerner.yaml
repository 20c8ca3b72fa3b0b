# A database that stores UTC. The site is in Chicago.
settings:
  source: cerner
  database_time: utc
  notes: true
  mappings: [map.csv]
  postcodes: postcodes.csv
site_files:
  map.csv: |
    kind,code,vocabulary,concept_code
    results,100,LOINC,2345-7
    medications,MUL.ORD!d00049,RxNorm,313782
  postcodes.csv: |
    postcode,residence
    00011,urban
    00021,rural
shared:
  CODE_VALUE:
    - {CODE_VALUE: 0, DISPLAY: None}
    - {CODE_VALUE: 1, DISPLAY: Frau, CDF_MEANING: FEMALE}
    - {CODE_VALUE: 2, DISPLAY: Inpatient, CDF_MEANING: INPATIENT}
    - {CODE_VALUE: 3, DISPLAY: Inpatient Rehab}
    - {CODE_VALUE: 4, DISPLAY: Outpatient, CDF_MEANING: OUTPATIENT}
    - {CODE_VALUE: 5, DISPLAY: Cancelled, CDF_MEANING: CANCELLED}
    - {CODE_VALUE: 6, DISPLAY: Home, CDF_MEANING: HOME}
    - {CODE_VALUE: 7, DISPLAY: Business, CDF_MEANING: BUSINESS}
    - {CODE_VALUE: 10, DISPLAY: Auth (Verified), CDF_MEANING: AUTH}
    - {CODE_VALUE: 11, DISPLAY: Modified, CDF_MEANING: MODIFIED}
    - {CODE_VALUE: 12, DISPLAY: Modified, CDF_MEANING: ALTERED}
    - {CODE_VALUE: 13, DISPLAY: In Error, CDF_MEANING: IN ERROR}
    - {CODE_VALUE: 14, DISPLAY: In Error, CDF_MEANING: INERROR}
    - {CODE_VALUE: 15, DISPLAY: Active, CDF_MEANING: ACTIVE}
    - {CODE_VALUE: 16, DISPLAY: Deleted, CDF_MEANING: DELETED}
    - {CODE_VALUE: 17, DISPLAY: Not Done, CDF_MEANING: NOT DONE}
    - {CODE_VALUE: 18, DISPLAY: Possible, CDF_MEANING: POSSIBLE}
    - {CODE_VALUE: 20, DISPLAY: NUM, CDF_MEANING: NUM}
    - {CODE_VALUE: 21, DISPLAY: GRP, CDF_MEANING: GRP}
    - {CODE_VALUE: 22, DISPLAY: MED, CDF_MEANING: MED}
    - {CODE_VALUE: 23, DISPLAY: DOC, CDF_MEANING: DOC}
    - {CODE_VALUE: 24, DISPLAY: Date, CDF_MEANING: DATE}
    - {CODE_VALUE: 30, DISPLAY: mg/dL}
    - {CODE_VALUE: 31, DISPLAY: mg}
    - {CODE_VALUE: 40, DISPLAY: ICD-10-CM, CDF_MEANING: ICD10-CM}
    - {CODE_VALUE: 41, DISPLAY: SNOMED CT, CDF_MEANING: SNMCT}
    - {CODE_VALUE: 42, DISPLAY: ICD-9-CM, CDF_MEANING: ICD9}
    - {CODE_VALUE: 50, DISPLAY: Pharmacy, CDF_MEANING: PHARMACY}
    - {CODE_VALUE: 51, DISPLAY: Laboratory, CDF_MEANING: GENERAL LAB}
    - {CODE_VALUE: 60, DISPLAY: OCF compression, CDF_MEANING: OCFCOMP}
    - {CODE_VALUE: 61, DISPLAY: No compression, CDF_MEANING: NOCOMP}
  PERSON: [{PERSON_ID: 1, ABS_BIRTH_DT_TM: 1950-03-04 00:00:00, SEX_CD: 1}]
  ENCOUNTER:
    - &stay {ENCNTR_ID: 1, PERSON_ID: 1, ENCNTR_TYPE_CD: 2, REG_DT_TM: 2022-03-01 14:00:00,
             DISCH_DT_TM: 2022-03-05 18:00:00}
  NOMENCLATURE: [{NOMENCLATURE_ID: 1, SOURCE_IDENTIFIER: I10, SOURCE_VOCABULARY_CD: 40}]
  ORDERS:
    - &order {ORDER_ID: 1, PERSON_ID: 1, ENCNTR_ID: 1, CATALOG_CD: 100, CATALOG_TYPE_CD: 50,
              CKI: MUL.ORD!d00049, ORIG_ORDER_DT_TM: 2022-03-02 15:00:00, TEMPLATE_ORDER_FLAG: 0}
  CLINICAL_EVENT:
    - &event {EVENT_ID: 1, PERSON_ID: 1, ENCNTR_ID: 1, EVENT_CD: 100, EVENT_CLASS_CD: 20,
              EVENT_END_DT_TM: 2022-03-02 12:00:00, RESULT_VAL: "100", RESULT_UNITS_CD: 30,
              RESULT_STATUS_CD: 10, VIEW_LEVEL: 1, VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}

cases:
  a birth date is as entered, and codes are read by their meaning:
    rows:
      PERSON:
        - {PERSON_ID: 2, BIRTH_DT_TM: 1960-01-01 23:00:00, ABS_BIRTH_DT_TM: 1960-01-02 00:00:00,
           SEX_CD: 1, RACE_CD: 0, DECEASED_DT_TM: 2100-12-31 00:00:00}
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: 2, PERSON_ID: 2}]
    written: {persons: [{birth_date: 1960-01-02, sex: female, race: null, death: null}]}
  a birth date that is only in UTC is moved back:
    rows:
      PERSON: [{PERSON_ID: 3, BIRTH_DT_TM: 1960-01-03 02:00:00, SEX_CD: 1}]
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: 3, PERSON_ID: 3}]
    written: {persons: [{birth_date: 1960-01-02}]}
  a birth date can be known to the month or the year:
    rows:
      PERSON:
        - {PERSON_ID: 4, ABS_BIRTH_DT_TM: 1960-07-15 00:00:00, BIRTH_PREC_FLAG: 2, SEX_CD: 1}
        - {PERSON_ID: 5, ABS_BIRTH_DT_TM: 1961-07-15 00:00:00, BIRTH_PREC_FLAG: 3, SEX_CD: 1}
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: 4, PERSON_ID: 4}, {<<: *stay, ENCNTR_ID: 5, PERSON_ID: 5}]
    written: {persons: [{birth_date: 1960-07-01}, {birth_date: 1961-01-01}]}
  staff are not patients, and an inactive person is deleted:
    rows:
      PERSON:
        - {PERSON_ID: 6, ABS_BIRTH_DT_TM: 1970-01-01 00:00:00, SEX_CD: 1}
        - {PERSON_ID: 7, ABS_BIRTH_DT_TM: 1970-01-01 00:00:00, SEX_CD: 1, ACTIVE_IND: 0}
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: 7, PERSON_ID: 7}]
    not_written: [not_a_patient, in_error, patient_skipped]
  the postcode is that of the person's active home:
    rows:
      PERSON: [{PERSON_ID: 8, ABS_BIRTH_DT_TM: 1970-01-01 00:00:00, SEX_CD: 1}]
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: 8, PERSON_ID: 8}]
      ADDRESS:
        - {ADDRESS_ID: 1, PARENT_ENTITY_NAME: PERSON, PARENT_ENTITY_ID: 8, ADDRESS_TYPE_CD: 6, ZIPCODE: "00021"}
        - {ADDRESS_ID: 2, PARENT_ENTITY_NAME: PERSON, PARENT_ENTITY_ID: 8, ADDRESS_TYPE_CD: 7, ZIPCODE: "00011"}
        - {ADDRESS_ID: 3, PARENT_ENTITY_NAME: ORGANIZATION, PARENT_ENTITY_ID: 8, ZIPCODE: "00011"}
        - {ADDRESS_ID: 4, PARENT_ENTITY_NAME: PERSON, PARENT_ENTITY_ID: 8, ZIPCODE: "00011", ACTIVE_IND: 0}
    written: {persons: [{residence: rural}]}
  merged persons are followed through a chain:
    rows:
      PERSON:
        - {PERSON_ID: 10, ABS_BIRTH_DT_TM: 1950-04-03 00:00:00, SEX_CD: 1, ACTIVE_IND: 0}
        - {PERSON_ID: 11, ABS_BIRTH_DT_TM: 1950-03-04 00:00:00, SEX_CD: 1, ACTIVE_IND: 0}
      PERSON_COMBINE:
        - {FROM_PERSON_ID: 10, TO_PERSON_ID: 11, ENCNTR_ID: 0}
        - {FROM_PERSON_ID: 11, TO_PERSON_ID: 1, ENCNTR_ID: 0}
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: 10, PERSON_ID: 10}]
    written: {persons: [], visits: [{birth_date: 1950-03-04}]}
    not_written: [merged_record, merged_record]
  moving one encounter merges nobody, and nor does a combine that was undone:
    rows:
      PERSON: [{PERSON_ID: 12, ABS_BIRTH_DT_TM: 1980-01-01 00:00:00, SEX_CD: 1}]
      PERSON_COMBINE:
        - {FROM_PERSON_ID: 12, TO_PERSON_ID: 1, ENCNTR_ID: 1}
        - {FROM_PERSON_ID: 12, TO_PERSON_ID: 1, ENCNTR_ID: 0, ACTIVE_IND: 0}
    written: {persons: [{birth_date: 1980-01-01}]}
    not_written: [encounter_moved, in_error]
  a merged encounter's diagnosis moves to the survivor:
    rows:
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: 13, REG_DT_TM: 2022-02-27 14:00:00, ACTIVE_IND: 0}]
      ENCNTR_COMBINE: [{FROM_ENCNTR_ID: 13, TO_ENCNTR_ID: 1}]
      DIAGNOSIS: [{PERSON_ID: 1, ENCNTR_ID: 13, NOMENCLATURE_ID: 1}]
    written: {visits: [], events: [{time: 2022-03-01 08:00:00}]}
    not_written: [merged_record]

  times move from UTC, in summer and in winter:
    rows:
      ENCOUNTER:
        - {<<: *stay, ENCNTR_ID: 20, ARRIVE_DT_TM: 2022-11-05 03:00:00, REG_DT_TM: 2022-11-05 03:20:00,
           DISCH_DT_TM: 2022-11-08 03:00:00, DISCH_DISPOSITION_CD: 6}
    written: {visits: [{start: 2022-11-04 22:00:00, end: 2022-11-07 21:00:00, disposition: home}]}
  ids written as doubles still join:
    rows:
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: "8.63E2", PERSON_ID: "1.00", ENCNTR_TYPE_CD: "2.00"}]
      DIAGNOSIS: [{PERSON_ID: "1.0", ENCNTR_ID: "863.00", NOMENCLATURE_ID: "1.00"}]
    written: {visits: [{class: inpatient}], events: [{source_code: I10, time: 2022-03-01 08:00:00}]}
  cancelled, preregistered and deleted encounters are skipped:
    rows:
      ENCOUNTER:
        - {<<: *stay, ENCNTR_ID: 21, ENCNTR_STATUS_CD: 5}
        - {<<: *stay, ENCNTR_ID: 22, REG_DT_TM: "", ARRIVE_DT_TM: 2022-03-01 14:00:00}
        - {<<: *stay, ENCNTR_ID: 23, ACTIVE_IND: 0}
    not_written: [cancelled, planned, in_error]
  a discharge in 2100 is an open stay:
    rows: {ENCOUNTER: [{<<: *stay, ENCNTR_ID: 24, DISCH_DT_TM: 2100-12-31 00:00:00}]}
    written: {visits: [{end: null}]}
  an encounter that was ever inpatient is a stay:
    rows:
      ENCOUNTER: [{<<: *stay, ENCNTR_ID: 25, ENCNTR_TYPE_CD: 4}]
      ENCNTR_LOC_HIST: [{ENCNTR_ID: 25, ENCNTR_TYPE_CD: 2}, {ENCNTR_ID: 25, ENCNTR_TYPE_CD: 4}]
    written: {visits: [{class: inpatient}]}
  the type tells rehabilitation from its inpatient class:
    rows: {ENCOUNTER: [{<<: *stay, ENCNTR_ID: 26, ENCNTR_TYPE_CD: 3, ENCNTR_TYPE_CLASS_CD: 2}]}
    written: {visits: [{class: non_acute}]}

  the nomenclature mixes vocabularies:
    rows:
      NOMENCLATURE:
        - {NOMENCLATURE_ID: 2, SOURCE_IDENTIFIER: "44054006", SOURCE_VOCABULARY_CD: 41}
        - {NOMENCLATURE_ID: 3, SOURCE_IDENTIFIER: "428.0", SOURCE_VOCABULARY_CD: 42}
        - {NOMENCLATURE_ID: 4, SOURCE_IDENTIFIER: "45.76", SOURCE_VOCABULARY_CD: 42}
      DIAGNOSIS: [{PERSON_ID: 1, ENCNTR_ID: 1, NOMENCLATURE_ID: 2}, {PERSON_ID: 1, ENCNTR_ID: 1, NOMENCLATURE_ID: 3}]
      PROCEDURE: [{ENCNTR_ID: 1, NOMENCLATURE_ID: 4}]
    written:
      events:
        - {kind: diagnoses, vocabulary: SNOMED}
        - {kind: diagnoses, vocabulary: ICD9CM}
        - {kind: procedures, vocabulary: ICD9Proc}
  free-text, possible, deleted and unexplained diagnoses are not written:
    rows:
      DIAGNOSIS:
        - {PERSON_ID: 1, ENCNTR_ID: 1, NOMENCLATURE_ID: 0, DIAG_FTDESC: Feels unwell}
        - {PERSON_ID: 1, ENCNTR_ID: 1, NOMENCLATURE_ID: 1, CONFIRMATION_STATUS_CD: 18}
        - {PERSON_ID: 1, ENCNTR_ID: 1, NOMENCLATURE_ID: 1, ACTIVE_IND: 0}
        - {PERSON_ID: 1, ENCNTR_ID: 1, NOMENCLATURE_ID: 99}
    not_written: [no_code, unconfirmed, in_error, missing_lookup]

  only the current version of a result counts:
    rows:
      CLINICAL_EVENT:
        - {<<: *event, EVENT_ID: 30, RESULT_VAL: "190", VALID_UNTIL_DT_TM: 2022-03-02 13:00:00}
        - {<<: *event, EVENT_ID: 30, RESULT_VAL: "109", RESULT_STATUS_CD: 11, NORMAL_LOW: "70", NORMAL_HIGH: "105"}
        - {<<: *event, EVENT_ID: 31, RESULT_VAL: ">500", RESULT_STATUS_CD: 12}
    written:
      events:
        - {value: 109, operator: null, low: 70, high: 105, time: 2022-03-02 06:00:00}
        - {value: 500, operator: ">", low: null, high: null, time: 2022-03-02 06:00:00}
    not_written: [superseded]
  withdrawing a result does not bring back its earlier value:
    rows:
      CLINICAL_EVENT:
        - {<<: *event, EVENT_ID: 32, VALID_UNTIL_DT_TM: 2022-03-02 13:00:00}
        - {<<: *event, EVENT_ID: 32, RESULT_STATUS_CD: 13}
        - {<<: *event, EVENT_ID: 33, RESULT_STATUS_CD: 14}
    not_written: [superseded, in_error, in_error]
  a deleted record and an unverified result are skipped:
    rows:
      CLINICAL_EVENT:
        - {<<: *event, EVENT_ID: 34, RECORD_STATUS_CD: 16}
        - {<<: *event, EVENT_ID: 35, RECORD_STATUS_CD: 15, RESULT_STATUS_CD: 15}
    not_written: [in_error, preliminary]
  grouping rows and encoded dates are not results:
    rows:
      CLINICAL_EVENT:
        - {<<: *event, EVENT_ID: 36, VIEW_LEVEL: 0}
        - {<<: *event, EVENT_ID: 37, EVENT_CLASS_CD: 21}
        - {<<: *event, EVENT_ID: 38, EVENT_CLASS_CD: 24, RESULT_VAL: "0:2022030100000000:0.000000:0:0"}
    not_written: [grouping_row, grouping_row, date_result]
  a unit of 0 is none, and the current comment can give it:
    rows:
      CLINICAL_EVENT: [{<<: *event, EVENT_ID: 39, RESULT_VAL: "5", RESULT_UNITS_CD: 0}]
      CE_EVENT_NOTE:
        - {EVENT_ID: 39, CE_EVENT_NOTE_ID: 1, VALID_UNTIL_DT_TM: 2022-03-02 13:00:00}
        - {EVENT_ID: 39, CE_EVENT_NOTE_ID: 2, VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}
      LONG_BLOB:
        - {PARENT_ENTITY_NAME: CE_EVENT_NOTE, PARENT_ENTITY_ID: 1, LONG_BLOB: Result reported in mg/dLocf_blob}
        - {PARENT_ENTITY_NAME: CE_EVENT_NOTE, PARENT_ENTITY_ID: 2, LONG_BLOB: Result reported in mmol/Locf_blob}
    written: {events: [{value: 90.091, unit: mg/dL}]}
  an assay's LOINC code is used only if it has just one:
    rows:
      CONCEPT_IDENTIFIER_DTA:
        - {TASK_ASSAY_CD: 1, CONCEPT_CKI: LOINC!2345-7}
        - {TASK_ASSAY_CD: 2, CONCEPT_CKI: LOINC!2345-7}
        - {TASK_ASSAY_CD: 2, CONCEPT_CKI: LOINC!2350-7}
      CLINICAL_EVENT:
        - {<<: *event, EVENT_ID: 40, EVENT_CD: 101, TASK_ASSAY_CD: 1}
        - {<<: *event, EVENT_ID: 41, EVENT_CD: 102, TASK_ASSAY_CD: 2}
    written: {events: [{source_code: "101", concept_id: 3004501}, {source_code: "102", concept_id: 0}]}

  a template order counts once, with its latest dose:
    rows:
      ORDERS:
        - {<<: *order, ORDER_ID: 50, TEMPLATE_ORDER_FLAG: 1}
        - {<<: *order, ORDER_ID: 51, TEMPLATE_ORDER_FLAG: 2}
        - {<<: *order, ORDER_ID: 52, TEMPLATE_ORDER_FLAG: 4}
      ORDER_DETAIL:
        - {ORDER_ID: 50, ACTION_SEQUENCE: 2, DETAIL_SEQUENCE: 1, OE_FIELD_MEANING: STRENGTHDOSE, OE_FIELD_DISPLAY_VALUE: 325}
        - {ORDER_ID: 50, ACTION_SEQUENCE: 10, DETAIL_SEQUENCE: 1, OE_FIELD_MEANING: STRENGTHDOSE, OE_FIELD_DISPLAY_VALUE: 650}
    written: {events: [{code: "313782", type: prescription, dose: 650}]}
    not_written: [order_instance, order_instance]
  a Multum code is not read as RxNorm, and a laboratory order is no drug:
    rows:
      ORDERS:
        - {<<: *order, ORDER_ID: 53, CATALOG_CD: 161, CKI: MUL.ORD!d00161}
        - {<<: *order, ORDER_ID: 54, CATALOG_TYPE_CD: 51}
    written: {events: [{source_code: "161", concept_id: 0}]}
    not_written: [not_a_drug]
  a dose is its order's drug, in the current amount:
    rows:
      CLINICAL_EVENT:
        - {<<: *event, EVENT_ID: 55, EVENT_CLASS_CD: 22, ORDER_ID: 1}
        - {<<: *event, EVENT_ID: 56, EVENT_CLASS_CD: 22, ORDER_ID: 1, RESULT_STATUS_CD: 17}
      CE_MED_RESULT:
        - {EVENT_ID: 55, ADMIN_DOSAGE: 6500, DOSAGE_UNIT_CD: 31, VALID_UNTIL_DT_TM: 2022-03-02 13:00:00}
        - {EVENT_ID: 55, ADMIN_DOSAGE: 650, DOSAGE_UNIT_CD: 31, VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}
    written: {events: [{code: "313782", type: administration, dose: 650}]}
    not_written: [not_done]

  a plain note is its current parts in order:
    rows:
      CLINICAL_EVENT: [{<<: *event, EVENT_ID: 60, EVENT_CLASS_CD: 23, VIEW_LEVEL: 0}]
      CE_BLOB:
        - {EVENT_ID: 60, BLOB_SEQ_NUM: 1, BLOB_CONTENTS: Draft, COMPRESSION_CD: 61, VALID_UNTIL_DT_TM: 2022-03-02 13:00:00}
        - {EVENT_ID: 60, BLOB_SEQ_NUM: 10, BLOB_CONTENTS: proving.ocf_blob, COMPRESSION_CD: 61, VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}
        - {EVENT_ID: 60, BLOB_SEQ_NUM: 2, BLOB_CONTENTS: Im, COMPRESSION_CD: 61, VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}
    written: {events: [{kind: notes, value_text: Improving.}]}
  a compressed note is not read:
    rows:
      CLINICAL_EVENT: [{<<: *event, EVENT_ID: 61, EVENT_CLASS_CD: 23}, {<<: *event, EVENT_ID: 62, EVENT_CLASS_CD: 23}]
      CE_BLOB:
        - {EVENT_ID: 61, BLOB_SEQ_NUM: 1, BLOB_CONTENTS: 3D970E47, COMPRESSION_CD: 60, VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}
        - {EVENT_ID: 62, BLOB_SEQ_NUM: 1, BLOB_CONTENTS: "=xGf1ocf_blob", VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}
    not_written: [no_text, no_text]
