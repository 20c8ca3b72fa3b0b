# Blood counts and clotting.
# README.md explains the settings and where the figures come from.

# By mole, hemoglobin is counted per subunit.
hemoglobin:
  name: Hemoglobin
  also_called: [haemoglobin, hgb, hb]
  unit: g/dL
  other_units: [g/L, mmol/L]
  molar_mass: 16114.5
  possible: [0.5, 30]
  normal: [12.5, 16.5]
  typical: [6.6, 7.3, 9.2, 11.8, 13.4, 15.8, 17.1]
  typical_source: N3C
  loinc: [718-7/59260-0, 30313-1/75928-2, 30350-3/93846-4, 30351-1/105300-8, 55782-7/59260-0,
    20509-6/59260-0, 30352-9/59260-0, 14775-1/75928-2]

hematocrit:
  name: Hematocrit
  also_called: [haematocrit, hct, pcv]
  unit: "%"
  other_units: [L/L]
  possible: [2, 90]
  normal: [37, 49]
  typical: [20, 22.5, 29, 36, 41, 47, 51]
  typical_source: estimate
  loinc: [4544-3/71833-8, 20570-8/104826-3, 32354-3/71832-0, 41654-5/71829-6, 42908-4/71831-2,
    4545-0/104826-3, 48703-3/104826-3, 31100-1/104826-3]

erythrocytes:
  name: Erythrocytes
  also_called: [red cells, red blood cells, rbc]
  unit: 10*6/uL
  other_units: [/uL]
  possible: [0.1, 12]
  normal: [4.1, 5.6]
  typical: [2.1, 2.5, 3.3, 4.1, 4.6, 5.3, 5.9]
  typical_source: estimate
  loinc: [789-8, 26453-1, 790-6]

leukocytes:
  name: Leukocytes
  also_called: [white cells, white blood cells, wbc]
  unit: 10*3/uL
  other_units: [/uL]
  possible: [0, 1500]
  normal: [4, 10.8]
  typical: [0.598, 3.12, 5.5, 7.5, 10.2, 16.9, 24.1]
  typical_source: N3C
  loinc: [6690-2, 26464-8, 804-5, 49498-9]

platelets:
  name: Platelets
  also_called: [platelet count, plt]
  unit: 10*3/uL
  other_units: [/uL]
  possible: [0, 6000]
  normal: [150, 410]
  typical: [29, 76, 174, 228, 294, 425, 695]
  typical_source: N3C
  loinc: [777-3, 26515-7, 778-1, 49497-1]

mcv:
  name: Mean corpuscular volume
  also_called: [mcv]
  unit: fL
  possible: [30, 180]
  normal: [80, 99]
  typical: [68, 77, 86, 90, 94, 102, 110]
  typical_source: estimate
  loinc: [787-2, 30428-7]

mch:
  name: Mean corpuscular hemoglobin
  also_called: [mch]
  unit: pg
  other_units: [fmol]
  molar_mass: 16114.5
  possible: [8, 70]
  normal: [27, 33]
  typical: [20, 24, 28.3, 29.9, 31.3, 33.6, 36]
  typical_source: estimate
  loinc: [785-6, 28539-5]

mchc:
  name: Mean corpuscular hemoglobin concentration
  also_called: [mchc]
  unit: g/dL
  other_units: [g/L, mmol/L]
  molar_mass: 16114.5
  means: {"%": g/dL}
  possible: [15, 60]
  normal: [32, 36]
  typical: [28.8, 30.3, 32, 33, 33.8, 35, 36]
  typical_source: estimate
  loinc: [786-4, 28540-3]

rdw:
  name: Red cell distribution width, as a ratio
  also_called: [rdw, rdw-cv]
  unit: "%"
  other_units: ["1"]
  possible: [5, 60]
  normal: [11.5, 14.8]
  typical: [11.6, 12.1, 13.1, 14.2, 16, 20, 24]
  typical_source: estimate
  loinc: [788-0, 30385-9]

# 21000-5 is deprecated, so it is paired with the code that is kept.
rdw_sd:
  name: Red cell distribution width, as a volume
  also_called: [rdw-sd]
  unit: fL
  possible: [15, 180]
  normal: [37, 50]
  typical: [36, 38.5, 42.5, 46, 52, 65, 79]
  typical_source: estimate
  loinc: [30384-2/21000-5]

mpv:
  name: Mean platelet volume
  also_called: [mpv]
  unit: fL
  possible: [3, 25]
  normal: [7.8, 12]
  typical: [7, 7.7, 9.2, 10, 10.8, 12, 13]
  typical_source: estimate
  loinc: [32623-1]

neutrophils:
  name: Neutrophils
  also_called: [anc, neut]
  unit: 10*3/uL
  other_units: [/uL]
  possible: [0, 500]
  normal: [1.7, 7.3]
  typical: [0.36, 1.5, 3.1, 4.4, 6.9, 14.6, 24.9]
  typical_source: N3C
  loinc: [751-8, 26499-4, 753-4]

lymphocytes:
  name: Lymphocytes
  also_called: [lymphs]
  unit: 10*3/uL
  other_units: [/uL]
  possible: [0, 1500]
  normal: [1, 3.8]
  typical: [0.14, 0.4, 0.93, 1.48, 2.1, 3.5, 6.41]
  typical_source: N3C
  children: {1: 5, 6: 2.8, 12: 2.2}
  loinc: [731-0, 26474-7, 732-8]

monocytes:
  name: Monocytes
  also_called: [monos]
  unit: 10*3/uL
  other_units: [/uL]
  possible: [0, 500]
  normal: [0.2, 0.9]
  typical: [0.04, 0.2, 0.42, 0.6, 0.8, 1.35, 2.2]
  typical_source: estimate
  loinc: [742-7, 26484-6, 743-5]

eosinophils:
  name: Eosinophils
  also_called: [eos]
  unit: 10*3/uL
  other_units: [/uL]
  possible: [0, 300]
  normal: [0, 0.5]
  typical: [0.01, 0.02, 0.07, 0.13, 0.23, 0.52, 1.05]
  typical_source: estimate
  loinc: [711-2, 26449-9, 712-0]

basophils:
  name: Basophils
  also_called: [basos]
  unit: 10*3/uL
  other_units: [/uL]
  possible: [0, 100]
  normal: [0, 0.15]
  normal_varies: 1.7
  typical: [0.005, 0.01, 0.02, 0.04, 0.06, 0.11, 0.2]
  typical_source: estimate
  loinc: [704-7, 26444-0, 705-4]

neutrophils_percent:
  name: Neutrophils, share of leukocytes
  also_called: [neutrophils, neut]
  unit: "%"
  other_units: ["1"]
  possible: [0, 100]
  normal: [40, 73]
  typical: [14.7, 39, 56, 64.8, 75, 87.8, 94]
  typical_source: N3C
  loinc: [770-8, 26511-6]

lymphocytes_percent:
  name: Lymphocytes, share of leukocytes
  also_called: [lymphocytes, lymphs]
  unit: "%"
  other_units: ["1"]
  possible: [0, 100]
  normal: [19, 45]
  typical: [1.9, 4, 12.4, 20.7, 29.6, 44.4, 77]
  typical_source: N3C
  loinc: [736-9, 26478-8]

monocytes_percent:
  name: Monocytes, share of leukocytes
  also_called: [monocytes, monos]
  unit: "%"
  other_units: ["1"]
  possible: [0, 100]
  normal: [3, 11]
  typical: [1, 2.8, 6, 7.8, 9.9, 14.5, 23]
  typical_source: estimate
  loinc: [5905-5, 26485-3]

eosinophils_percent:
  name: Eosinophils, share of leukocytes
  also_called: [eosinophils, eos]
  unit: "%"
  other_units: ["1"]
  possible: [0, 100]
  normal: [0, 6]
  typical: [0.1, 0.2, 0.9, 1.8, 3.2, 7, 13]
  typical_source: estimate
  loinc: [713-8, 26450-7]

basophils_percent:
  name: Basophils, share of leukocytes
  also_called: [basophils, basos]
  unit: "%"
  other_units: ["1"]
  possible: [0, 100]
  normal: [0, 1.5]
  normal_varies: 1.7
  typical: [0.05, 0.1, 0.3, 0.5, 0.8, 1.3, 2.2]
  typical_source: estimate
  loinc: [706-2, 30180-4]

esr:
  name: Erythrocyte sedimentation rate
  also_called: [sed rate, esr]
  unit: mm/h
  possible: [0, 300]
  normal: [0, 20]
  normal_varies: 1.7
  typical: [1, 2, 8, 22, 47.2, 95.1, 130]
  typical_source: N3C
  loinc: [4537-7]

prothrombin_time:
  name: Prothrombin time
  also_called: [pt, protime]
  unit: s
  possible: [5, 400]
  normal: [10.5, 13.8]
  typical: [9.8, 10.5, 12, 13.6, 16.5, 29, 45]
  typical_source: estimate
  loinc: [5902-2, 5964-2, 46417-2]

inr:
  name: International normalized ratio
  also_called: [inr]
  unit: "{ratio}"
  possible: [0.3, 40]
  normal: [0.85, 1.15]
  typical: [0.9, 0.93, 1.03, 1.17, 1.5, 2.9, 4.4]
  typical_source: estimate
  loinc: [6301-6, 34714-6, 38875-1, 46418-0]

aptt:
  name: Activated partial thromboplastin time
  also_called: [aptt, ptt]
  unit: s
  possible: [8, 500]
  normal: [25, 36]
  typical: [20, 23.5, 28, 33, 48, 92, 150]
  typical_source: estimate
  loinc: [14979-9, 3173-2]

fibrinogen:
  name: Fibrinogen
  unit: mg/dL
  other_units: [g/L]
  possible: [0, 3000]
  normal: [190, 410]
  typical: [73, 117, 220, 325, 478, 722, 896]
  typical_source: N3C
  loinc: [3255-7, 48664-7]

# D-dimer units (DDU) are about half as large, and are not converted.
d_dimer:
  name: D-dimer, fibrinogen equivalent
  also_called: [d-dimer, d dimer]
  unit: "ug{FEU}/mL"
  other_units: ["ng{FEU}/mL"]
  possible: [0, 500]
  normal: [0, 0.5]
  typical: [0.133, 0.215, 0.42, 0.889, 2.6, 14.1, 61.8]
  typical_source: N3C
  loinc: [48065-7, 48067-3]
