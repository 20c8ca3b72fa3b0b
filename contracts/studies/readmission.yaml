# Readmission within 30 days of discharge. To change it, save it as `contract.yaml` in the study
# folder and give it another version. docs/contract.md explains every setting.
# The ranges, spreads and code lists are model-written. A study's clinicians should review them.
format: 1
name: readmission-30d
version: 1.0.0
seed: 2027

cohort:
  classes: [inpatient, observation]
  min_age: 18
  not_ending_in: [death, hospice, acute_transfer]
  days_before: 30
  min_patients: 20

label:
  kind: readmission
  name: readmitted_30d
  about: The patient is admitted to the same hospital again 1 to 30 days after discharge.
  within_days: 30
  count_planned: true

limits:  # docs/checks.md explains these.
  max_quarantined: 0.01
  max_without_unit: 0.01
  max_impossible: 0.01
  min_monthly_admissions: 0.25
  min_monthly_events: 0.25
  max_outside_stay: 0.05
  max_odd_stays: 0.01
  max_brief_stays: 0.1
  max_empty_stays: 0.2
  label_rate: [0.01, 0.7]
  warn:  # These checks are reported, and do not block a release.
    [dqd.measurePersonCompleteness, dqd.measureConditionEraCompleteness,
     dqd.standardConceptRecordCompleteness, dqd.sourceConceptRecordCompleteness,
     dqd.sourceValueCompleteness, dqd.plausibleValueLow, dqd.plausibleValueHigh,
     dqd.plausibleTemporalAfter, dqd.plausibleDuringLife, dqd.plausibleBeforeDeath,
     dqd.withinVisitDates, dqd.plausibleGender, dqd.plausibleGenderUseDescendants,
     dqd.plausibleUnitConceptIds]

features:
  age: {kind: age, cap: 90, range: [18, 90], fill: 60, spread: 17}
  sex: {kind: sex, levels: [female, male], min_complete: 0.95, fill: female}
  residence: {kind: residence, levels: [urban, rural], min_complete: 0.5, fill: urban}

  systolic_bp:
    {kind: last_result, analyte: systolic_bp, unit: "mm[Hg]",
     range: [40, 300], centre: [95, 165], min_complete: 0.3, fill: 125, spread: 20}
  diastolic_bp:
    {kind: last_result, analyte: diastolic_bp, unit: "mm[Hg]",
     range: [20, 200], centre: [50, 100], min_complete: 0.3, fill: 72, spread: 12}
  heart_rate:
    {kind: last_result, analyte: heart_rate, unit: /min,
     range: [20, 250], centre: [55, 115], min_complete: 0.3, fill: 78, spread: 15}
  glucose_mg_dl:
    {kind: last_result, analyte: glucose, unit: mg/dL,
     range: [15, 1500], centre: [70, 250], min_complete: 0.3, fill: 110, spread: 40}
  creatinine_mg_dl:
    {kind: last_result, analyte: creatinine, unit: mg/dL,
     range: [0.1, 25], centre: [0.5, 3], min_complete: 0.3, fill: 1, spread: 0.7}

  diabetes:
    kind: condition
    days_before: 365
    coded_after_discharge: true
    min_understood: 0.8
    concepts: {SNOMED: [73211009, 44054006, 46635009]}  # any, type 2, type 1
    prefixes: {ICD10CM: [E08-E13], ICD10: [E10-E14], ICD9CM: [249, 250]}
  hypertension:
    kind: condition
    days_before: 365
    coded_after_discharge: true
    min_understood: 0.8
    concepts: {SNOMED: [38341003, 59621000]}  # any, essential
    prefixes: {ICD10CM: [I10-I13, I15], ICD10: [I10-I13, I15], ICD9CM: [401-405]}
  heart_failure:
    kind: condition
    days_before: 365
    coded_after_discharge: true
    min_understood: 0.8
    concepts: {SNOMED: [84114007, 42343007, 88805009]}  # any, congestive, chronic congestive
    prefixes:
      ICD10CM: [I50, I11.0, I13.0, I13.2]
      ICD10: [I50, I11.0, I13.0, I13.2]
      ICD9CM: [428, 402.01, 402.11, 402.91, 404.01, 404.03, 404.11, 404.13, 404.91, 404.93]
  copd:
    kind: condition
    days_before: 365
    coded_after_discharge: true
    min_understood: 0.8
    concepts: {SNOMED: [13645005, 87433001, 185086009]}  # any, emphysema, bronchitis
    prefixes: {ICD10CM: [J41-J44], ICD10: [J41-J44], ICD9CM: [491, 492, 496]}

  length_of_stay_days: {kind: length_of_stay, range: [0, 365], fill: 4, spread: 5}
  prior_admissions_30d: {kind: prior_stays, within_days: 30, range: [0, 15], spread: 1}
  discharge_disposition: {kind: disposition, levels: [home, facility, ama, unknown], fill: unknown}

  medications_count:
    kind: ingredient_count
    types: [prescription, administration]
    min_understood: 0.8
    range: [0, 100]
    fill: 8
    spread: 6
  procedure_flag:
    kind: procedure
    min_understood: 0.5
    concepts: {SNOMED: [387713003]}  # surgical procedure
    prefixes: {ICD10PCS: [0], ICD9Proc: [01-86]}
