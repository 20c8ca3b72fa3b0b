# Hormones, vitamins and drug levels in serum or plasma.
# README.md explains the settings and where the figures come from.

tsh:
  name: Thyrotropin
  also_called: [tsh]
  unit: "m[IU]/L"
  possible: [0, 2000]
  normal: [0.4, 4.4]
  typical: [0.02, 0.25, 1.1, 1.8, 2.9, 7, 28]
  typical_source: estimate
  loinc: [3016-3, 11580-8]

free_t4:
  name: Thyroxine, free
  also_called: [free thyroxine, free t4, ft4]
  unit: ng/dL
  other_units: [pmol/L, ng/L]
  molar_mass: 776.87
  possible: [0, 30]
  normal: [0.8, 1.7]
  typical: [0.4, 0.7, 0.95, 1.15, 1.35, 1.8, 2.9]
  typical_source: estimate
  loinc: [3024-7/14920-3]

cortisol:
  name: Cortisol
  unit: ug/dL
  other_units: [nmol/L, ng/mL]
  molar_mass: 362.46
  possible: [0, 500]
  normal: [5, 22]
  typical: [0.6, 1.8, 8, 13, 20, 39, 70]
  typical_source: estimate
  loinc: [2143-6/14675-3]

vitamin_b12:
  name: Cobalamin
  also_called: [vitamin b12, b12]
  unit: pg/mL
  other_units: [pmol/L]
  molar_mass: 1355.4
  possible: [0, 100000]
  normal: [210, 930]
  typical: [150, 220, 360, 520, 800, 1600, 2200]
  typical_source: estimate
  loinc: [2132-9/14685-2]

folate:
  name: Folate
  also_called: [folic acid]
  unit: ng/mL
  other_units: [nmol/L]
  molar_mass: 441.4
  possible: [0, 500]
  normal: [4, 20]
  normal_varies: 1.7
  typical: [2.5, 4, 8, 12, 17, 23, 38]
  typical_source: estimate
  loinc: [2284-8/14732-2]

vitamin_d:
  name: 25-hydroxyvitamin D
  also_called: [vitamin d, vit d]
  unit: ng/mL
  other_units: [nmol/L]
  molar_mass: 400.64
  possible: [0, 1000]
  normal: [30, 90]
  typical: [6, 11, 21, 30, 40, 61, 86]
  typical_source: estimate
  loinc: [62292-8, 1989-3]

vancomycin:
  name: Vancomycin
  also_called: [vanco, vanc]
  unit: ug/mL
  other_units: [umol/L]
  molar_mass: 1449.3
  possible: [0, 500]
  normal: [10, 20]
  normal_varies: 1.7
  typical: [2.5, 5, 11, 15.5, 20.5, 31, 44]
  typical_source: estimate
  loinc: [20578-1]
