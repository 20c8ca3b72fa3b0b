# Proteins, enzymes, liver tests, iron studies and heart markers in serum or plasma.
# README.md explains the settings and where the figures come from.

albumin:
  name: Albumin
  also_called: [alb]
  unit: g/dL
  other_units: [g/L, umol/L]
  molar_mass: 66437
  possible: [0.2, 10]
  normal: [3.5, 5.1]
  typical: [1.8, 2.4, 3.3, 3.9, 4.3, 4.7, 4.9]
  typical_source: N3C
  loinc: [1751-7/54347-0, 61151-7/62235-7, 61152-5/62234-0, 2862-1/54347-0]

total_protein:
  name: Protein, total
  also_called: [total protein, protein]
  unit: g/dL
  other_units: [g/L]
  possible: [1, 20]
  normal: [6.2, 8.2]
  typical: [4.2, 5.1, 6.4, 7.0, 7.4, 8.1, 8.9]
  typical_source: estimate
  loinc: [2885-2]

globulin:
  name: Globulin
  also_called: [glob]
  unit: g/dL
  other_units: [g/L]
  possible: [0.1, 15]
  normal: [2, 3.7]
  typical: [1.5, 1.9, 2.5, 2.9, 3.4, 4.3, 5.5]
  typical_source: estimate
  loinc: [2336-6, 10834-0]

bilirubin:
  name: Bilirubin, total
  also_called: [total bilirubin, bilirubin, tbili, bili]
  unit: mg/dL
  other_units: [umol/L, mg/L]
  molar_mass: 584.66
  possible: [0, 100]
  normal: [0.2, 1.2]
  typical: [0.1, 0.2, 0.4, 0.5, 0.8, 2.5, 13.1]
  typical_source: N3C
  children: {1: 0.4}
  loinc: [1975-2/14631-6, 42719-5/54363-7, 59827-6/89872-6, 59828-4/89871-8, 1975-2/77137-8]

direct_bilirubin:
  name: Bilirubin, direct
  also_called: [direct bilirubin, conjugated bilirubin, dbili]
  unit: mg/dL
  other_units: [umol/L, mg/L]
  molar_mass: 584.66
  possible: [0, 100]
  normal: [0, 0.3]
  typical: [0.0195, 0.039, 0.1, 0.2, 0.4, 2.3, 9.91]
  typical_source: N3C, with zeros replaced by estimates
  loinc: [1968-7/14629-0, 15152-2/29760-6]

indirect_bilirubin:
  name: Bilirubin, indirect
  also_called: [indirect bilirubin, unconjugated bilirubin]
  unit: mg/dL
  other_units: [umol/L, mg/L]
  molar_mass: 584.66
  possible: [0, 100]
  normal: [0.2, 0.9]
  typical: [0.0495, 0.099, 0.2, 0.4, 0.6, 1.9, 8.21]
  typical_source: N3C, with zeros replaced by estimates
  children: {1: 0.3}
  loinc: [1971-1/14630-8]

alt:
  name: Alanine aminotransferase
  also_called: [alt, sgpt, alat]
  unit: U/L
  other_units: [ukat/L]
  possible: [0, 50000]
  normal: [7, 45]
  typical: [6, 8, 14, 21, 32, 102, 301]
  typical_source: N3C
  loinc: [1742-6, 1743-4, 1744-2, 76625-3, 77144-4]

ast:
  name: Aspartate aminotransferase
  also_called: [ast, sgot, asat]
  unit: U/L
  other_units: [ukat/L]
  possible: [0, 50000]
  normal: [10, 40]
  typical: [9, 12, 17, 23, 34, 91, 369]
  typical_source: N3C
  loinc: [1920-8, 30239-8, 88112-8]

alkaline_phosphatase:
  name: Alkaline phosphatase
  also_called: [alk phos, alp]
  unit: U/L
  other_units: [ukat/L]
  possible: [0, 20000]
  normal: [40, 125]
  typical: [32, 43, 63, 81, 111, 240, 550]
  typical_source: estimate
  children: {1: 230, 13: 230, 16: 110}
  loinc: [6768-6, 1783-0, 77141-0]

ggt:
  name: Gamma glutamyl transferase
  also_called: [ggt, gamma gt]
  unit: U/L
  other_units: [ukat/L]
  possible: [0, 20000]
  normal: [7, 55]
  typical: [7, 10, 19, 36, 92, 420, 1100]
  typical_source: estimate
  children: {1: 14, 14: 17}
  loinc: [2324-2]

ldh:
  name: Lactate dehydrogenase
  also_called: [ldh, ld]
  unit: U/L
  other_units: [ukat/L]
  possible: [0, 100000]
  normal: [120, 245]
  typical: [110, 144, 191, 257, 394, 928, 2170]
  typical_source: N3C
  loinc: [2532-0, 14804-9, 14805-6]

creatine_kinase:
  name: Creatine kinase
  also_called: [ck, cpk]
  unit: U/L
  other_units: [ukat/L]
  possible: [0, 1000000]
  normal: [30, 210]
  typical: [13, 24, 60, 120, 310, 2400, 13000]
  typical_source: estimate
  loinc: [2157-6]

lipase:
  name: Lipase
  unit: U/L
  other_units: [ukat/L]
  possible: [0, 100000]
  normal: [12, 65]
  typical: [5, 9, 20, 34, 70, 380, 2200]
  typical_source: estimate
  loinc: [3040-3]

amylase:
  name: Amylase
  unit: U/L
  other_units: [ukat/L]
  possible: [0, 50000]
  normal: [28, 105]
  typical: [12, 21, 41, 61, 94, 280, 900]
  typical_source: estimate
  loinc: [1798-8]

crp:
  name: C reactive protein
  also_called: [c-reactive protein, crp]
  unit: mg/L
  other_units: [mg/dL]
  molar_mass: 105000
  possible: [0, 1000]
  normal: [0, 6]
  normal_varies: 1.6
  typical: [0.2, 0.7, 3.07, 11, 41, 159, 283]
  typical_source: N3C
  loinc: [1988-5/76485-2, 30522-7/76486-0, 71426-1/76486-0, 48421-2/76485-2]

procalcitonin:
  name: Procalcitonin
  also_called: [pct]
  unit: ng/mL
  possible: [0, 5000]
  normal: [0, 0.15]
  normal_varies: 3
  typical: [0.01975, 0.0395, 0.09, 0.21, 0.825, 9.63, 57.6]
  typical_source: N3C, with zeros replaced by estimates
  loinc: [33959-8, 75241-0]

ferritin:
  name: Ferritin
  unit: ng/mL
  other_units: [pmol/L]
  molar_mass: 445000
  possible: [0, 500000]
  normal: [20, 250]
  normal_varies: 1.7
  typical: [4, 8, 32, 104, 372, 1660, 4640]
  typical_source: N3C
  loinc: [2276-4]

iron:
  name: Iron
  also_called: [fe]
  unit: ug/dL
  other_units: [umol/L]
  molar_mass: 55.845
  possible: [0, 3000]
  normal: [45, 165]
  typical: [10, 16, 36, 62, 93, 158, 235]
  typical_source: estimate
  loinc: [2498-4/14798-3]

iron_binding_capacity:
  name: Iron binding capacity
  also_called: [tibc]
  unit: ug/dL
  other_units: [umol/L]
  molar_mass: 55.845
  possible: [10, 1500]
  normal: [250, 440]
  typical: [100, 145, 235, 295, 352, 440, 510]
  typical_source: estimate
  loinc: [2500-7/14800-7]

transferrin:
  name: Transferrin
  unit: mg/dL
  other_units: [g/L, umol/L]
  molar_mass: 79570
  possible: [5, 1200]
  normal: [200, 360]
  typical: [75, 108, 180, 230, 275, 345, 400]
  typical_source: estimate
  loinc: [3034-6]

haptoglobin:
  name: Haptoglobin
  unit: mg/dL
  other_units: [g/L]
  possible: [0, 2000]
  normal: [30, 200]
  typical: [5, 12, 80, 155, 250, 410, 560]
  typical_source: estimate
  loinc: [4542-7]

# N3C pools troponins T and I.
troponin_t:
  name: Troponin T
  also_called: [troponin, tnt, ctnt]
  unit: ng/mL
  other_units: [ng/L]
  possible: [0, 500]
  normal: [0, 0.014]
  normal_varies: 3
  typical: [0.002, 0.004, 0.01, 0.0255, 0.1, 1.48, 9.38]
  typical_source: N3C, with zeros replaced by estimates
  loinc: [6598-7, 48425-3, 6597-9, 67151-1]

troponin_i:
  name: Troponin I
  also_called: [troponin, tni, ctni]
  unit: ng/mL
  other_units: [ng/L]
  possible: [0, 2000]
  normal: [0, 0.035]
  normal_varies: 3
  typical: [0.002, 0.004, 0.01, 0.0255, 0.1, 1.48, 9.38]
  typical_source: N3C, with zeros replaced by estimates
  loinc: [10839-9, 89579-7]

ck_mb:
  name: Creatine kinase MB, by mass
  also_called: [ck-mb, ckmb]
  unit: ng/mL
  possible: [0, 5000]
  normal: [0, 6]
  normal_varies: 1.7
  typical: [0.4, 0.8, 1.7, 3, 6.5, 40, 170]
  typical_source: estimate
  loinc: [13969-1]

bnp:
  name: Natriuretic peptide B
  also_called: [bnp]
  unit: pg/mL
  other_units: [pmol/L]
  molar_mass: 3464
  possible: [0, 100000]
  normal: [0, 100]
  typical: [6, 13, 41, 118, 396, 1960, 5500]
  typical_source: N3C
  loinc: [30934-4/47092-2, 42637-9/47092-2]

nt_probnp:
  name: NT-proBNP
  also_called: [nt probnp, probnp]
  unit: pg/mL
  other_units: [pmol/L]
  molar_mass: 8457
  possible: [0, 1000000]
  normal: [0, 300]
  normal_varies: 3
  typical: [9.99, 27.9, 151, 699, 2980, 19100, 48400]
  typical_source: N3C
  loinc: [33762-6/33763-4, 83107-3/83108-1, 71425-3/83108-1]
