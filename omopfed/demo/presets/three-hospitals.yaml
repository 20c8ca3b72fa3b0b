# Three invented hospitals, with the size and case mix of a published case study in Ibadan.
# Shares are of patients. The sicker ones return more often, so these are set for the index stays
# to have that study's figures, which docs/demo.md lists. Beds, glucose, COPD and readmission rates
# are model-written.
sites:
  ABC:
    name: ABC Hospital
    source: openmrs
    timezone: Africa/Lagos
    beds: 500
    index_stays: 5800
    readmitted: 0.14
    glucose: [6.2, 1.5]
    si_units: true
    mean_age: 56.9
    female: 0.52
    usual_stay: 5.09
    conditions: {diabetes: 0.213, hypertension: 0.451, heart_failure: 0.068, copd: 0.05}
  FGH:
    name: FGH Hospital
    source: epic
    timezone: Africa/Lagos
    beds: 400
    index_stays: 4700
    readmitted: 0.12
    glucose: [109, 25]
    mean_age: 55.6
    female: 0.5
    usual_stay: 4.8
    conditions: {diabetes: 0.186, hypertension: 0.414, heart_failure: 0.062, copd: 0.05}
  XYZ:
    name: XYZ Hospital
    source: openmrs
    timezone: Africa/Lagos
    beds: 400
    index_stays: 4700
    readmitted: 0.16
    glucose: [114, 28]
    mean_age: 58.4
    female: 0.53
    usual_stay: 5.38
    conditions: {diabetes: 0.231, hypertension: 0.472, heart_failure: 0.077, copd: 0.05}
