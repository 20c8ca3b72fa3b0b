# The four hospitals of UCI's Heart Disease set. It gives no dates, and was donated in July 1988.
settings:
  covers: {from: 1980-01-01, to: 1988-07-22}
  timezone: UTC

sites:
  cleveland:
    file: processed.cleveland.data
    settings:
      name: Cleveland Clinic Foundation
      governance: {irb: &public "None: public, de-identified data", location: "Cleveland, USA"}
  hungary:
    file: processed.hungarian.data
    settings:
      name: Hungarian Institute of Cardiology
      governance: {irb: *public, location: "Budapest, Hungary"}
  switzerland:
    file: processed.switzerland.data
    settings:
      name: University Hospitals of Zurich and Basel
      governance: {irb: *public, location: "Zurich and Basel, Switzerland"}
      unavailable: [cholesterol_mg_dl]
      waivers: {label.rate: Nearly all patients in this published series have the disease.}
  long-beach:
    file: processed.va.data
    settings:
      name: V.A. Medical Center
      governance: {irb: *public, location: "Long Beach, USA"}

# The files have no header. These are their columns, under the contract's names.
columns:
  [age, sex, chest_pain, systolic_bp, cholesterol_mg_dl, high_fasting_glucose, resting_ecg,
   max_heart_rate, exercise_angina, st_depression, slope, ca, thal, heart_disease]
dropped: [slope, ca, thal]  # Mostly unknown outside Cleveland.

# What the set's codes mean, by its heart-disease.names. They go into each site.yaml.
categories:
  sex: {0: female, 1: male}
  chest_pain: {1: typical_angina, 2: atypical_angina, 3: non_anginal, 4: asymptomatic}
  resting_ecg: {0: normal, 1: st_t_abnormality, 2: hypertrophy}
  heart_disease: {2: "yes", 3: "yes", 4: "yes"}
