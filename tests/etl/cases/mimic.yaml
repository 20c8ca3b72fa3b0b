settings: {source: mimic, mappings: [labs.csv]}
site_files:
  labs.csv: "kind,code,vocabulary,concept_code\nresults,900,LOINC,2345-7\n"
shared:
  patients: [{subject_id: 1, gender: F, anchor_age: 50, anchor_year: 2150}]
  admissions:
    - {subject_id: 1, hadm_id: 10, admittime: "2150-03-01 10:00:00", dischtime: "2150-03-04 10:00:00", admission_type: URGENT}
cases:
  the year of birth follows from the anchor, and race from the latest admission:
    rows:
      patients: [{subject_id: 2, gender: M, anchor_age: 70, anchor_year: 2160}]
      admissions:
        - {subject_id: 2, hadm_id: 20, admittime: "2160-01-01 10:00:00", dischtime: "2160-01-02 10:00:00", admission_type: EU OBSERVATION, race: UNKNOWN}
        - {subject_id: 2, hadm_id: 21, admittime: "2161-01-01 10:00:00", dischtime: "2161-01-02 10:00:00", admission_type: ELECTIVE, race: BLACK/CAPE VERDEAN, hospital_expire_flag: 1}
    written:
      persons: [{birth_date: 2090-01-01, birth_precision: year, race: black, death: "2161-01-02 10:00"}]
      visits: [{class: observation, planned: "no", disposition: null}, {class: inpatient, planned: "yes", disposition: death}]
  a blanked value takes its number from valuenum:
    rows: {labevents: [{subject_id: 1, hadm_id: null, itemid: 900, charttime: "2150-03-02 06:00:00", value: ___, valuenum: 123, valueuom: mg/dL}]}
    written: {events: [{analyte: glucose, value: 123, visit_id: null}]}
  a diagnosis takes its admission's date and its version's vocabulary:
    rows: {diagnoses_icd: [{subject_id: 1, hadm_id: 10, icd_code: E119, icd_version: 10}, {subject_id: 1, hadm_id: 10, icd_code: E8000, icd_version: 9}]}
    written: {events: [{vocabulary: ICD10CM, code: E11.9, time: "2150-03-01 10:00"}, {vocabulary: ICD9CM}]}
  an outpatient weight has its unit in its name:
    rows: {omr: [{subject_id: 1, chartdate: 2150-05-01, result_name: Weight (Lbs), result_value: 100}]}
    written: {events: [{value: 45.359237, unit: kg, unit_origin: text}]}
  an NDC of 0 is none:
    rows: {prescriptions: [{subject_id: 1, hadm_id: 10, starttime: "2150-03-02 08:00:00", drug: Bag, ndc: 0}]}
    written: {events: [{source_code: Bag, vocabulary: null, type: prescription}]}
  the admitting provider is the visit's:
    rows:
      admissions:
        - {subject_id: 1, hadm_id: 11, admittime: "2151-03-01 10:00:00", dischtime: "2151-03-04 10:00:00", admission_type: URGENT, admit_provider_id: P00AAA}
    written: {visits: [{has_provider: "True"}]}
