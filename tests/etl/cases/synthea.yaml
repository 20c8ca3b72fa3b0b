settings: {source: synthea}
shared:
  patients:
    - {Id: p, BIRTHDATE: 1950-02-03, GENDER: F, SSN: 999-00-0000}
  encounters:
    - &stay {Id: e, PATIENT: p, ENCOUNTERCLASS: inpatient, START: "2023-03-01T14:00:00Z", STOP: "2023-03-04T18:00:00Z"}

cases:
  Synthea's own words for race and ethnicity:
    rows:
      patients: [{Id: q, BIRTHDATE: 1960-01-01, GENDER: M, RACE: native, ETHNICITY: nonhispanic, DEATHDATE: 2024-01-02}]
    written: {persons: [{sex: male, race: american_indian, ethnicity: not_hispanic, death: "2024-01-02 00:00"}]}

  times are in UTC, and a nursing stay is no admission:
    rows:
      encounters:
        - {<<: *stay, Id: e1, ENCOUNTERCLASS: snf, START: "2023-03-01T02:00:00Z"}
        - {<<: *stay, Id: e2, ENCOUNTERCLASS: urgentcare}
    written: {visits: [{class: non_acute, start: "2023-02-28 20:00"}, {class: outpatient}]}

  a code is SNOMED unless the file says otherwise:
    rows:
      conditions:
        - {START: 2023-03-01, PATIENT: p, ENCOUNTER: e, CODE: 59621000}
        - {START: 2023-03-01, PATIENT: p, ENCOUNTER: e, CODE: I10, SYSTEM: "http://hl7.org/fhir/sid/icd-10-cm"}
    written: {events: [{vocabulary: SNOMED, concept_id: 320128}, {vocabulary: ICD10CM, concept_id: 320128}]}

  an older export dates a procedure by DATE:
    rows:
      procedures: [{DATE: "2023-03-02T15:00:00Z", PATIENT: p, ENCOUNTER: e, CODE: 430193006}]
    written: {events: [{kind: procedures, time: "2023-03-02 09:00"}]}

  a quality-of-life score has no encounter and no public code:
    rows:
      observations:
        - {DATE: "2023-03-02T15:00:00Z", PATIENT: p, ENCOUNTER: e, CODE: 2345-7, VALUE: 99.0, UNITS: mg/dL}
        - {DATE: "2023-03-02T15:00:00Z", PATIENT: p, CODE: QALY, VALUE: 70.1, UNITS: a}
    written:
      events:
        - {analyte: glucose, value: 99, unit: mg/dL}
        - {source_code: QALY, vocabulary: null, visit_start: null}

  drugs and vaccines:
    rows:
      medications: [{START: "2023-03-02T15:00:00Z", STOP: "", PATIENT: p, ENCOUNTER: e, CODE: 243670}]
      immunizations: [{DATE: "2023-03-02T15:00:00Z", PATIENT: p, ENCOUNTER: e, CODE: 8}]
    written: {events: [{concept_id: 19059056, type: prescription}, {vocabulary: CVX, code: "08", type: immunization}]}

  the state, the provider, the organization and a device:
    rows:
      patients: [{Id: r, BIRTHDATE: 1961-01-01, GENDER: M, STATE: Ohio, CITY: Dayton}]
      encounters: [{<<: *stay, Id: e3, PATIENT: r, PROVIDER: d, ORGANIZATION: o}]
      devices: [{START: "2023-03-02T15:00:00Z", STOP: "", PATIENT: r, ENCOUNTER: e3, CODE: 705643001, UDI: "(01)1"}]
    written:
      persons: [{region: Ohio}]
      visits: [{care_site: o, has_provider: "True"}]
      events: [{omop_table: device_exposure, concept_id: 45767945, visit_start: "2023-03-01 08:00"}]
