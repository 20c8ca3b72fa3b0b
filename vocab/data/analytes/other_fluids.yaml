# Urine and spinal fluid, which must never be mistaken for blood.
# README.md explains the settings and where the figures come from.

urine_creatinine:
  name: Creatinine in urine
  also_called: [urine creatinine, creatinine]
  unit: mg/dL
  other_units: [mmol/L, umol/L, g/L]
  molar_mass: 113.096584483148
  possible: [0, 2000]
  normal: [20, 300]
  normal_varies: 2
  typical: [11, 21, 54, 92, 148, 265, 380]
  typical_source: estimate
  loinc: [2161-8/14683-7, 35674-1/55593-8]

urine_sodium:
  name: Sodium in urine
  also_called: [urine sodium, sodium]
  unit: mmol/L
  molar_mass: 22.99
  valence: 1
  possible: [0, 600]
  normal: [20, 220]
  normal_varies: 2
  typical: [7, 12, 32, 60, 98, 160, 215]
  typical_source: estimate
  loinc: [2955-3, 35678-2]

urine_albumin_creatinine_ratio:
  name: Albumin to creatinine ratio in urine
  also_called: [uacr, acr]
  unit: mg/g
  other_units: [mg/mmol]
  formulas: {mg/mmol: [8.842, 0]}
  possible: [0, 50000]
  normal: [0, 30]
  typical: [1.5, 3, 7, 17, 68, 850, 3600]
  typical_source: estimate
  loinc: [9318-7, 14959-1]

csf_glucose:
  name: Glucose in spinal fluid
  also_called: [csf glucose, glucose]
  unit: mg/dL
  other_units: [mmol/L]
  molar_mass: 180.182
  possible: [0, 1000]
  normal: [40, 75]
  typical: [15, 38, 55, 64, 79, 120, 175]
  typical_source: estimate
  loinc: [2342-4]

csf_protein:
  name: Protein in spinal fluid
  also_called: [csf protein, protein]
  unit: mg/dL
  other_units: [g/L, mg/L]
  possible: [0, 10000]
  normal: [15, 45]
  typical: [12, 18, 30, 44, 70, 210, 650]
  typical_source: estimate
  loinc: [2880-3]

urine_ph:
  name: pH of urine
  also_called: [urine ph, ph]
  unit: "[pH]"
  means: {U: "[pH]", "1": "[pH]"}
  possible: [3, 10]
  normal: [5, 8]
  typical: [5, 5, 5.5, 6, 6.5, 7.5, 8.5]
  typical_source: estimate
  loinc: [2756-5, 5803-2]
