# Electrolytes, kidney function and metabolites in blood, serum or plasma.
# README.md explains the settings and where the figures come from.

# The molar mass gives the customary factor, 18.0182 mg/dL per mmol/L.
glucose:
  name: Glucose
  also_called: [blood sugar, glu, gluc, fbs, rbs, bg]
  unit: mg/dL
  other_units: [mmol/L, g/L]
  molar_mass: 180.182
  possible: [0, 3000]
  normal: [70, 105]
  typical: [63, 78, 97.8, 122, 168, 283, 401]
  typical_source: N3C
  loinc: [2345-7/14749-6, 2339-0/15074-8, 2340-8/72516-8, 41651-1/39481-7, 32016-8/51596-5,
    41653-7/14743-9, 104655-6/100746-7, 74774-1/77135-2, 41652-9/39480-9, 1558-6/14771-0,
    2341-6/15074-8, 104598-8/39481-7, 104597-0/39480-9]

# The molar mass gives the customary factor, 88.42 umol/L per mg/dL.
creatinine:
  name: Creatinine
  also_called: [creat, crea, cr, scr]
  unit: mg/dL
  other_units: [umol/L, mg/L, mmol/L]
  molar_mass: 113.096584483148
  possible: [0, 80]
  normal: [0.6, 1.2]
  typical: [0.28, 0.49, 0.7, 0.9, 1.22, 4.34, 8.37]
  typical_source: N3C
  children: {2: 0.3, 10: 0.52, 15: 0.72}
  loinc: [2160-0/14682-9, 38483-4/59826-8, 21232-4/59826-8, 2160-0/103616-9, 2160-0/77140-2,
    38483-4/101475-2]

# A mole of urea holds two of nitrogen, so urea by mole belongs here. Urea by mass does not.
urea_nitrogen:
  name: Urea nitrogen
  also_called: [bun, urea]
  unit: mg/dL
  other_units: [mmol/L]
  molar_mass: 28.014
  possible: [0, 500]
  normal: [7, 21]
  typical: [4, 7, 12, 17, 25, 60, 94.1]
  typical_source: N3C
  children: {2: 11, 14: 12}
  loinc: [3094-0/22664-7, 6299-2/72903-8, 3094-0/14937-7, 3094-0/77136-0, 6299-2/72927-7,
    6299-2/72926-9]

urea:
  name: Urea, by mass
  also_called: [urea]
  unit: mg/dL
  other_units: [mmol/L, g/L]
  molar_mass: 60.056
  possible: [0, 1100]
  normal: [15, 45]
  typical: [8.6, 15, 26, 36, 54, 129, 202]
  typical_source: estimate
  children: {2: 24, 14: 26}
  loinc: [3091-6, 20977-5]

egfr:
  name: Estimated glomerular filtration rate
  also_called: [egfr, gfr]
  unit: "mL/min/{1.73_m2}"
  other_units: ["mL/s/{1.73_m2}"]
  possible: [0, 400]
  typical: [6, 14, 48, 72, 94, 120, 140]
  typical_source: estimate
  loinc: [98979-8, 62238-1, 77147-7, 69405-9, 48642-3, 48643-1, 88293-6, 88294-4, 50044-7, 70969-1,
    50384-7]

sodium:
  name: Sodium
  also_called: [na]
  unit: mmol/L
  molar_mass: 22.99
  valence: 1
  possible: [70, 250]
  normal: [135, 145]
  typical: [125, 132, 136, 139, 141, 144, 151]
  typical_source: N3C
  loinc: [2951-2, 2947-0, 32717-1, 39791-9, 39792-7, 77139-4]

potassium:
  name: Potassium
  also_called: [k]
  unit: mmol/L
  molar_mass: 39.098
  valence: 1
  possible: [0.5, 20]
  normal: [3.5, 5.1]
  typical: [3, 3.3, 3.8, 4.1, 4.5, 5.2, 6.1]
  typical_source: N3C
  loinc: [2823-3, 6298-4, 32713-0, 39789-3, 39790-1, 77142-8]

chloride:
  name: Chloride
  also_called: [cl]
  unit: mmol/L
  molar_mass: 35.45
  valence: 1
  possible: [40, 200]
  normal: [98, 107]
  typical: [89, 95, 100, 103, 106, 110, 115]
  typical_source: N3C
  loinc: [2075-0, 2069-3, 41650-3, 41649-5, 77138-6]

bicarbonate:
  name: Bicarbonate
  also_called: [hco3, bicarb]
  unit: mmol/L
  valence: 1
  possible: [0, 80]
  normal: [22, 29]
  typical: [12, 17, 22, 25, 27, 32, 38]
  typical_source: estimate
  loinc: [1963-8, 1959-6, 1960-4, 14627-4, 1961-2]

total_co2:
  name: Carbon dioxide, total
  also_called: [total co2, tco2, co2]
  unit: mmol/L
  valence: 1
  possible: [0, 80]
  normal: [22, 30]
  typical: [12, 17, 23, 25, 28, 33, 39]
  typical_source: estimate
  loinc: [2028-9, 20565-8, 34728-6, 2026-3, 2027-1, 41647-9]

anion_gap:
  name: Anion gap
  also_called: [agap]
  unit: mmol/L
  valence: 1
  possible: [-30, 80]
  normal: [6, 16]
  typical: [2, 4, 8, 11, 14, 19, 26]
  typical_source: estimate
  loinc: [33037-3, 1863-0, 41276-7]

calcium:
  name: Calcium
  also_called: [ca]
  unit: mg/dL
  other_units: [mmol/L, meq/L, mg/L]
  molar_mass: 40.078
  valence: 2
  possible: [1, 30]
  normal: [8.5, 10.3]
  typical: [6.8, 7.6, 8.5, 9.0, 9.5, 10.1, 10.9]
  typical_source: estimate
  loinc: [17861-6/2000-8, 49765-1/1996-8, 46099-8/29265-6]

ionized_calcium:
  name: Calcium, ionized
  also_called: [ionized calcium, ionised calcium, free calcium, ica]
  unit: mmol/L
  other_units: [mg/dL, meq/L]
  molar_mass: 40.078
  valence: 2
  possible: [0.1, 5]
  normal: [1.12, 1.32]
  typical: [0.85, 0.98, 1.1, 1.16, 1.22, 1.33, 1.5]
  typical_source: estimate
  loinc: [17863-2/1995-0, 38230-9/1994-3, 17864-0/12180-6, 59470-5/34581-9, 59471-3/41645-3,
    38230-9/47596-2]

magnesium:
  name: Magnesium
  also_called: [mag]
  unit: mg/dL
  other_units: [mmol/L, meq/L, mg/L]
  molar_mass: 24.305
  valence: 2
  possible: [0.1, 25]
  normal: [1.6, 2.5]
  typical: [1.2, 1.5, 1.8, 2.0, 2.2, 2.6, 3.2]
  typical_source: estimate
  loinc: [19123-9/2601-3, 21377-7/2593-2]

# Reported by the mass of its phosphorus.
phosphate:
  name: Phosphate
  also_called: [phosphorus, phos, po4]
  unit: mg/dL
  other_units: [mmol/L, mg/L]
  molar_mass: 30.974
  possible: [0, 40]
  normal: [2.5, 4.5]
  typical: [1.4, 2.0, 2.9, 3.5, 4.2, 5.9, 8.3]
  typical_source: estimate
  children: {2: 5.0, 12: 4.5}
  loinc: [2777-1/14879-1, 2774-8/24519-1]

urate:
  name: Urate
  also_called: [uric acid]
  unit: mg/dL
  other_units: [umol/L, mmol/L, mg/L]
  molar_mass: 168.11
  possible: [0, 60]
  normal: [3, 7]
  typical: [1.4, 2.5, 4.2, 5.4, 6.9, 9.7, 13]
  typical_source: estimate
  children: {2: 3.5, 12: 4.3}
  loinc: [3084-1/14933-6]

osmolality:
  name: Osmolality
  also_called: [osmo]
  unit: mosm/kg
  possible: [180, 550]
  normal: [275, 298]
  typical: [245, 260, 281, 292, 304, 328, 360]
  typical_source: estimate
  loinc: [2692-2, 18182-6]

lactate:
  name: Lactate
  also_called: [lactic acid]
  unit: mmol/L
  other_units: [mg/dL]
  molar_mass: 90.08
  valence: 1
  possible: [0, 50]
  normal: [0.5, 2.1]
  typical: [0.5, 0.7, 1, 1.5, 2.3, 5.5, 9.82]
  typical_source: N3C
  loinc: [14118-4/2524-7, 59032-3/32693-4, 30242-2/2518-9, 30241-4/2519-7, 51829-0/19239-3]

ammonia:
  name: Ammonia
  also_called: [nh3]
  unit: umol/L
  other_units: [ug/dL]
  molar_mass: 17.031
  possible: [0, 5000]
  normal: [11, 45]
  typical: [9, 13, 26, 41, 66, 135, 260]
  typical_source: estimate
  loinc: [22763-7/16362-6, 32664-5/1839-0]

# The NGSP and IFCC scales differ by an offset as well as a factor.
hba1c:
  name: Hemoglobin A1c
  also_called: [haemoglobin a1c, hba1c, a1c]
  unit: "%"
  other_units: [mmol/mol, "1"]
  formulas: {mmol/mol: [0.09148, 2.152]}
  possible: [2, 25]
  normal: [4, 5.7]
  typical: [4.6, 4.9, 5.5, 6, 7.1, 9.8, 12.7]
  typical_source: N3C
  loinc: [4548-4/59261-8, 17856-6/59261-8, 4549-2/59261-8, 17855-8/59261-8]

cholesterol:
  name: Cholesterol, total
  also_called: [cholesterol, chol]
  unit: mg/dL
  other_units: [mmol/L, g/L]
  molar_mass: 386.65
  possible: [5, 3000]
  normal: [120, 200]
  typical: [80, 106, 147, 176, 207, 257, 305]
  typical_source: estimate
  loinc: [2093-3/14647-2]

hdl_cholesterol:
  name: HDL cholesterol
  also_called: [hdl]
  unit: mg/dL
  other_units: [mmol/L, g/L]
  molar_mass: 386.65
  possible: [0, 300]
  normal: [40, 80]
  typical: [18, 28, 40, 50, 62, 85, 106]
  typical_source: estimate
  loinc: [2085-9/14646-4]

ldl_cholesterol:
  name: LDL cholesterol
  also_called: [ldl]
  unit: mg/dL
  other_units: [mmol/L, g/L]
  molar_mass: 386.65
  possible: [0, 1500]
  normal: [50, 115]
  typical: [25, 43, 75, 99, 126, 168, 205]
  typical_source: estimate
  loinc: [2089-1/22748-8, 13457-7/39469-2, 18262-6/69419-0]

triglycerides:
  name: Triglycerides
  also_called: [triglyceride, trig, tg]
  unit: mg/dL
  other_units: [mmol/L, g/L]
  molar_mass: 885.7
  possible: [0, 20000]
  normal: [40, 150]
  typical: [36, 49, 79, 114, 169, 330, 680]
  typical_source: estimate
  loinc: [2571-8/14927-8]
