# SourceID is part of every key. docs/meditech.md says which names are unconfirmed.
about: MEDITECH Data Repository tables, with NPR names (MAGIC, Client/Server) or M-AT names (Expanse).
database: sql-server
not_in_database: [CollectionDate, CollectionTime]
one_of:
  - [HimRec_Main, AdmVisits]
  - [RegAcct_Main, AdmVisits]
  - [RegAcct_Main, BarVisits, AdmDischargeInfo]  # Without one, every stay would be open.
tables:
  # M-AT registration and records
  HimRec_Main:
    drives: [patients, merges]
    key: [SourceID, PatientID]
    columns: [SourceID, PatientID, Birthdate, Sex]
    optional: [ExpiredDateTime, MergedTo_HimRecID, RecordDeleted]
    times: [Birthdate, ExpiredDateTime]
  HimRec_Data:
    key: [SourceID, PatientID]
    columns: [SourceID, PatientID]
    optional: [Race_MisRaceID, Ethnicity_MisEthnicityID]
  HimRec_Address:
    key: [SourceID, PatientID]
    columns: [SourceID, PatientID]
    optional: [Zip]
    postcode_columns: [Zip]
  MisRace_Main:
    key: [SourceID, MisRaceID]
    columns: [SourceID, MisRaceID, Name]
  RegAcct_Main:  # Not limited by date, because undated rows find their patient here.
    drives: [visits]
    key: [SourceID, VisitID]
    columns: [SourceID, VisitID, PatientID, RegistrationType_MisRegTypeID,
              "ArrivalDateTime|AdmitDateTime|ServiceDateTime", DischargeDateTime]
    optional: [RegistrationStatus, Cancelled, DischargeDisposition]
    times: [ArrivalDateTime, AdmitDateTime, ServiceDateTime, DischargeDateTime]
  AbsAcct_Diagnoses:
    drives: [diagnoses]
    columns: [SourceID, VisitID, DiagnosisCode_MisDxID]
  AbsAcct_EpisodeProcedures: &procedures
    drives: [procedures]
    columns: [SourceID, VisitID, ProcedureCode]
    optional: [ProcedureDateTime]
    times: [ProcedureDateTime]
  AbsAcct_OtherProcedures: *procedures
  EmrDocData_Main:
    free_text: true
    drives: [notes]
    columns: [SourceID, EmrDocDataID, VisitID, DateTime]
    optional: [Status]
    times: [DateTime]
    dated_by: DateTime
  EmrDocData_NoteText_Text:
    free_text: true
    columns: [SourceID, EmrDocDataID, TextSeqID, TextLine]

  # NPR registration and records
  AdmVisits:
    drives: [patients, visits]
    columns: [SourceID, VisitID, PatientID, "Status|InpatientOrOutpatient", ServiceDateTime]
    optional: [Sex, BirthDate, BirthDateTime, RaceID, PostalCode, DeathDateTime, Deleted]
    postcode_columns: [PostalCode]
    times: [ServiceDateTime, BirthDate, BirthDateTime, DeathDateTime]
  AdmittingData:
    key: [SourceID, VisitID]
    columns: [SourceID, VisitID, AdmitDateTime]
    times: [AdmitDateTime]
  BarVisits:
    columns: [SourceID, VisitID, DischargeDateTime]
    times: [DischargeDateTime]
  AdmDischargeInfo:
    aliases: [AdmDischarge]
    key: [SourceID, VisitID]
    columns: [SourceID, VisitID, DispositionID]
    optional: [DischargeDateTime]
    times: [DischargeDateTime]
  AdmVisitQueries:
    advice: This table holds contact details too. Export only the QueryID that asks for ethnicity.
    columns: [SourceID, VisitID, QueryID, Response]
  AbsDrgDiagnoses: &diagnoses
    drives: [diagnoses]
    columns: [SourceID, VisitID, Diagnosis]
  AdmVisitDiagnoses: *diagnoses

  # Laboratory, vital signs and pharmacy keep their NPR names in both families.
  LabSpecimenTests:
    drives: [results]
    columns: [SourceID, SpecimenID, TestPrintNumberID, "ResultRW|NumericResult"]
    optional: [Units, NormalRange, ResultDateTime, Status]
    times: [ResultDateTime]
    numbers: [ResultRW, NumericResult, NormalRange]
    dated_by: ResultDateTime
  LabSpecimens:
    key: [SourceID, SpecimenID]
    columns: [SourceID, SpecimenID, VisitID, "CollectionDateTime|CollectionDate"]
    optional: [CollectionTime]
    times: [CollectionDateTime, CollectionDate]
  LabSpecimenResultCommentsText:
    columns: [SourceID, SpecimenID, TestPrintNumberID, TextSeqID, TextLine]
  DLabTest:
    key: [SourceID, PrintNumberID]
    columns: [SourceID, PrintNumberID, "Name|Mnemonic"]
    optional: [LoincCode]
  AdmVitalSigns:
    drives: [results]
    columns: [SourceID, VisitID]
    optional: [ErTriageDateTime, BloodPressure, Pulse, Respiration, Temperature]
    times: [ErTriageDateTime]
    numbers: [Temperature]
  PhaPatData:
    drives: [results]
    columns: [SourceID, VisitID]
    optional: [HeightInCentimeters, WeightInKilograms]
    numbers: [HeightInCentimeters, WeightInKilograms]
  AprEncVitalsSets:
    drives: [results]
    columns: [SourceID, PatientID, DateTime]
    optional: [WeightOz, WeightKg, HeightCm, TempFaren, TempCel, BpSys, BpDia]
    times: [DateTime]
    numbers: [WeightOz, WeightKg, HeightCm, TempFaren, TempCel]
    dated_by: DateTime
  NurQueryResults:
    advice: This table holds answers of every kind. Export only the QueryIDs of vital signs.
    drives: [results]
    columns: [SourceID, VisitID, QueryID, DateTime, Response]
    times: [DateTime]
    numbers: [Response]
    dated_by: DateTime
  PhaRx:
    key: [SourceID, PrescriptionID]
    columns: [SourceID, PrescriptionID, VisitID, StartDateTime]
    optional: [DiscontinueDateTime, RouteOfAdministration, Status]
    times: [StartDateTime, DiscontinueDateTime]
  PhaRxMedications:
    drives: [medications]
    columns: [SourceID, PrescriptionID, DrugID]
    optional: [Dose, TotalDoseUnits]
    numbers: [Dose]
  PhaRxAdministrations:
    drives: [medications]
    columns: [SourceID, PrescriptionID, AdministrationDateTime]
    optional: [DoseAdministered, Given]
    times: [AdministrationDateTime]
    numbers: [DoseAdministered]
    dated_by: AdministrationDateTime
  DPhaDrugData:
    key: [SourceID, DrugID]
    columns: [SourceID, DrugID]
    optional: [Name, NdcNumber]

options:
  diagnosis_system: {about: The OMOP vocabulary of diagnosis codes., default: ICD10CM}
  procedure_system: {about: The OMOP vocabulary of procedure codes., default: ICD10PCS}
  ethnicity_query: {about: The QueryID in AdmVisitQueries that asks for ethnicity., default: none}

# A visit's status has two words, such as DIS IN: its stage and its type. Races and dispositions
# are each site's own mnemonics, so none is listed.
categories:
  class:
    inpatient: [I, IN]
    observation: [INO]
    emergency: [ER]
    outpatient: [O, CLI, SDC, RCR, REF]
  status:
    valid: [ADM, DIS, REG, DEP, discontinued, signed, verified]
    preliminary: [draft]
    planned: [PRE, SCH]
    cancelled: [CAN]
