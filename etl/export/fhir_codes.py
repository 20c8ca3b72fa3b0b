"""FHIR's names for our categories and for OMOP's vocabularies. The fhir source reads them all."""

HL7 = "http://terminology.hl7.org/CodeSystem/"
US_CORE = "http://hl7.org/fhir/us/core/StructureDefinition/us-core-"
UCUM = "http://unitsofmeasure.org"
NUBC = "https://www.nubc.org/CodeSystem/PatDischargeStatus"
OMB = "urn:oid:2.16.840.1.113883.6.238"
OMOP = "https://fhir-terminology.ohdsi.org"
RESIDENCE = "http://example.org/fhir/StructureDefinition/omopfed-residence"

SYSTEMS = {
    "LOINC": "http://loinc.org",
    "SNOMED": "http://snomed.info/sct",
    "RxNorm": "http://www.nlm.nih.gov/research/umls/rxnorm",
    "NDC": "http://hl7.org/fhir/sid/ndc",
    "CVX": "http://hl7.org/fhir/sid/cvx",
    "ICD10CM": "http://hl7.org/fhir/sid/icd-10-cm",
    "ICD10": "http://hl7.org/fhir/sid/icd-10",
    "ICD9CM": "http://hl7.org/fhir/sid/icd-9-cm",
    "ICD9Proc": "http://hl7.org/fhir/sid/icd-9-cm",
    "ICD10PCS": "http://www.cms.gov/Medicare/Coding/ICD10",
    "CPT4": "http://www.ama-assn.org/go/cpt",
    "HCPCS": "https://www.cms.gov/Medicare/Coding/HCPCSReleaseCodeSets",
}
CLASSES = {
    "inpatient": "IMP",
    "observation": "OBSENC",
    "non_acute": "NONAC",
    "emergency": "EMER",
    "outpatient": "AMB",
}
PRIORITIES = {"yes": "EL", "no": "UR"}
# HL7's own list cannot tell a transfer to another acute hospital from one to a nursing home.
UB04_DISPOSITIONS = {"acute_transfer": "02"}
DISPOSITIONS = {
    "home": "home",
    "facility": "other-hcf",
    "acute_transfer": "other-hcf",
    "hospice": "hosp",
    "ama": "aadvice",
    "death": "exp",
    "unknown": "oth",
}
OMB_CATEGORIES = {
    "white": "2106-3",
    "black": "2054-5",
    "asian": "2028-9",
    "american_indian": "1002-5",
    "pacific_islander": "2076-8",
    "hispanic": "2135-2",
    "not_hispanic": "2186-5",
}
