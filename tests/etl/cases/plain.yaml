settings: {source: plain, mappings: [maps.csv], leave_out: [opt-outs.csv], notes: true, postcodes: postcodes.csv}
site_files:
  maps.csv: |
    kind,code,vocabulary,concept_code,unit,stated_unit,from
    results,GLU,LOINC,2345-7,,,
    results,NA,LOINC,2951-2,,,
    results,BP,LOINC,85354-9,mm[Hg],,
    results,POC,LOINC,2339-0,mg/dL,,
    results,NEW,LOINC,2345-7,,,
    results,NEW,LOINC,2345-7,mmol/L,mg/dL,2023-06-01
    results,BP2,LOINC,8480-6,mm[Hg],,
    results,BP2,LOINC,8462-4,mm[Hg],,
    diagnoses,DM,ICD10CM,E11.9,,,
  opt-outs.csv: "patient_id\nO1\n42.00\n"
  postcodes.csv: "postcode,residence\n2139,urban\n59001,rural\n"
shared:
  patients:
    - {patient_id: P, birth_date: 1960-05-04, sex: F}
    - {patient_id: Q, birth_date: 1970-01-02, sex: M}
    - {patient_id: "007", birth_date: 1980-01-02, sex: M}
  visits:
    - {visit_id: V, patient_id: P, class: inpatient, start: "2023-03-01 10:00", end: "2023-03-05 12:00"}
    - {visit_id: W, patient_id: Q, class: inpatient, start: "2023-04-01 10:00", end: "2023-04-05 12:00"}
cases:
  molar glucose is converted, and moves to the code for mass:
    rows: {results: [{patient_id: P, system: LOINC, code: 14749-6, time: "2023-03-02 08:00", value: 5.5, unit: mmol/L, low: 3.9, high: 6.1}]}
    written:
      events:
        - {omop_table: measurement, concept_id: 3004501, value: 99.1001, unit: mg/dL, unit_concept_id: 8840,
           low: 70.27098, high: 109.91102, source_code: 14749-6, value_text: "5.5", unit_text: mmol/L, unit_origin: stated}
  micromolar creatinine:
    rows: {results: [{patient_id: P, system: LOINC, code: 2160-0, time: "2023-03-02 08:00", value: 88.42, unit: µmol/L}]}
    written: {events: [{value: 1, unit: mg/dL}]}
  Fahrenheit has an offset:
    rows: {results: [{patient_id: P, system: LOINC, code: 8310-5, time: "2023-03-02 08:00", value: 98.6, unit: °F}]}
    written: {events: [{value: 37, unit: Cel}]}
  pounds and ounces:
    rows:
      results:
        - {patient_id: P, system: LOINC, code: 29463-7, time: "2023-03-02 08:00", value: 150, unit: lbs}
        - {patient_id: P, system: LOINC, code: 29463-7, time: "2023-03-03 08:00", value: 2400, unit: oz}
        - {patient_id: P, system: LOINC, code: 29463-7, time: "2023-03-04 08:00", value: 149 lb 8 oz}
    written: {events: [{value: 68.0388555, unit: kg}, {value: 68.0388555, unit: kg}, {value: 67.81205932, unit_origin: text}]}
  feet and inches:
    rows: {results: [{patient_id: P, system: LOINC, code: 8302-2, time: "2023-03-02 08:00", value: "5' 7\""}]}
    written: {events: [{value: 170.18, unit: cm}]}
  a comparator is an operator, and an exact value has none:
    rows:
      results:
        - {patient_id: P, system: local, code: GLU, time: "2023-03-02 09:00", value: "<5", unit: mg/dL}
        - {patient_id: P, system: local, code: GLU, time: "2023-03-02 09:01", value: 180 H, unit: mg/dL}
    written: {events: [{value: 5, operator_concept_id: 4171756}, {value: 180, operator_concept_id: null}]}
  a blood pressure gives two rows:
    rows: {results: [{patient_id: P, system: local, code: BP, time: "2023-03-02 08:00", value: 180/110}]}
    written:
      events:
        - {analyte: systolic_bp, value: 180, unit: "mm[Hg]", unit_origin: mapped}
        - {analyte: diastolic_bp, value: 110, unit: "mm[Hg]", value_text: 180/110}
  a blood pressure that is mapped to both halves still gives two rows:
    rows: {results: [{patient_id: P, system: local, code: BP2, time: "2023-03-02 08:00", value: 180/110}]}
    written: {events: [{analyte: systolic_bp, value: 180}, {analyte: diastolic_bp, value: 110}]}
  two numbers under another code stay text:
    rows: {results: [{patient_id: P, system: local, code: GLU, time: "2023-03-02 09:02", value: 120/80, unit: mg/dL}]}
    written: {events: [{value: null, value_text: 120/80}]}
  text that only one engine would take for a number:
    rows:
      results:
        - {patient_id: P, system: local, code: XYZ, time: "2023-03-02 09:03", value: Infinity}
        - {patient_id: P, system: local, code: XYZ, time: "2023-03-02 09:04", value: "1e400"}
    written: {events: [{value: null}, {value: null}]}
  a qualitative answer is a concept:
    rows: {results: [{patient_id: P, system: local, code: XYZ, time: "2023-03-02 09:05", value: Not Detected}]}
    written: {events: [{value: null, value_concept_id: 9190}]}
  a unit that stands only in the comment:
    rows: {results: [{patient_id: P, system: local, code: GLU, time: "2023-03-02 10:00", value: 6, comment: "Result reported in mmol/L. Called 03/02/2023 10:15"}]}
    written: {events: [{value: 108.1092, unit: mg/dL, unit_origin: text, unit_text: null}]}
  a unit in the comment that belongs to something else:
    rows: {results: [{patient_id: P, system: local, code: GLU, time: "2023-03-02 11:00", value: 140, comment: potassium 4.1 mmol/L}]}
    written: {events: [{value: 140, unit: null, unit_concept_id: null}]}
  a unit in the name or the range:
    rows:
      results:
        - {patient_id: P, system: local, code: GLU, name: Glucose (mmol/L), time: "2023-03-02 12:00", value: 10}
        - {patient_id: P, system: local, code: GLU, range: 3.9-6.1 mmol/L, time: "2023-03-02 12:01", value: 10}
    written: {events: [{value: 180.182, low: null, unit_origin: text}, {value: 180.182, low: 70.27098}]}
  a unit in a note of the same visit:
    rows:
      results:
        - {patient_id: P, visit_id: V, system: local, code: GLU, time: "2023-03-02 13:00", value: 7.7}
        - {patient_id: Q, visit_id: W, system: local, code: GLU, time: "2023-04-02 13:00", value: 7.7}
      notes: [{patient_id: P, visit_id: V, time: "2023-03-02 15:00", text: "Feels well. Glucose 7.7 mmol/L at noon."}]
    written: {events: [{value: 138.74014, unit_origin: text}, {value: 7.7, unit: null}, {omop_table: note}]}
  a unit that is not understood is concept 0:
    rows: {results: [{patient_id: P, system: local, code: GLU, time: "2023-03-02 14:00", value: 99, unit: blorp}]}
    written: {events: [{value: 99, unit: null, unit_concept_id: 0, unit_text: blorp}]}
  a unit of the wrong dimension is not converted:
    rows: {results: [{patient_id: P, system: local, code: GLU, time: "2023-03-02 15:00", value: 99, unit: kg}]}
    written: {events: [{value: 99, unit: kg}]}
  a value that contradicts its label has no unit:
    rows: {results: [{patient_id: P, system: local, code: GLU, time: "2023-03-02 16:00", value: 5.5 mmol/L, unit: mg/dL}]}
    written: {events: [{value: 5.5, unit: null, unit_concept_id: 0}]}
  a mapped unit gives way where rows state several:
    rows:
      results:
        - {patient_id: P, system: local, code: POC, time: "2023-03-02 08:00", value: 100}
        - {patient_id: P, system: local, code: POC, time: "2023-03-02 08:01", value: 101, unit: mg/dL}
        - {patient_id: P, system: local, code: POC, time: "2023-03-02 08:02", value: 10, unit: mmol/L}
    written: {events: [{value: 100, unit_origin: mapped}, {value: 101, unit_origin: stated}, {value: 180.182}]}
  a mapping line corrects a label from a date on:
    rows:
      results:
        - {patient_id: P, system: local, code: NEW, time: "2023-05-31 23:00", value: 100, unit: mg/dL}
        - {patient_id: P, system: local, code: NEW, time: "2023-06-01 00:00", value: 10, unit: mg/dL}
    written: {events: [{value: 100, unit_origin: stated}, {value: 180.182, unit_origin: mapped}]}
  NA is a code and not a null:
    rows: {results: [{patient_id: P, system: local, code: NA, time: "2023-03-02 08:00", value: 140, unit: mEq/L}]}
    written: {events: [{analyte: sodium, value: 140}]}
  an unmapped code keeps its row:
    rows: {diagnoses: [{patient_id: P, system: local, code: WHAT, date: 2023-03-02}]}
    written: {events: [{omop_table: condition_occurrence, concept_id: 0, source_code: WHAT}]}
  ICD with and without its dot, and through a local map:
    rows:
      diagnoses:
        - {patient_id: P, system: ICD10CM, code: E11.9, date: 2023-03-02}
        - {patient_id: P, system: icd-10-cm, code: e119, date: 2023-03-03}
        - {patient_id: P, system: local, code: DM, date: 2023-03-04}
    written: {events: [&e119 {vocabulary: ICD10CM, code: E11.9, omop_table: condition_occurrence}, *e119, *e119]}
  the concept's domain picks the table:
    rows: {procedures: [{patient_id: P, system: LOINC, code: 2345-7, date: 2023-03-02}]}
    written: {events: [{kind: procedures, omop_table: measurement}]}

  an offset moves a time to the site's clock, in any century:
    rows:
      results:
        - {patient_id: P, system: local, code: T, time: "2023-03-12T07:59:59Z", value: 1}
        - {patient_id: P, system: local, code: T, time: "2023-03-12T08:00:00Z", value: 2}
        - {patient_id: P, system: local, code: T, time: "2150-07-01T12:00:00+05:30", value: 3}
    written:
      events:
        - {value: 1, time: "2023-03-12 01:59:59"}
        - {value: 2, time: "2023-03-12 03:00:00"}
        - {value: 3, time: "2150-07-01 01:30:00"}
  an event with no time or patient takes its visit's:
    rows: {diagnoses: [{visit_id: W, system: local, code: A}]}
    written: {events: [{time: "2023-04-01 10:00", birth_date: 1970-01-02}]}
  an event with no usable time:
    rows:
      diagnoses:
        - {patient_id: P, system: local, code: B}
        - {patient_id: P, visit_id: V, system: local, code: B, date: 2023-02-30 x}
    not_written: [no_time, unreadable_time]
  a repeated row is merged, unless its record id differs:
    rows:
      results:
        - {patient_id: P, system: local, code: R, time: "2023-03-02 08:00", value: 1}
        - {patient_id: P, system: local, code: R, time: "2023-03-02 08:00", value: 1}
        - {patient_id: P, system: local, code: R, time: "2023-03-02 08:00", value: 1, record_id: r2}
    written: {events: [{value: 1}, {value: 1}]}
    not_written: [duplicate]
  a status that is not valid, or not known:
    rows:
      results:
        - {patient_id: P, system: local, code: S, time: "2023-03-02 08:00", value: 1, status: Entered-in-error}
        - {patient_id: P, system: local, code: S, time: "2023-03-02 08:00", value: 1, status: whatever}
    not_written: [in_error, unknown_status]
  an id that lost its zeros is no match, and the reason says so:
    rows:
      diagnoses:
        - {patient_id: "7", system: local, code: A, date: 2023-03-02}
        - {patient_id: "8", system: local, code: A, date: 2023-03-02}
    not_written: [id_spelt_differently, unknown_patient]
  another patient's visit:
    rows: {diagnoses: [{patient_id: P, visit_id: W, system: local, code: A, date: 2023-04-02}]}
    not_written: [visit_of_another_patient]
  an unknown visit costs the event only its link:
    rows: {diagnoses: [{patient_id: P, visit_id: nowhere, system: local, code: C, date: 2023-03-02}]}
    written: {events: [{visit_id: null}]}

  a result follows its emergency visit into the stay:
    rows:
      visits: [{visit_id: E1, patient_id: P, class: emergency, start: "2023-03-01 06:00", end: "2023-03-01 10:00"}]
      merges: [{record: visit, from_id: E1, to_id: V}]
      results: [{patient_id: P, visit_id: E1, system: local, code: L, time: "2023-03-01 07:00", value: 1}]
    written: {visits: [], events: [{visit_start: "2023-03-01 10:00"}]}
    not_written: [merged_record]
  merged patients are followed through a chain:
    rows:
      patients:
        - {patient_id: M1, birth_date: 1951-01-01, sex: F, death_date: 2024-05-02}
        - {patient_id: M3, birth_date: 1953-01-01, sex: F}
      merges: [{record: patient, from_id: M1, to_id: M2}, {record: patient, from_id: M2, to_id: M3}]
      diagnoses:
        - {patient_id: M1, system: local, code: A, date: 2023-03-02}
        - {patient_id: M2, system: local, code: B, date: 2023-03-02}
    written:
      persons: [{birth_date: 1953-01-01, death: "2024-05-02 00:00"}]
      events: [{birth_date: 1953-01-01}, {birth_date: 1953-01-01}]
    not_written: [merged_record]
  a circle of merges merges nobody:
    rows:
      patients: [{patient_id: C1, birth_date: 1951-01-01, sex: F}, {patient_id: C2, birth_date: 1952-01-01, sex: F}]
      merges: [{record: patient, from_id: C1, to_id: C2}, {record: patient, from_id: C2, to_id: C1}]
    written: {persons: [{birth_date: 1951-01-01}, {birth_date: 1952-01-01}]}
    not_written: [conflicting_rows, conflicting_rows]
  two dates of death give one:
    rows:
      patients:
        - {patient_id: D, birth_date: 1940-01-01, sex: M, death_date: 2024-05-02}
        - {patient_id: D, birth_date: 1940-01-01, sex: M, death_date: 2024-05-09, race: Asian}
    written: {persons: [{death: "2024-05-09 00:00", race: asian}]}
    not_written: [duplicate]
  rows that disagree on a birth date, with and without a later one:
    rows:
      patients:
        - {patient_id: X, birth_date: 1940-01-01, sex: M}
        - {patient_id: X, birth_date: 1990-01-01, sex: M}
        - {patient_id: Y, birth_date: 1940-01-01, sex: M, as_of: 2022-01-01}
        - {patient_id: Y, birth_date: 1941-01-01, sex: M, as_of: 2023-01-01}
      diagnoses: [{patient_id: X, system: local, code: A, date: 2023-03-02}]
    written: {persons: [{birth_date: 1941-01-01}]}
    not_written: [conflicting_rows, conflicting_rows, duplicate, unknown_patient]
  partial and missing birth dates:
    rows:
      patients:
        - {patient_id: B1, birth_date: "1950", sex: F, death_date: 2024-02}
        - {patient_id: B2, sex: F}
    written: {persons: [{birth_date: 1950-01-01, birth_precision: year, death: "2024-02-29 00:00"}]}
    not_written: [no_birth_year]
  residence comes from the postcode table:
    rows:
      patients:
        - {patient_id: Z1, birth_date: 1950-01-01, sex: F, postcode: 02139-4307}
        - {patient_id: Z2, birth_date: 1950-01-01, sex: F, postcode: "59001"}
        - {patient_id: Z3, birth_date: 1950-01-01, sex: F, postcode: "99999"}
    written: {persons: [{residence: urban}, {residence: rural}, {residence: null}]}
  an opt-out leaves no row, under any id, even if the list lost its zeros:
    rows:
      patients:
        - {patient_id: O1, birth_date: 1950-01-01, sex: F}
        - {patient_id: O2, birth_date: 1950-01-01, sex: F}
        - {patient_id: "0042", birth_date: 1950-01-01, sex: F}
      merges: [{record: patient, from_id: O1, to_id: O2}]
      visits: [{visit_id: OV, patient_id: O2, class: inpatient, start: 2023-01-01, end: 2023-01-03}]
      diagnoses: [{visit_id: OV, system: local, code: A, date: 2023-01-02}]
    written: {persons: [], visits: [], events: []}
    not_written: [left_out, left_out, left_out, left_out, left_out]
  a repeated visit is one visit, and a contradicted one is none:
    rows:
      visits:
        - {visit_id: R1, patient_id: P, class: Outpatient, start: "2022-01-01 09:00"}
        - {visit_id: R1, patient_id: P, class: OUTPATIENT, start: "2022-01-01 09:00"}
        - {visit_id: R2, patient_id: P, class: outpatient, start: "2022-01-01 09:00"}
        - {visit_id: R2, patient_id: Q, class: outpatient, start: "2022-01-01 09:00"}
    written: {visits: [{class: outpatient}]}
    not_written: [duplicate, conflicting_rows, conflicting_rows]
  a discharge without a time keeps its whole day:
    rows: {visits: [{visit_id: T1, patient_id: P, class: inpatient, start: "2021-01-01 09:00", end: 2021-01-03}]}
    written: {visits: [{end: "2021-01-03 23:59:59"}]}
  visits that cannot be used:
    rows:
      visits:
        - {visit_id: U1, patient_id: P, class: inpatient, start: 2021-02-03, end: 2021-02-01}
        - {visit_id: U2, patient_id: P, class: day surgery, start: 2021-02-03, end: 2021-02-04}
    not_written: [ends_before_start, unknown_class]
  a region is kept, but no postcode in its place:
    rows:
      patients:
        - {patient_id: RG1, birth_date: 1931-01-01, sex: F, region: Oyo}
        - {patient_id: RG2, birth_date: 1932-01-01, sex: F, region: MA 02139}
    written: {persons: [{region: Oyo}, {region: null, location_id: null}]}
  a visit that is repeated for each of its providers is one visit:
    rows:
      visits:
        - {visit_id: PR1, patient_id: P, class: outpatient, start: 2019-02-03, provider_id: D2, care_site: Clinic}
        - {visit_id: PR1, patient_id: P, class: outpatient, start: 2019-02-03, provider_id: D1, care_site: Clinic}
    written: {visits: [{care_site: Clinic}]}
    not_written: [duplicate]
  a device goes to its table, whatever kind of record names it:
    rows:
      procedures: [{patient_id: P, system: SNOMED, code: 705643001, date: 2023-03-02}]
      devices: [{patient_id: P, system: local, code: PUMP, start: 2023-03-02, end: 2023-03-04}]
    written:
      events:
        - {omop_table: device_exposure, kind: procedures, concept_id: 45767945}
        - {omop_table: device_exposure, kind: devices, concept_id: 0, end: "2023-03-04 00:00"}
