about: FHIR R4, as bulk NDJSON or Bundles. etl/landing/fhir_fields.yaml says where each column is from.
format: fhir
tables:
  Patient:
    required: true
    drives: [patients]
    columns: [id, updated, birth_date, gender, deceased, race, ethnicity, residence, region,
              replaced_by, replaces]
    optional: [postcode]
    postcode_columns: [postcode]
  Encounter:
    required: true
    drives: [visits]
    columns: [id, updated, patient, status, class, type, identifier_system, priority, start, end,
              disposition_system, disposition, provider, care_site, part_of, conditions]
  Condition:
    drives: [diagnoses]
    columns: [id, updated, patient, encounter, status, system, code, codings, name, recorded, onset]
  Procedure:
    drives: [procedures]
    columns: [id, updated, patient, encounter, status, system, code, codings, name, performed]
  Observation:
    drives: [results]
    columns: [id, updated, patient, encounter, status, system, code, codings, name, effective,
              comparator, value, unit, value_codings, value_low, value_high, ratio_comparator,
              numerator, denominator, absent_reason, low, high, range_unit, range_text, specimen,
              first_member, components]
    optional: [note]
    free_text_columns: [note]
  Specimen:
    key: [id]
    columns: [id, type]
  MedicationRequest:
    drives: [medications]
    columns: [id, updated, patient, encounter, status, intent, do_not_perform, medication, system,
              code, codings, name, start, end, days_supply, dose, dose_unit, route]
  MedicationAdministration:
    drives: [medications]
    columns: [id, updated, patient, encounter, status, medication, system, code, codings, name,
              start, end, dose, dose_unit, route]
  MedicationStatement:
    drives: [medications]
    columns: [id, updated, patient, encounter, status, medication, system, code, codings, name,
              start, end, dose, dose_unit, route]
  Immunization:
    drives: [medications]
    columns: [id, updated, patient, encounter, status, system, code, codings, name, start, dose,
              dose_unit, route]
  Medication:
    key: [id]
    columns: [id, system, code, codings, name, ingredient_codings, ingredients]
  DocumentReference:
    free_text: true
    drives: [notes]
    columns: [id, updated, patient, encounter, status, doc_status, date, data, binary]
  Binary:
    free_text: true
    key: [id]
    columns: [id, data]

options:
  class_from:
    about: The Encounter field that tells admissions from other visits. Map its values under
      `categories`, `class`.
    default: class
    choices: [class, type, identifier_system]
  part_of:
    about: Whether an Encounter that is part of another is merged into it.
    default: merge
    choices: [merge, keep]
  superseded_notes:
    about: Whether a DocumentReference marked superseded is skipped. Synthea marks all but a
      patient's last note so.
    default: skip
    choices: [skip, keep]

# The standard's own codes. What they mean for a study is model-labelled.
categories:
  race:
    white: [2106-3]
    black: [2054-5]
    asian: [2028-9]
    american_indian: [1002-5]
    pacific_islander: [2076-8]
    unknown: [2131-1, UNK, ASKU, OTH, NI]
  ethnicity:
    hispanic: [2135-2]
    not_hispanic: [2186-5]
    unknown: [UNK, ASKU, OTH, NI]
  class:
    inpatient: [IMP, ACUTE]
    observation: [OBSENC]
    non_acute: [NONAC]
    emergency: [EMER]
    outpatient: [AMB, SS, PRENC, HH, FLD, VR]  # SS is planned and usually under a day.
  disposition:
    home: [alt-home, NUBC 01, NUBC 06, NUBC 21, NUBC 81, NUBC 86, NUBC 87]
    facility: [other-hcf, long, psy, NUBC 03, NUBC 04, NUBC 61, NUBC 62, NUBC 63, NUBC 64, NUBC 65,
               NUBC 69, NUBC 70, NUBC 83, NUBC 84, NUBC 89, NUBC 90, NUBC 91, NUBC 92, NUBC 93, NUBC 95]
    acute_transfer: [NUBC 02, NUBC 05, NUBC 09, NUBC 43, NUBC 66, NUBC 82, NUBC 85, NUBC 88, NUBC 94]
    hospice: [hosp, NUBC 50, NUBC 51]
    ama: [aadvice, NUBC 07]
    death: [exp, NUBC 20, NUBC 40, NUBC 41, NUBC 42]
    unknown: [oth, UNK, NUBC 30]
  planned:
    "yes": [EL]
    "no": [EM, UR, A, S]
    unknown: [R, CR, CS, CSP, CSR, P, PRN, RR, T, UD]
  status:
    valid: [finished, arrived, triaged, in-progress, onleave, on-hold, stopped, unknown]
    preliminary: [registered, draft]
    planned: [preparation, intended]
    not_done: [not-taken]
  system:
    LOINC: ["urn:oid:2.16.840.1.113883.6.1"]
    SNOMED: ["urn:oid:2.16.840.1.113883.6.96"]
    RxNorm: ["urn:oid:2.16.840.1.113883.6.88"]
    NDC: ["urn:oid:2.16.840.1.113883.6.69"]
    CVX: ["urn:oid:2.16.840.1.113883.12.292"]
    ICD10CM: ["urn:oid:2.16.840.1.113883.6.90"]
    ICD9CM: ["urn:oid:2.16.840.1.113883.6.103"]
    ICD10PCS: ["urn:oid:2.16.840.1.113883.6.4", "http://hl7.org/fhir/sid/icd-10-pcs"]
    ICD9Proc: ["urn:oid:2.16.840.1.113883.6.104"]
    CPT4: ["urn:oid:2.16.840.1.113883.6.12"]
    HCPCS: ["urn:oid:2.16.840.1.113883.6.285", "https://www.cms.gov/Medicare/Coding/HCPCSReleaseCodeSets"]
    OMOP: ["https://fhir-terminology.ohdsi.org"]
