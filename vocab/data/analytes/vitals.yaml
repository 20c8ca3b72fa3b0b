# Vital signs and body measures.
# README.md explains the settings and where the figures come from.

systolic_bp:
  name: Systolic blood pressure
  also_called: [systolic, sbp, bp, blood pressure]
  unit: "mm[Hg]"
  other_units: [kPa]
  possible: [0, 400]
  normal: [90, 130]
  typical: [71, 90, 108, 122, 138, 165, 189]
  typical_source: N3C
  children: {2: 92, 10: 104}
  loinc: [8480-6, 8459-0, 8460-8, 8461-6, 8479-8, 8508-4, 76534-7, 76215-3, 75997-7]

diastolic_bp:
  name: Diastolic blood pressure
  also_called: [diastolic, dbp, bp, blood pressure]
  unit: "mm[Hg]"
  other_units: [kPa]
  possible: [0, 300]
  normal: [60, 85]
  typical: [33, 47, 61, 70, 80, 94, 105]
  typical_source: N3C
  children: {2: 52, 10: 62}
  loinc: [8462-4, 8453-3, 8454-1, 8455-8, 8496-2, 76535-4, 76213-8, 75995-1]

mean_bp:
  name: Mean blood pressure
  also_called: [mean arterial pressure, map]
  unit: "mm[Hg]"
  other_units: [kPa]
  possible: [0, 300]
  normal: [70, 100]
  typical: [41, 50, 69, 81, 94, 113, 149]
  typical_source: N3C
  children: {2: 65, 10: 75}
  loinc: [8478-0, 76536-2, 76214-6]

heart_rate:
  name: Heart rate
  also_called: [pulse, pulse rate, hr]
  unit: /min
  possible: [0, 500]
  normal: [60, 100]
  typical: [47, 57, 71, 82, 98, 140, 177]
  typical_source: N3C
  children: {2: 112, 10: 88}
  loinc: [8867-4, 8889-8, 8893-0, 40443-4, 76477-9, 68999-2, 69000-8, 69001-6]

respiratory_rate:
  name: Respiratory rate
  also_called: [respirations, resp rate, rr]
  unit: /min
  possible: [0, 200]
  normal: [12, 20]
  typical: [6, 11, 16, 18, 23, 44.1, 65]
  typical_source: N3C
  children: {2: 28, 10: 20}
  loinc: [9279-1, 9303-9, 76270-8]

body_temperature:
  name: Body temperature
  also_called: [temperature, temp]
  unit: Cel
  other_units: ["[degF]"]
  possible: [13, 47]
  normal: [36.1, 37.5]
  typical: [34.9, 35.7, 36.4, 36.7, 37, 37.8, 38.7]
  typical_source: N3C
  loinc: [8310-5, 8331-1, 8332-9, 8328-7, 8333-7, 8329-5, 75539-7, 76011-6]

oxygen_saturation:
  name: Oxygen saturation, arterial
  also_called: [oxygen saturation, spo2, sao2, o2 sat]
  unit: "%"
  other_units: ["1"]
  possible: [0, 100]
  normal: [94, 100]
  typical: [82, 91, 95, 98, 99, 100, 100]
  typical_source: N3C
  loinc: [2708-6, 59408-5, 59410-1, 59417-6]

body_weight:
  name: Body weight
  also_called: [weight, wt]
  unit: kg
  other_units: ["[lb_av]", g, "[oz_av]"]
  possible: [0.1, 650]
  typical: [41, 49, 64, 78, 94, 125, 158]
  typical_source: estimate
  children: {2: 13, 5: 19, 10: 34, 14: 53, 17: 64}
  loinc: [29463-7, 3141-9, 3142-7, 8335-2, 8350-1, 8351-9, 79348-9]

body_height:
  name: Body height
  also_called: [height, ht]
  unit: cm
  other_units: ["[in_i]", m]
  possible: [15, 275]
  typical: [145, 151, 160, 168, 176, 186, 193]
  typical_source: estimate
  children: {2: 88, 5: 110, 10: 139, 14: 162}
  loinc: [8302-2, 3137-7, 3138-5, 8308-9, 8306-3]

bmi:
  name: Body mass index
  also_called: [bmi]
  unit: kg/m2
  possible: [5, 250]
  normal: [18.5, 25]
  typical: [14.2, 17, 23.3, 28.3, 33.4, 43.1, 54]
  typical_source: N3C
  children: {2: 16.4, 8: 16.4, 14: 20, 17: 22}
  loinc: [39156-5, 89270-3]
