# MIMIC-IV demo 2.2 on FHIR. Its dates are shifted into the years 2110 to 2201.
source: fhir
covers: {from: 2100-01-01, to: 2250-01-01}
timezone: America/New_York
options: {class_from: identifier_system}
categories:
  class:
    http://mimic.mit.edu/fhir/mimic/identifier/encounter-hosp: inpatient
    http://mimic.mit.edu/fhir/mimic/identifier/encounter-icu: inpatient
    http://mimic.mit.edu/fhir/mimic/identifier/encounter-ed: emergency
  disposition:
    CHRONIC/LONG TERM ACUTE CARE: facility
    PSYCH FACILITY: facility
    # These end emergency visits only.
    ADMITTED: unknown
    TRANSFER: acute_transfer
    OTHER: unknown
    ELOPED: ama
    LEFT WITHOUT BEING SEEN: ama
  system:
    http://mimic.mit.edu/fhir/mimic/CodeSystem/mimic-diagnosis-icd9: ICD9CM
    http://mimic.mit.edu/fhir/mimic/CodeSystem/mimic-diagnosis-icd10: ICD10CM
    http://mimic.mit.edu/fhir/mimic/CodeSystem/mimic-procedure-icd9: ICD9Proc
    http://mimic.mit.edu/fhir/mimic/CodeSystem/mimic-procedure-icd10: ICD10PCS
    http://mimic.mit.edu/fhir/mimic/CodeSystem/mimic-medication-ndc: NDC
