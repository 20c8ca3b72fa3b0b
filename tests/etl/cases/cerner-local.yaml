# A database that stores local time, at a site that takes the other choice of each option.
settings:
  source: cerner
  database_time: local
  mappings: [map.csv]
  options:
    {stay_starts: inpatient, combine_with_encounter: merges_person, dose_field: VOLUMEDOSE,
     drug_catalog_type: Drugs, null_id: "-1", comment_entity: CLINICAL_EVENT, comment_key: EVENT_ID,
     dose_classes: "MED, infusion", immunization_classes: "22", note_classes: Letter,
     grouping_classes: Panel, date_classes: Day}
site_files:
  map.csv: |
    kind,code,vocabulary,concept_code
    results,100,LOINC,2345-7
shared:
  CODE_VALUE:
    - {CODE_VALUE: 1, DISPLAY: Female, CDF_MEANING: FEMALE}
    - {CODE_VALUE: 2, DISPLAY: Inpatient, CDF_MEANING: INPATIENT}
    - {CODE_VALUE: 3, DISPLAY: Drugs}
    - {CODE_VALUE: 20, DISPLAY: NUM, CDF_MEANING: NUM}
  PERSON: [{PERSON_ID: 1, BIRTH_DT_TM: 1950-03-04 00:00:00, SEX_CD: 1}]

cases:
  times stay as they are, and a stay can start with inpatient status:
    rows:
      ENCOUNTER:
        - {ENCNTR_ID: 1, PERSON_ID: 1, ENCNTR_TYPE_CLASS_CD: 2, REG_DT_TM: 2022-03-01 22:00:00,
           INPATIENT_ADMIT_DT_TM: 2022-03-02 03:00:00, DISCH_DT_TM: 2022-03-05 18:00:00}
    written: {visits: [{class: inpatient, start: 2022-03-02 03:00:00, end: 2022-03-05 18:00:00}]}
  a combine that names an encounter can merge the persons:
    rows:
      PERSON: [{PERSON_ID: 2, BIRTH_DT_TM: 1950-03-04 00:00:00, SEX_CD: 1, ACTIVE_IND: 0}]
      PERSON_COMBINE: [{FROM_PERSON_ID: 2, TO_PERSON_ID: 1, ENCNTR_ID: 1}]
    not_written: [merged_record]
  a drug order can have another type, and its dose another field:
    rows:
      ORDERS: [{ORDER_ID: 1, PERSON_ID: 1, ENCNTR_ID: -1, CATALOG_CD: 7, CATALOG_TYPE_CD: 3,
                ORIG_ORDER_DT_TM: 2022-03-02 15:00:00, TEMPLATE_ORDER_FLAG: 0}]
      ORDER_DETAIL:
        - {ORDER_ID: 1, ACTION_SEQUENCE: 1, DETAIL_SEQUENCE: 1, OE_FIELD_MEANING: STRENGTHDOSE, OE_FIELD_DISPLAY_VALUE: 650}
        - {ORDER_ID: 1, ACTION_SEQUENCE: 1, DETAIL_SEQUENCE: 2, OE_FIELD_MEANING: VOLUMEDOSE, OE_FIELD_DISPLAY_VALUE: 2}
    written: {events: [{dose: 2}]}
  another number can stand for none, and then 0 is an id like any other:
    rows:
      PERSON: [{PERSON_ID: 0, BIRTH_DT_TM: 1970-01-02 00:00:00, SEX_CD: 1, RACE_CD: 0}]
      CODE_VALUE: [{CODE_VALUE: 0, DISPLAY: Asian}]
      ENCOUNTER: [{ENCNTR_ID: 0, PERSON_ID: 0, ENCNTR_TYPE_CLASS_CD: 2, REG_DT_TM: 2022-04-01 08:00:00}]
      DIAGNOSIS: [{PERSON_ID: 1, ENCNTR_ID: 1, NOMENCLATURE_ID: -1}]
      CLINICAL_EVENT:
        - &event {EVENT_ID: 1, PERSON_ID: -1, ENCNTR_ID: 0, EVENT_CD: 100, EVENT_CLASS_CD: 20,
                  EVENT_END_DT_TM: 2022-04-02 12:00:00, RESULT_VAL: "5", RESULT_UNITS_CD: -1,
                  RESULT_STATUS_CD: -1, VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}
    written:
      persons: [{race: asian}]
      events: [{birth_date: 1970-01-02, visit_start: 2022-04-01 08:00:00}]
    not_written: [no_code]
  a comment can hang on its event, under another name:
    rows:
      CLINICAL_EVENT: [{<<: *event, EVENT_ID: 2}]
      CE_EVENT_NOTE: [{EVENT_ID: 2, CE_EVENT_NOTE_ID: 9, VALID_UNTIL_DT_TM: 2100-12-31 00:00:00}]
      LONG_BLOB:
        - {PARENT_ENTITY_NAME: CLINICAL_EVENT, PARENT_ENTITY_ID: 2, LONG_BLOB: Result reported in mmol/L}
        - {PARENT_ENTITY_NAME: CLINICAL_EVENT, PARENT_ENTITY_ID: 9, LONG_BLOB: Result reported in mg/dL}
        - {PARENT_ENTITY_NAME: CE_EVENT_NOTE, PARENT_ENTITY_ID: 2, LONG_BLOB: Result reported in mg/dL}
    written: {events: [{value: 90.091, unit: mg/dL}]}
  the site names its event classes, by meaning or by number:
    rows:
      CODE_VALUE:
        - {CODE_VALUE: 21, DISPLAY: Infusion}
        - {CODE_VALUE: 22, DISPLAY: Vaccine}
        - {CODE_VALUE: 23, DISPLAY: Letter}
        - {CODE_VALUE: 24, DISPLAY: Panel}
        - {CODE_VALUE: 25, DISPLAY: Day}
        - {CODE_VALUE: 26, DISPLAY: Group, CDF_MEANING: GRP}
      CLINICAL_EVENT:
        - {<<: *event, EVENT_ID: 21, EVENT_CLASS_CD: 21}
        - {<<: *event, EVENT_ID: 22, EVENT_CLASS_CD: 22}
        - {<<: *event, EVENT_ID: 23, EVENT_CLASS_CD: 23}
        - {<<: *event, EVENT_ID: 24, EVENT_CLASS_CD: 24}
        - {<<: *event, EVENT_ID: 25, EVENT_CLASS_CD: 25}
        - {<<: *event, EVENT_ID: 26, EVENT_CLASS_CD: 26}
    written: {events: [{type: administration}, {type: immunization}, {kind: results}]}
    not_written: [notes_off, grouping_row, date_result]
