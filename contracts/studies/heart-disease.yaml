# Coronary artery disease in UCI's Heart Disease set (Janosi, Steinbrunn, Pfisterer and Detrano;
# CC BY 4.0). It is also the contract to start from for any table of stays: each feature and the
# label name a column. docs/table-source.md explains every setting.
# The ranges and spreads are model-written. A study's clinicians should review them.
format: 1
name: heart-disease
version: 1.0.0
seed: 2027

cohort:
  min_patients: 20

label:
  kind: flag
  name: heart_disease
  about: Angiography shows a major coronary vessel narrowed by more than half.

limits: {max_quarantined: 0.01, label_rate: [0.1, 0.9], warn: []}

features:
  age: {kind: number, range: [18, 100], fill: 55, spread: 10}
  sex: {kind: category, levels: [female, male], fill: male}
  chest_pain:
    kind: category
    levels: [typical_angina, atypical_angina, non_anginal, asymptomatic]
    fill: asymptomatic
  systolic_bp:
    {kind: number, unit: "mm[Hg]", range: [60, 260], centre: [100, 165], fill: 130, spread: 20}
  cholesterol_mg_dl:
    kind: number
    unit: mg/dL
    missing: [0]
    range: [50, 700]
    centre: [150, 300]
    min_complete: 0.5
    fill: 240
    spread: 55
  high_fasting_glucose: {kind: flag}  # Over 120 mg/dL.
  resting_ecg: {kind: category, levels: [normal, st_t_abnormality, hypertrophy], fill: normal}

  # From an exercise test.
  max_heart_rate:
    {kind: number, unit: /min, range: [50, 230], centre: [100, 180], fill: 140, spread: 25}
  exercise_angina: {kind: flag}
  st_depression: {kind: number, range: [-4, 8], fill: 0.5, spread: 1}
