# MAGIC and Client/Server names, and the laboratory and pharmacy tables of both families.
settings:
  source: meditech
  mappings: [map.csv]
  options: {ethnicity_query: ADM.ETH}
  categories: {race: {C: asian}, disposition: {NH: facility}}
site_files:
  map.csv: |
    kind,code,vocabulary,concept_code,unit
    results,AAA:100.0030,LOINC,2345-7,
    results,AAA:NUR:VS.BP,LOINC,85354-9,mm[Hg]
    medications,AAA:APAP325,RxNorm,313782,
shared:
  AdmVisits:
    - &visit {SourceID: AAA, VisitID: V1, PatientID: P1, Sex: F, BirthDate: 1950-03-04, Status: DIS IN,
              InpatientOrOutpatient: I, ServiceDateTime: 2022-03-01 08:00:00}
  BarVisits: [{SourceID: AAA, VisitID: V1, DischargeDateTime: 2022-03-05 12:00:00}]
  LabSpecimens: [{SourceID: AAA, SpecimenID: S1, VisitID: V1, CollectionDateTime: 2022-03-02 06:00:00}]

cases:
  a patient is their latest visit's details, in the site's own mnemonics:
    rows:
      AdmVisits:
        - {<<: *visit, VisitID: V2, PatientID: P2, BirthDate: 1961-01-01}
        - {<<: *visit, VisitID: V3, PatientID: P2, BirthDate: 1960-01-01, RaceID: C, ServiceDateTime: 2023-03-01 08:00:00}
      AdmVisitQueries:
        - {SourceID: AAA, VisitID: V2, QueryID: ADM.ETH, Response: Hispanic}
        - {SourceID: AAA, VisitID: V2, QueryID: ADM.SMOKER, Response: Never}
    written: {persons: [{birth_date: 1960-01-01, race: asian, ethnicity: hispanic}]}
  a mnemonic that the site has not explained is not guessed:
    rows: {AdmVisits: [{<<: *visit, VisitID: V4, PatientID: P4, RaceID: W}]}
    written: {persons: [{race: null}]}
  the same ids under another SourceID are another patient and visit:
    rows: {AdmVisits: [{<<: *visit, SourceID: BBB, Sex: M}]}
    written: {persons: [{sex: male}], visits: [{end: null}]}
  keys that differ only in case are different:
    rows: {AdmVisits: [{<<: *visit, VisitID: v1, PatientID: p1, Sex: M}]}
    written: {persons: [{sex: male}], visits: [{end: null}]}
  the discharge is on the bills, and the disposition in a third table:
    rows:
      AdmVisits: [{<<: *visit, VisitID: V5, Status: DIS INo, InpatientOrOutpatient: O}]
      BarVisits:
        - {SourceID: AAA, VisitID: V5, DischargeDateTime: ""}
        - {SourceID: AAA, VisitID: V5, DischargeDateTime: 2022-03-02 12:00:00}
      AdmDischarge: [{SourceID: AAA, VisitID: V5, DispositionID: NH}]
    written: {visits: [{class: observation, end: 2022-03-02 12:00:00, disposition: facility}]}
  a visit with no status has the class of its flag:
    rows:
      AdmVisits: [{<<: *visit, VisitID: V6, Status: "", ServiceDateTime: ""}]
      AdmittingData: [{SourceID: AAA, VisitID: V6, AdmitDateTime: 2022-04-01 10:00:00}]
    written: {visits: [{class: inpatient, start: 2022-04-01 10:00:00}]}
  deleted, cancelled and booked visits remain in the table:
    rows:
      AdmVisits:
        - {<<: *visit, VisitID: V7, PatientID: P7}
        - {<<: *visit, VisitID: V8, PatientID: P7, Deleted: "Y"}
        - {<<: *visit, VisitID: V9, PatientID: P7, Status: CAN IN, ServiceDateTime: 2021-01-01 08:00:00}
        - {<<: *visit, VisitID: V10, PatientID: P7, Status: PRE IN, ServiceDateTime: 2021-01-02 08:00:00}
    written: {visits: [{start: 2022-03-01 08:00:00}]}
    not_written: [in_error, cancelled, planned]
  a diagnosis takes its visit's start, and counts once:
    rows:
      AbsDrgDiagnoses: [{SourceID: AAA, VisitID: V1, Diagnosis: I10, RowUpdateDateTime: 2024-01-01 00:00:00}]
      AdmVisitDiagnoses: [{SourceID: AAA, VisitID: V1, Diagnosis: I10}]
    written: {events: [{concept_id: 320128, time: 2022-03-01 08:00:00}]}
    not_written: [duplicate]

  a test id keeps its last zero:
    rows:
      LabSpecimenTests:
        - {SourceID: AAA, SpecimenID: S1, TestPrintNumberID: "100.0030", ResultRW: "95", Units: mg/dL}
        - {SourceID: AAA, SpecimenID: S1, TestPrintNumberID: "100.003", ResultRW: "96", Units: mg/dL}
    written: {events: [{value: 95, concept_id: 3004501}, {value: 96, concept_id: 0}]}
  a flag letter and a range in one column:
    rows:
      LabSpecimenTests:
        - {SourceID: AAA, SpecimenID: S1, TestPrintNumberID: "100.0030", ResultRW: 190 H, Units: mg/dL, NormalRange: 70-105}
    written: {events: [{value: 190, low: 70, high: 105}]}
  a text result in mixed case:
    rows:
      DLabTest: [{SourceID: AAA, PrintNumberID: "500.0100", Name: COVID, LoincCode: 94500-6}]
      LabSpecimenTests:
        - {SourceID: AAA, SpecimenID: S1, TestPrintNumberID: "500.0100", ResultRW: DETECTED}
        - {SourceID: AAA, SpecimenID: S1, TestPrintNumberID: "500.0100", ResultRW: Detected}
    written:
      events:
        - {code: 94500-6, value: null, value_text: DETECTED}
        - {code: 94500-6, value: null, value_text: Detected}
  a unit can stand only in a comment of several lines:
    rows:
      LabSpecimens: [{SourceID: AAA, SpecimenID: S2, VisitID: V1, CollectionDateTime: 2022-03-03 06:00:00}]
      LabSpecimenTests: [{SourceID: AAA, SpecimenID: S2, TestPrintNumberID: "100.0030", ResultRW: "5"}]
      LabSpecimenResultCommentsText:
        - {SourceID: AAA, SpecimenID: S2, TestPrintNumberID: "100.0030", TextSeqID: 10, TextLine: mmol/L}
        - {SourceID: AAA, SpecimenID: S2, TestPrintNumberID: "100.0030", TextSeqID: 9, TextLine: Result reported in}
    written: {events: [{value: 90.091, unit: mg/dL}]}
  EHI files keep the date and the time apart:
    rows:
      LabSpecimens:
        - {SourceID: AAA, SpecimenID: S3, VisitID: V1, CollectionDate: 2022-03-04, CollectionTime: "930"}
        - {SourceID: AAA, SpecimenID: S4, VisitID: V1, CollectionDate: 2022-03-04, CollectionTime: "14:05"}
        - {SourceID: AAA, SpecimenID: S5, VisitID: V1, CollectionDate: 2022-03-04, CollectionTime: "9:45:10"}
      LabSpecimenTests:
        - {SourceID: AAA, SpecimenID: S3, TestPrintNumberID: "100.0030", ResultRW: "95", Units: mg/dL}
        - {SourceID: AAA, SpecimenID: S4, TestPrintNumberID: "100.0030", ResultRW: "95", Units: mg/dL}
        - {SourceID: AAA, SpecimenID: S5, TestPrintNumberID: "100.0030", ResultRW: "95", Units: mg/dL}
    written: {events: [{time: 2022-03-04 09:30:00}, {time: 2022-03-04 14:05:00}, {time: 2022-03-04 09:45:00}]}
  the time of the row's last update is never the result's:
    rows:
      LabSpecimens: [{SourceID: AAA, SpecimenID: S6, VisitID: V1, RowUpdateDateTime: 2024-01-01 00:00:00}]
      LabSpecimenTests:
        - {SourceID: AAA, SpecimenID: S6, TestPrintNumberID: "100.0030", ResultRW: "95", Units: mg/dL,
           RowUpdateDateTime: 2024-01-01 00:00:00}
    written: {events: [{time: 2022-03-01 08:00:00}]}
  a specimen under another SourceID is not this one:
    rows: {LabSpecimenTests: [{SourceID: BBB, SpecimenID: S1, TestPrintNumberID: "100.0030", ResultRW: "95"}]}
    not_written: [missing_lookup]

  triage has a column for each sign:
    rows:
      AdmVitalSigns:
        - {SourceID: AAA, VisitID: V1, ErTriageDateTime: 2022-03-01 08:10:00, BloodPressure: 120/80, Pulse: 72}
        - {SourceID: AAA, VisitID: V1, ErTriageDateTime: 2022-03-01 08:20:00}
    written: {events: [{value: 120, unit: "mm[Hg]"}, {value: 80, unit: "mm[Hg]"}, {value: 72, unit: /min}]}
    not_written: [no_value]
  ward signs are answers to the site's queries:
    rows:
      NurQueryResults: [{SourceID: AAA, VisitID: V1, QueryID: VS.BP, DateTime: 2022-03-02 07:00:00, Response: 180/110}]
      PhaPatData: [{SourceID: AAA, VisitID: V1, WeightInKilograms: 80}]
    written: {events: [{value: 180, unit: "mm[Hg]"}, {value: 110, unit: "mm[Hg]"}, {value: 80, unit: kg}]}
  a clinic's sign in two units counts once:
    rows:
      AprEncVitalsSets:
        - {SourceID: AAA, PatientID: P1, DateTime: 2022-06-01 09:00:00, WeightOz: 2822, WeightKg: 80, TempFaren: 98.6}
    written: {events: [{value: 80, unit: kg}, {value: 37, unit: Cel}]}

  a prescription and the doses that were given:
    rows:
      PhaRx: [{SourceID: AAA, PrescriptionID: R1, VisitID: V1, StartDateTime: 2022-03-02 09:00:00}]
      PhaRxMedications: [{SourceID: AAA, PrescriptionID: R1, DrugID: APAP325, Dose: 650}]
      PhaRxAdministrations:
        - {SourceID: AAA, PrescriptionID: R1, AdministrationDateTime: 2022-03-02 10:00:00, DoseAdministered: 325}
        - {SourceID: AAA, PrescriptionID: R1, AdministrationDateTime: 2022-03-02 16:00:00, Given: "N"}
    written:
      events: [{code: "313782", type: prescription, dose: 650}, {code: "313782", type: administration, dose: 325}]
    not_written: [not_done]
  a mixture's dose belongs to none of its drugs:
    rows:
      PhaRx: [{SourceID: AAA, PrescriptionID: R2, VisitID: V1, StartDateTime: 2022-03-02 09:00:00}]
      PhaRxMedications:
        - {SourceID: AAA, PrescriptionID: R2, DrugID: KCL, Dose: 20}
        - {SourceID: AAA, PrescriptionID: R2, DrugID: NS, Dose: 1000}
      PhaRxAdministrations:
        - {SourceID: AAA, PrescriptionID: R2, AdministrationDateTime: 2022-03-02 10:00:00, DoseAdministered: 1020}
    written:
      events:
        - {source_code: "AAA:KCL", dose: 20}
        - {source_code: "AAA:NS", dose: 1000}
        - {source_code: "AAA:KCL", dose: null}
        - {source_code: "AAA:NS", dose: null}
