# Ids and codes are doubles. docs/cerner.md says what is unconfirmed.
about: Cerner (Oracle Health) Millennium tables.
database: oracle
ask_database_time: true
tables:
  CODE_VALUE:
    required: true
    key: [CODE_VALUE]
    columns: [CODE_VALUE, DISPLAY, CDF_MEANING]
    whole_numbers: [CODE_VALUE]

  PERSON:
    required: true
    drives: [patients]
    columns: [PERSON_ID, "BIRTH_DT_TM|ABS_BIRTH_DT_TM", SEX_CD]
    optional: [BIRTH_PREC_FLAG, RACE_CD, ETHNIC_GRP_CD, DECEASED_DT_TM, ACTIVE_IND]
    times: [BIRTH_DT_TM, ABS_BIRTH_DT_TM, DECEASED_DT_TM]
    whole_numbers: [PERSON_ID, SEX_CD, BIRTH_PREC_FLAG, RACE_CD, ETHNIC_GRP_CD, ACTIVE_IND]
  ADDRESS:
    columns: [ADDRESS_ID, PARENT_ENTITY_NAME, PARENT_ENTITY_ID]
    optional: [ZIPCODE, ADDRESS_TYPE_CD, ACTIVE_IND]
    postcode_columns: [ZIPCODE]
    whole_numbers: [ADDRESS_ID, PARENT_ENTITY_ID, ADDRESS_TYPE_CD, ACTIVE_IND]
  PERSON_COMBINE:
    drives: [merges]
    columns: [FROM_PERSON_ID, TO_PERSON_ID, ENCNTR_ID]
    optional: [ACTIVE_IND]
    whole_numbers: [FROM_PERSON_ID, TO_PERSON_ID, ENCNTR_ID, ACTIVE_IND]

  ENCOUNTER:  # Not limited by date: it tells patients from staff, and whose a procedure is.
    required: true
    drives: [visits]
    columns: [ENCNTR_ID, PERSON_ID, "ENCNTR_TYPE_CD|ENCNTR_TYPE_CLASS_CD", REG_DT_TM, DISCH_DT_TM]
    optional: [ENCNTR_STATUS_CD, ARRIVE_DT_TM, INPATIENT_ADMIT_DT_TM, DISCH_DISPOSITION_CD,
               ADMIT_TYPE_CD, ACTIVE_IND]
    times: [REG_DT_TM, DISCH_DT_TM, ARRIVE_DT_TM, INPATIENT_ADMIT_DT_TM]
    whole_numbers: [ENCNTR_ID, PERSON_ID, ENCNTR_TYPE_CD, ENCNTR_TYPE_CLASS_CD, ENCNTR_STATUS_CD,
                    DISCH_DISPOSITION_CD, ADMIT_TYPE_CD, ACTIVE_IND]
  ENCNTR_LOC_HIST:
    columns: [ENCNTR_ID, ENCNTR_TYPE_CD]
    optional: [ACTIVE_IND]
    whole_numbers: [ENCNTR_ID, ENCNTR_TYPE_CD, ACTIVE_IND]
  ENCNTR_COMBINE:
    drives: [merges]
    columns: [FROM_ENCNTR_ID, TO_ENCNTR_ID]
    optional: [ACTIVE_IND]
    whole_numbers: [FROM_ENCNTR_ID, TO_ENCNTR_ID, ACTIVE_IND]

  DIAGNOSIS:
    drives: [diagnoses]
    columns: [PERSON_ID, ENCNTR_ID, NOMENCLATURE_ID]
    optional: [DIAG_DT_TM, CONFIRMATION_STATUS_CD, ACTIVE_IND]
    times: [DIAG_DT_TM]
    whole_numbers: [PERSON_ID, ENCNTR_ID, NOMENCLATURE_ID, CONFIRMATION_STATUS_CD, ACTIVE_IND]
  PROCEDURE:
    drives: [procedures]
    columns: [ENCNTR_ID, NOMENCLATURE_ID]
    optional: [PROCEDURE_ID, PROC_DT_TM, ACTIVE_IND]
    times: [PROC_DT_TM]
    whole_numbers: [PROCEDURE_ID, ENCNTR_ID, NOMENCLATURE_ID, ACTIVE_IND]
  NOMENCLATURE:
    key: [NOMENCLATURE_ID]
    columns: [NOMENCLATURE_ID, SOURCE_IDENTIFIER, SOURCE_VOCABULARY_CD]
    optional: [SOURCE_STRING]
    whole_numbers: [NOMENCLATURE_ID, SOURCE_VOCABULARY_CD]

  CLINICAL_EVENT:
    drives: [results, medications, notes]
    columns: [EVENT_ID, PERSON_ID, ENCNTR_ID, EVENT_CD, EVENT_CLASS_CD, EVENT_END_DT_TM, RESULT_VAL,
              RESULT_STATUS_CD, VALID_UNTIL_DT_TM]
    optional: [ORDER_ID, TASK_ASSAY_CD, RESULT_UNITS_CD, NORMAL_LOW, NORMAL_HIGH, RECORD_STATUS_CD,
               VIEW_LEVEL]
    times: [EVENT_END_DT_TM, VALID_UNTIL_DT_TM]
    numbers: [RESULT_VAL, NORMAL_LOW, NORMAL_HIGH]
    whole_numbers: [EVENT_ID, PERSON_ID, ENCNTR_ID, EVENT_CD, EVENT_CLASS_CD, RESULT_STATUS_CD,
                    ORDER_ID, TASK_ASSAY_CD, RESULT_UNITS_CD, RECORD_STATUS_CD, VIEW_LEVEL]
    dated_by: EVENT_END_DT_TM
  CONCEPT_IDENTIFIER_DTA:
    columns: [TASK_ASSAY_CD, CONCEPT_CKI]
    optional: [ACTIVE_IND]
    whole_numbers: [TASK_ASSAY_CD, ACTIVE_IND]
  CE_EVENT_NOTE:
    columns: [EVENT_ID, CE_EVENT_NOTE_ID, VALID_UNTIL_DT_TM]
    times: [VALID_UNTIL_DT_TM]
    whole_numbers: [EVENT_ID, CE_EVENT_NOTE_ID]
  LONG_BLOB:
    advice: >-
      This table holds documents of every kind. Export only the rows whose PARENT_ENTITY_NAME is
      that of result comments, usually CE_EVENT_NOTE, as plain text.
    columns: [PARENT_ENTITY_NAME, PARENT_ENTITY_ID, LONG_BLOB]
    whole_numbers: [PARENT_ENTITY_ID]
  CE_BLOB:
    advice: Export BLOB_CONTENTS as plain text. Compressed and RTF notes are not read.
    free_text: true
    columns: [EVENT_ID, BLOB_SEQ_NUM, BLOB_CONTENTS, VALID_UNTIL_DT_TM]
    optional: [COMPRESSION_CD]
    times: [VALID_UNTIL_DT_TM]
    whole_numbers: [EVENT_ID, BLOB_SEQ_NUM, COMPRESSION_CD]

  ORDERS:
    advice: If you leave out CATALOG_TYPE_CD, export only drug orders.
    drives: [medications]
    key: [ORDER_ID]
    columns: [ORDER_ID, PERSON_ID, ENCNTR_ID, CATALOG_CD, ORIG_ORDER_DT_TM, TEMPLATE_ORDER_FLAG]
    optional: [CATALOG_TYPE_CD, ORDER_MNEMONIC, ORDER_STATUS_CD, PROJECTED_STOP_DT_TM, CKI,
               ACTIVE_IND]
    times: [ORIG_ORDER_DT_TM, PROJECTED_STOP_DT_TM]
    whole_numbers: [ORDER_ID, PERSON_ID, ENCNTR_ID, CATALOG_CD, TEMPLATE_ORDER_FLAG,
                    CATALOG_TYPE_CD, ORDER_STATUS_CD, ACTIVE_IND]
    dated_by: ORIG_ORDER_DT_TM
  ORDER_DETAIL:
    columns: [ORDER_ID, ACTION_SEQUENCE, DETAIL_SEQUENCE, OE_FIELD_MEANING, OE_FIELD_DISPLAY_VALUE]
    whole_numbers: [ORDER_ID, ACTION_SEQUENCE, DETAIL_SEQUENCE]
  CE_MED_RESULT:
    columns: [EVENT_ID, VALID_UNTIL_DT_TM]
    optional: [ADMIN_START_DT_TM, ADMIN_DOSAGE, DOSAGE_UNIT_CD, ADMIN_ROUTE_CD]
    times: [VALID_UNTIL_DT_TM, ADMIN_START_DT_TM]
    numbers: [ADMIN_DOSAGE]
    whole_numbers: [EVENT_ID, DOSAGE_UNIT_CD, ADMIN_ROUTE_CD]

options:
  stay_starts:
    about: Whether a stay includes its emergency phase, or starts with inpatient status.
    default: arrival
    choices: [arrival, inpatient]
  combine_with_encounter:
    about: What a PERSON_COMBINE row that names an encounter means.
    default: moves_encounter
    choices: [moves_encounter, merges_person]
  dose_field: {about: The OE_FIELD_MEANING of an order's dose., default: STRENGTHDOSE}
  dose_unit_field: {about: The OE_FIELD_MEANING of the dose's unit., default: STRENGTHDOSEUNIT}
  route_field: {about: The OE_FIELD_MEANING of an order's route., default: RXROUTE}
  drug_catalog_type: {about: The meaning of a drug order's CATALOG_TYPE_CD., default: PHARMACY}
  null_id:
    about: The number that stands for none in ids and codes, or `none` if no number does.
    default: "0"
  comment_entity:
    about: The PARENT_ENTITY_NAME of the rows of LONG_BLOB that hold result comments.
    default: CE_EVENT_NOTE
  comment_key:
    about: The column of CE_EVENT_NOTE that their PARENT_ENTITY_ID holds.
    default: CE_EVENT_NOTE_ID
    choices: [CE_EVENT_NOTE_ID, EVENT_ID]
  dose_classes:
    about: The EVENT_CLASS_CDs of doses, as meanings or numbers with commas between.
    default: MED
  immunization_classes: {about: "The classes of immunizations, likewise.", default: IMMUN}
  note_classes: {about: "The classes of events that hold a note's text, likewise.", default: DOC}
  grouping_classes:
    about: The classes of events that only group others, likewise.
    default: GRP, MDOC
  date_classes: {about: "The classes of results that are dates, likewise.", default: DATE}

# Values are a code's CDF_MEANING, or its DISPLAY if it has none. An event's status is prefixed,
# because an ACTIVE result, unlike an ACTIVE encounter, has not been verified.
categories:
  class:
    outpatient: [recurring, day surgery, clinic]
  status:
    valid: [result AUTH, result MODIFIED, result ALTERED, DISCHARGED, ORDERED, DISCONTINUED,
            SUSPENDED]
    preliminary: [result UNAUTH, result ACTIVE, result IN PROGRESS, result TRANSCRIBED]
    unconfirmed: [POSSIBLE, PROBABLE]
    planned: [PREADMIT, FUTURE, result ANTICIPATED]
    cancelled: [result CANCELLED]
    not_done: [result NOT DONE]
    in_error: [result IN ERROR, VOIDEDWRSLT]
  system:
    SNOMED: [SNMCT]
    ICD9CM: [ICD9]

reasons:
  encounter_moved: {outcome: skipped, about: Only one encounter was moved.}
  order_instance: {outcome: merged, about: The order is one dose of a template order.}
  date_result: {outcome: skipped, about: The result is an encoded date.}
