# A database that stores local time, at a site that takes the other choice of each option.
settings:
  source: cerner
  database_time: local
  options: {stay_starts: inpatient, combine_with_encounter: merges_person, dose_field: VOLUMEDOSE}
shared:
  CODE_VALUE:
    - {CODE_VALUE: 1, DISPLAY: Female, CDF_MEANING: FEMALE}
    - {CODE_VALUE: 2, DISPLAY: Inpatient, CDF_MEANING: INPATIENT}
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
      PERSON: [{PERSON_ID: 2, BIRTH_DT_TM: 1950-03-04 00:00:00, SEX_CD: 1}]
      PERSON_COMBINE: [{FROM_PERSON_ID: 2, TO_PERSON_ID: 1, ENCNTR_ID: 1}]
    not_written: [merged_record]
  the dose can be another field:
    rows:
      ORDERS: [{ORDER_ID: 1, PERSON_ID: 1, ENCNTR_ID: 0, CATALOG_CD: 7, ORIG_ORDER_DT_TM: 2022-03-02 15:00:00, TEMPLATE_ORDER_FLAG: 0}]
      ORDER_DETAIL:
        - {ORDER_ID: 1, ACTION_SEQUENCE: 1, DETAIL_SEQUENCE: 1, OE_FIELD_MEANING: STRENGTHDOSE, OE_FIELD_DISPLAY_VALUE: 650}
        - {ORDER_ID: 1, ACTION_SEQUENCE: 1, DETAIL_SEQUENCE: 2, OE_FIELD_MEANING: VOLUMEDOSE, OE_FIELD_DISPLAY_VALUE: 2}
    written: {events: [{dose: 2}]}
