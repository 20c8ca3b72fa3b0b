# What the demo hospitals record. The figures are model-written and only meant to look ordinary.
# `si` replaces settings at a hospital that uses SI units. The drugs are all taken by mouth.
tests:
  glucose:
    {name: Glucose, loinc: 2345-7, unit: mg/dL, low: 70, high: 105,
     si: {loinc: 14749-6, unit: mmol/L, low: 3.9, high: 5.8, decimals: 1}}
  creatinine:
    {name: Creatinine, loinc: 2160-0, unit: mg/dL, low: 0.6, high: 1.3, decimals: 2,
     si: {loinc: 14682-9, unit: umol/L, low: 53, high: 115, decimals: 0}}
  sodium: {name: Sodium, loinc: 2951-2, unit: mmol/L, low: 135, high: 145}
  troponin: {name: Troponin I, loinc: 10839-9, unit: ng/mL, low: 0, high: 0.04, decimals: 2}
  urine_glucose: {name: Urine glucose, loinc: 2350-7, unit: mg/dL, low: 0, high: 15}
  covid: {name: SARS-CoV-2 RNA, loinc: 94500-6}
  blood_pressure: {name: Blood pressure, loinc: 85354-9, unit: mmHg, vital: true}
  systolic_bp: {name: Systolic blood pressure, loinc: 8480-6, unit: mmHg, vital: true}
  diastolic_bp: {name: Diastolic blood pressure, loinc: 8462-4, unit: mmHg, vital: true}
  heart_rate: {name: Pulse, loinc: 8867-4, unit: /min, vital: true}
  temperature: {name: Temperature, loinc: 8310-5, unit: Cel, decimals: 1, vital: true}
  weight: {name: Weight, loinc: 29463-7, unit: kg, decimals: 1, vital: true}
  height: {name: Height, loinc: 8302-2, unit: cm, vital: true}

# ICD-10-CM. `shows` names the feature that the code sets.
diagnoses:
  E11.9: {name: Type 2 diabetes, shows: diabetes}
  E11.65: {name: Type 2 diabetes with hyperglycemia, shows: diabetes}
  E11.22: {name: Type 2 diabetes with kidney disease, shows: diabetes}
  E10.9: {name: Type 1 diabetes, shows: diabetes}
  I10: {name: Hypertension, shows: hypertension}
  I50.9: {name: Heart failure, shows: heart_failure}
  I50.22: {name: Chronic systolic heart failure, shows: heart_failure}
  J44.9: {name: COPD, shows: copd}
  J44.1: {name: COPD exacerbation, shows: copd}
  J43.9: {name: Emphysema, shows: copd}
  J18.9: {name: Pneumonia}
  A41.9: {name: Sepsis}
  N39.0: {name: Urinary tract infection}
  N17.9: {name: Acute kidney injury}
  N18.30: {name: Chronic kidney disease stage 3}
  R07.9: {name: Chest pain}
  I48.91: {name: Atrial fibrillation}
  J45.909: {name: Asthma}

# ICD-10-PCS. Section 0 is major.
procedures:
  0DBN0ZZ: {name: Excision of sigmoid colon, major: true}
  0SRC0L9: {name: Partial replacement of right knee, major: true}
  "0210098": {name: Coronary artery bypass, major: true}
  B244ZZ3: {name: Ultrasonography of right heart}
  4A020N6: {name: Measurement of right heart pressure}

# RxNorm. `share` is of stays; with the condition under `treats` it is four times as much.
# `has` lists the ingredients, and `part` is the code of a combination's first.
drugs:
  "313782": {name: acetaminophen 325 mg tablet, dose: 650, share: 0.6, has: [acetaminophen]}
  "857005":
    {name: hydrocodone-acetaminophen 7.5-325 mg tablet, dose: 7.5, share: 0.15,
     has: [acetaminophen, hydrocodone], part: "161"}
  "1049221":
    {name: oxycodone-acetaminophen 5-325 mg tablet, dose: 5, share: 0.15,
     has: [acetaminophen, oxycodone], part: "161"}
  "310965": {name: ibuprofen 200 mg tablet, dose: 400, share: 0.2, has: [ibuprofen]}
  "198014": {name: naproxen 500 mg tablet, dose: 500, share: 0.1, has: [naproxen]}
  "308191": {name: amoxicillin 500 mg capsule, dose: 500, share: 0.15, has: [amoxicillin]}
  "562251":
    {name: amoxicillin-clavulanate 250-125 mg tablet, dose: 250, share: 0.2,
     has: [amoxicillin, clavulanate], part: "723"}
  "309097": {name: cefuroxime 250 mg tablet, dose: 250, share: 0.25, has: [cefuroxime]}
  "310325": {name: ferrous sulfate 325 mg tablet, dose: 325, share: 0.2, has: [ferrous sulfate]}
  "966222": {name: levothyroxine 75 mcg tablet, dose: 0.075, share: 0.15, has: [levothyroxine]}
  "243670": {name: aspirin 81 mg tablet, dose: 81, share: 0.4, has: [aspirin]}
  "309362": {name: clopidogrel 75 mg tablet, dose: 75, share: 0.15, has: [clopidogrel]}
  "312961": {name: simvastatin 20 mg tablet, dose: 20, share: 0.15, has: [simvastatin]}
  "259255":
    {name: atorvastatin 80 mg tablet, dose: 80, share: 0.18, treats: diabetes, has: [atorvastatin]}
  "314076":
    {name: lisinopril 10 mg tablet, dose: 10, share: 0.1, treats: hypertension, has: [lisinopril]}
  "314077":
    {name: lisinopril 20 mg tablet, dose: 20, share: 0.08, treats: diabetes, has: [lisinopril]}
  "197361":
    {name: amlodipine 5 mg tablet, dose: 5, share: 0.12, treats: hypertension, has: [amlodipine]}
  "310798":
    {name: hydrochlorothiazide 25 mg tablet, dose: 25, share: 0.08, treats: hypertension,
     has: [hydrochlorothiazide]}
  "197604":
    {name: digoxin 0.125 mg tablet, dose: 0.125, share: 0.06, treats: heart_failure, has: [digoxin]}
  "855302":
    {name: warfarin 2 mg tablet, dose: 2, share: 0.1, treats: heart_failure, has: [warfarin]}
  "312615": {name: prednisone 20 mg tablet, dose: 40, share: 0.15, treats: copd, has: [prednisone]}
