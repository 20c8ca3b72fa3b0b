# Five invented hospitals. `glucose` is the mean and standard deviation of the index stays' last
# values, in mmol/L where `si_units` is on and otherwise in mg/dL.
sites:
  A:
    name: Mercy-East
    source: epic
    timezone: America/New_York
    beds: 420
    index_stays: 4200
    readmitted: 0.11
    glucose: [104, 22]
  B:
    name: Lakeside
    source: cerner
    timezone: America/Chicago
    beds: 310
    index_stays: 3100
    readmitted: 0.09
    glucose: [5.8, 1.3]
    si_units: true
  C:
    name: Univ-Hosp
    source: epic-ehi
    timezone: America/Chicago
    beds: 780
    index_stays: 5600
    readmitted: 0.18
    glucose: [118, 30]
    mean_age: 60
    rural: 0.1
    conditions: {diabetes: 0.32, hypertension: 0.52, heart_failure: 0.18, copd: 0.13}
  D:
    name: Coastal Diabetes Center
    source: fhir
    timezone: America/Los_Angeles
    beds: 120
    index_stays: 1800
    readmitted: 0.41
    glucose: [8.9, 2.4]
    si_units: true
    conditions: {diabetes: 0.92, hypertension: 0.62, heart_failure: 0.2, copd: 0.1}
  E:
    name: Rural-Net
    source: meditech-npr
    timezone: America/Denver
    beds: 150
    index_stays: 2300
    readmitted: 0.07
    glucose: [99, 19]
    glucose_unit_in_comment: true
    mean_age: 65
    rural: 0.8
