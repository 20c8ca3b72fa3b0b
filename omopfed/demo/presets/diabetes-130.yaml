# Diabetes 130-US Hospitals names no hospitals, so its patients are dealt to five artificial sites.
# The sites and groupings are model-written, and do not look at the label.
settings:
  covers: {from: 1999-01-01, to: 2008-12-31}
  timezone: UTC
  governance:
    irb: "None: public, de-identified data"
    location: "None: the split into sites is artificial"

# A patient's chance of a site is in proportion to its `weight`, times each factor that the
# patient's first stay has.
sites:
  S1:
    name: Artificial site 1, with more emergencies
    weight: 5
    favours: {admission_type: {emergency: 4}, specialty: {emergency: 3}}
  S2:
    name: Artificial site 2, with more elderly patients
    weight: 3
    favours: {age: {75: 4, 85: 8, 95: 8}, payer: {mc: 2}}
  S3:
    name: Artificial site 3, with more planned stays
    weight: 3
    favours: {admission_type: {elective: 8}, specialty: {general_surgery: 3, orthopedics: 3}}
  S4:
    name: Artificial site 4, with more young patients
    weight: 1.5
    favours: {age: {5: 12, 15: 12, 25: 12, 35: 8, 45: 5}, race: {black: 3, hispanic: 3}}
  S5:
    name: Artificial site 5, with more heart patients
    weight: 0.5
    favours: {specialty: {cardiology: 6}, diagnosis_1: {ischemic_heart: 4, heart_failure: 4}}

# Discharges to a hospice, and deaths. Their codes are those of the set's IDS_mapping.csv.
not_ending_in: [11, 13, 14, 19, 20, 21]

# The contract's name of a column, then the set's.
copied:
  patient_id: patient_nbr
  stay_id: encounter_id
  length_of_stay_days: time_in_hospital
  lab_tests_count: num_lab_procedures
  procedures_count: num_procedures
  medications_count: num_medications
  diagnoses_count: number_diagnoses
  any_diabetes_drug: diabetesMed
  insulin: insulin
  metformin: metformin
  repaglinide: repaglinide
  glimepiride: glimepiride
  glipizide: glipizide
  glyburide: glyburide
  pioglitazone: pioglitazone
  rosiglitazone: rosiglitazone

# Counts with a long tail become ln(1 + count).
logged:
  log_outpatient_visits_1y: number_outpatient
  log_emergency_visits_1y: number_emergency
  log_admissions_1y: number_inpatient

# A value that is not listed becomes `other`.
recoded:
  readmitted_30d: {column: readmitted, values: {"<30": 1, ">30": 0, "NO": 0}}
  drugs_changed: {column: change, values: {Ch: 1, "No": 0}}
  nateglinide: {column: nateglinide, values: &given {"No": 0, Steady: 1, Up: 1, Down: 1}}
  glyburide_metformin: {column: glyburide-metformin, values: *given}
  age:
    column: age
    values:
      {"[0-10)": 5, "[10-20)": 15, "[20-30)": 25, "[30-40)": 35, "[40-50)": 45, "[50-60)": 55,
       "[60-70)": 65, "[70-80)": 75, "[80-90)": 85, "[90-100)": 95}
  sex:
    column: gender
    values:
      {Female: female, Male: male, Unknown/Invalid: missing}
  race:
    column: race
    values:
      {Caucasian: white, AfricanAmerican: black, Hispanic: hispanic, Asian: asian, "?": unknown}
  admission_type:
    column: admission_type_id
    values:
      {1: emergency, 2: urgent, 3: elective, 5: not_available, 6: not_recorded}
  admission_source:
    column: admission_source_id
    values:
      {1: physician, 2: clinic, 3: hmo, 4: hospital, 5: skilled_nursing, 6: other_facility,
       7: emergency_room, 9: not_available, 17: not_recorded, 20: not_mapped}
  discharge_disposition:
    column: discharge_disposition_id
    values:
      {1: home, 2: hospital, 3: skilled_nursing, 4: intermediate_care, 5: other_inpatient,
       6: home_health, 7: ama, 8: home_infusion, 15: swing_bed, 18: not_recorded,
       22: rehabilitation, 23: long_term_hospital, 24: nursing_home, 25: not_mapped,
       28: psychiatric}
  payer:
    column: payer_code
    values:
      {"?": unknown, MC: mc, HM: hm, SP: sp, BC: bc, MD: md, CP: cp, UN: un, CM: cm, OG: og, PO: po,
       DM: dm}
  specialty:
    column: medical_specialty
    values:
      {"?": unknown, InternalMedicine: internal_medicine, Emergency/Trauma: emergency,
       Family/GeneralPractice: general_practice, Cardiology: cardiology,
       Surgery-General: general_surgery, Nephrology: nephrology, Orthopedics: orthopedics,
       Orthopedics-Reconstructive: reconstructive_orthopedics, Radiologist: radiology,
       Pulmonology: pulmonology, Psychiatry: psychiatry, Urology: urology,
       ObstetricsandGynecology: obstetrics, Surgery-Cardiovascular/Thoracic: cardiothoracic_surgery,
       Gastroenterology: gastroenterology, Surgery-Vascular: vascular_surgery,
       Surgery-Neuro: neurosurgery, PhysicalMedicineandRehabilitation: rehabilitation,
       Oncology: oncology, Pediatrics: pediatrics, Neurology: neurology}
  glucose_test:
    column: max_glu_serum
    values:
      {None: not_tested, Norm: normal, ">200": over_200, ">300": over_300}
  hba1c_test:
    column: A1Cresult
    values:
      {None: not_tested, Norm: normal, ">7": over_7, ">8": over_8}

# Each group of ICD-9 codes runs from its number to the next one's.
diagnoses:
  {1: infection, 140: neoplasm, 240: endocrine, 250: diabetes, 251: endocrine, 280: blood,
   290: mental, 320: nervous, 390: circulatory, 401: hypertension, 410: ischemic_heart,
   415: circulatory, 428: heart_failure, 429: circulatory, 430: cerebrovascular, 440: circulatory,
   460: respiratory, 520: digestive, 580: genitourinary, 630: pregnancy, 680: skin,
   710: musculoskeletal, 740: other, 780: symptom, 800: injury}
