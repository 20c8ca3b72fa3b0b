# An older release of the MIMIC-IV demo, through an independent ETL to CDM 5.3.1.
source: omop
covers: {from: 2100-01-01, to: 2250-01-01}
timezone: America/New_York
categories:
  # That ETL files emergency and same-day surgical admissions under the room that they began in.
  class: {8870: inpatient, 8883: inpatient, 38004207: outpatient}
  disposition: {4216643: death, 40482021: ama, 38004279: acute_transfer, 8971: facility}
