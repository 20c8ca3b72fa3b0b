# Blood gases.
# README.md explains the settings and where the figures come from.

ph:
  name: pH of blood
  also_called: [ph]
  unit: "[pH]"
  means: {U: "[pH]", "1": "[pH]"}
  possible: [6, 8.5]
  normal: [7.35, 7.45]
  typical: [7.07, 7.21, 7.33, 7.39, 7.43, 7.5, 7.55]
  typical_source: N3C
  loinc: [11558-4, 2744-1, 2746-6, 2745-8, 33254-4]

pco2:
  name: Carbon dioxide, partial pressure
  also_called: [pco2, paco2]
  unit: "mm[Hg]"
  other_units: [kPa]
  possible: [3, 300]
  normal: [35, 46]
  typical: [21, 28, 36, 41, 48, 66, 88]
  typical_source: estimate
  loinc: [11557-6, 2019-8, 2021-4, 2020-6, 32771-8]

po2:
  name: Oxygen, partial pressure, arterial or unspecified
  also_called: [po2, pao2]
  unit: "mm[Hg]"
  other_units: [kPa]
  possible: [3, 800]
  normal: [80, 104]
  typical: [26, 38, 71, 95, 140, 310, 440]
  typical_source: estimate
  loinc: [11556-8, 2703-7, 19255-9]

venous_po2:
  name: Oxygen, partial pressure, venous
  also_called: [po2, pvo2]
  unit: "mm[Hg]"
  other_units: [kPa]
  possible: [3, 800]
  normal: [28, 48]
  typical: [15, 20, 31, 40, 54, 95, 165]
  typical_source: estimate
  loinc: [2705-2, 19211-2]

base_excess:
  name: Base excess
  unit: mmol/L
  valence: 1
  possible: [-50, 50]
  normal: [-2, 2]
  typical: [-18, -10, -3, 0, 3, 9, 15]
  typical_source: estimate
  loinc: [11555-0, 1925-7, 1927-3, 1926-5]
