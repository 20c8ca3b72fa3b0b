about: The CSV export of Synthea, MITRE's generator of synthetic patients.
tables:
  patients:
    required: true
    drives: [patients]
    columns: [Id, BIRTHDATE, GENDER]
    optional: [DEATHDATE, RACE, ETHNICITY, STATE, ZIP]
    postcode_columns: [ZIP]
    times: [BIRTHDATE, DEATHDATE]
  encounters:
    required: true
    drives: [visits]
    columns: [Id, START, STOP, PATIENT, ENCOUNTERCLASS]
    optional: [PROVIDER, ORGANIZATION]
    times: [START, STOP]
    dated_by: START
  conditions:
    drives: [diagnoses]
    columns: [START, PATIENT, ENCOUNTER, CODE]
    optional: [SYSTEM, DESCRIPTION]
    times: [START]
    dated_by: START
  procedures:
    drives: [procedures]
    columns: ["START|DATE", PATIENT, ENCOUNTER, CODE]  # Older exports say DATE.
    optional: [SYSTEM, DESCRIPTION]
    times: [START, DATE]
  observations:
    drives: [results]
    columns: [DATE, PATIENT, ENCOUNTER, CODE, VALUE, UNITS]
    optional: [DESCRIPTION]
    times: [DATE]
    dated_by: DATE
  medications:
    drives: [medications]
    columns: [START, STOP, PATIENT, ENCOUNTER, CODE]
    optional: [DESCRIPTION]
    times: [START, STOP]
    dated_by: START
  devices:  # UDI is a serial number, which identifies its bearer.
    drives: [devices]
    columns: [START, STOP, PATIENT, ENCOUNTER, CODE]
    optional: [DESCRIPTION]
    times: [START, STOP]
    dated_by: START
  immunizations:
    drives: [medications]
    columns: [DATE, PATIENT, ENCOUNTER, CODE]
    optional: [DESCRIPTION]
    times: [DATE]
    dated_by: DATE

categories:
  race:
    american_indian: [native]
    pacific_islander: [hawaiian]
  class:
    outpatient: [wellness, urgentcare, home, virtual]
    non_acute: [snf, hospice]
