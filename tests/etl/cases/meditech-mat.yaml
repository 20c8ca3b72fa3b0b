# Expanse's names for registration and records, in a database that stores UTC. The site is in Chicago.
settings:
  source: meditech
  database_time: utc
  notes: true
  options: {diagnosis_system: ICD9CM}
shared:
  HimRec_Main: [&patient {SourceID: AAA, PatientID: P1, Birthdate: 1950-03-04, Sex: F}]
  RegAcct_Main:
    - &visit {SourceID: AAA, VisitID: V1, PatientID: P1, RegistrationType_MisRegTypeID: IN,
              RegistrationStatus: DIS, AdmitDateTime: 2022-03-01 14:00:00,
              DischargeDateTime: 2022-03-05 18:00:00}

cases:
  a race is looked up under its own SourceID:
    rows:
      HimRec_Main: [{<<: *patient, PatientID: P2, ExpiredDateTime: 2023-01-02 09:04:00}]
      HimRec_Data: [{SourceID: AAA, PatientID: P2, Race_MisRaceID: C}]
      MisRace_Main: [{SourceID: AAA, MisRaceID: C, Name: Asian}, {SourceID: BBB, MisRaceID: C, Name: Caucasian}]
    written: {persons: [{race: asian, death: 2023-01-02 03:04:00}]}
  a birth date stored as midnight does not move with the other times:
    rows: {HimRec_Main: [{<<: *patient, PatientID: P5, Birthdate: 1960-01-02 00:00:00}]}
    written: {persons: [{birth_date: 1960-01-02}]}
  a merged record's visit moves to the survivor:
    rows:
      HimRec_Main: [{<<: *patient, PatientID: P3, Birthdate: 1950-04-03, MergedTo_HimRecID: P1}]
      RegAcct_Main: [{<<: *visit, VisitID: V3, PatientID: P3}]
    written: {persons: [], visits: [{birth_date: 1950-03-04}]}
  deleted and cancelled rows remain, flagged:
    rows:
      HimRec_Main: [{<<: *patient, PatientID: P4, RecordDeleted: "Y"}]
      RegAcct_Main: [{<<: *visit, VisitID: V4, Cancelled: "Y"}, {<<: *visit, VisitID: V5, RegistrationStatus: PRE}]
    not_written: [in_error, cancelled, planned]
  a stay starts on arrival:
    rows:
      RegAcct_Main: [{<<: *visit, VisitID: V6, ArrivalDateTime: 2022-03-01 05:00:00, DischargeDisposition: SNF}]
    written: {visits: [{start: 2022-02-28 23:00:00, disposition: facility}]}
  a visit in both families counts once:
    rows:
      AdmVisits:
        - {SourceID: AAA, VisitID: V1, PatientID: P1, InpatientOrOutpatient: I, ServiceDateTime: 2022-03-01 13:00:00}
    not_written: [duplicate]
  the date on which a code took effect is not the diagnosis's:
    rows:
      AbsAcct_Diagnoses: [{SourceID: AAA, VisitID: V1, DiagnosisCode_MisDxID: "428.0", DiagnosisEffectiveDateID: 2010-10-01}]
    written: {events: [{vocabulary: ICD9CM, time: 2022-03-01 08:00:00}]}
  procedures come from two tables:
    rows:
      AbsAcct_EpisodeProcedures: [{SourceID: AAA, VisitID: V1, ProcedureCode: 0DBN0ZZ, ProcedureDateTime: 2022-03-02 16:00:00}]
      AbsAcct_OtherProcedures: [{SourceID: AAA, VisitID: V1, ProcedureCode: B244ZZ3}]
    written: {events: [{code: 0DBN0ZZ, time: 2022-03-02 10:00:00}, {code: B244ZZ3, time: 2022-03-01 08:00:00}]}
  a note has a row for each line:
    rows:
      EmrDocData_Main:
        - {SourceID: AAA, EmrDocDataID: D1, VisitID: V1, DateTime: 2022-03-03 16:00:00, Status: Signed}
        - {SourceID: AAA, EmrDocDataID: D2, VisitID: V1, DateTime: 2022-03-03 17:00:00, Status: Draft}
      EmrDocData_NoteText_Text:
        - {SourceID: AAA, EmrDocDataID: D1, TextSeqID: 10, TextLine: Tenth}
        - {SourceID: AAA, EmrDocDataID: D1, TextSeqID: 2, TextLine: Second}
        - {SourceID: AAA, EmrDocDataID: D2, TextSeqID: 1, TextLine: Unfinished}
    written: {events: [{value_text: "Second\nTenth"}]}
    not_written: [preliminary]
