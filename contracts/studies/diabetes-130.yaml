# Readmission in UCI's Diabetes 130-US Hospitals (Clore, Cios, DeShazo and Strack; CC BY 4.0),
# as `omopfed demo --preset diabetes-130` prepares it. docs/table-source.md explains every setting.
# Every feature is known at discharge. The ranges, spreads and groupings are model-written.
format: 1
name: diabetes-130
version: 1.0.0
seed: 2027

cohort:
  min_patients: 20

label:
  kind: flag
  name: readmitted_30d
  about: The patient is admitted again within 30 days of discharge.

limits: {max_quarantined: 0.01, label_rate: [0.01, 0.7], warn: []}

features:
  age: {kind: number, range: [0, 100], fill: 65, spread: 16}  # The middle of a ten-year band.
  length_of_stay_days: {kind: number, range: [1, 14], fill: 4, spread: 3}
  lab_tests_count: {kind: number, range: [0, 200], fill: 45, spread: 20}
  procedures_count: {kind: number, range: [0, 10], fill: 1, spread: 2}
  medications_count: {kind: number, range: [0, 100], fill: 15, spread: 8}
  diagnoses_count: {kind: number, range: [1, 20], fill: 8, spread: 2}

  # ln(1 + count), in the year before the stay.
  log_outpatient_visits_1y: {kind: number, range: [0, 5], spread: 0.5}
  log_emergency_visits_1y: {kind: number, range: [0, 5], spread: 0.5}
  log_admissions_1y: {kind: number, range: [0, 5], spread: 0.5}

  sex: {kind: category, levels: [female, male], fill: female}
  race: {kind: category, levels: [white, black, hispanic, asian, unknown, other], fill: unknown}
  admission_type:
    kind: category
    levels: [emergency, urgent, elective, not_available, not_recorded, other]
    fill: emergency
  admission_source:
    kind: category
    levels: [physician, clinic, hmo, hospital, skilled_nursing, other_facility, emergency_room,
      not_available, not_recorded, not_mapped, other]
    fill: emergency_room
  discharge_disposition:
    kind: category
    levels: [home, hospital, skilled_nursing, intermediate_care, other_inpatient, home_health, ama,
      home_infusion, swing_bed, not_recorded, rehabilitation, long_term_hospital, nursing_home,
      not_mapped, psychiatric, other]
    fill: home
  payer:
    kind: category
    levels: [unknown, mc, hm, sp, bc, md, cp, un, cm, og, po, dm, other]
    fill: unknown
  specialty:
    kind: category
    levels: [unknown, internal_medicine, emergency, general_practice, cardiology, general_surgery,
      nephrology, orthopedics, reconstructive_orthopedics, radiology, pulmonology, psychiatry,
      urology, obstetrics, cardiothoracic_surgery, gastroenterology, vascular_surgery, neurosurgery,
      rehabilitation, oncology, pediatrics, neurology, other]
    fill: unknown
  glucose_test: {kind: category, levels: [not_tested, normal, over_200, over_300], fill: not_tested}
  hba1c_test: {kind: category, levels: [not_tested, normal, over_7, over_8], fill: not_tested}

  # The stay's first three diagnoses, by groups of ICD-9 codes.
  diagnosis_1: &diagnosis
    kind: category
    levels: [infection, neoplasm, endocrine, diabetes, blood, mental, nervous, circulatory,
      hypertension, ischemic_heart, heart_failure, cerebrovascular, respiratory, digestive,
      genitourinary, pregnancy, skin, musculoskeletal, symptom, injury, v_code, none, other]
    fill: none
  diagnosis_2: *diagnosis
  diagnosis_3: *diagnosis

  # Whether a drug was prescribed, and how its dose changed in the stay.
  insulin: &dose {kind: category, levels: ["no", steady, up, down], fill: "no"}
  metformin: *dose
  repaglinide: *dose
  glimepiride: *dose
  glipizide: *dose
  glyburide: *dose
  pioglitazone: *dose
  rosiglitazone: *dose
  nateglinide: {kind: flag}
  glyburide_metformin: {kind: flag}
  any_diabetes_drug: {kind: flag}
  drugs_changed: {kind: flag}
