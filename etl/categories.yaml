# What each category's values mean, at any site: category -> meaning -> spellings.
# Spellings match in any letter case, and punctuation and spaces are ignored. A meaning is always
# a spelling of itself. A source adds its vendor's spellings in source.yaml, and a site adds its
# own under `categories:` in site.yaml. The lists are model-written.
sex:
  female: [f, woman]
  male: [m, man]
  unknown: [u, o, x, other, unk, undifferentiated, indeterminate, nonbinary, not specified]
race:
  white: [caucasian, white or caucasian]
  black: [black or african american, african american, black/african american]
  asian: []
  american_indian: [american indian or alaska native, native american]
  pacific_islander: [native hawaiian or other pacific islander, native hawaiian, other pacific islander]
  unknown: [other, other race, multiple, declined, patient refused, patient declined, unable to obtain]
ethnicity:
  hispanic: [hispanic or latino]
  not_hispanic: [not hispanic or latino, non-hispanic]
  unknown: [declined, patient refused, patient declined, unable to obtain]
residence:
  urban: []
  rural: []
  unknown: []
class:
  inpatient: []
  observation: []
  non_acute: [rehabilitation, inpatient rehab, psychiatric, inpatient psych, newborn]
  emergency: []
  outpatient: [ambulatory]
disposition:
  home: [home or self care, home health care, home health]
  facility: [skilled nursing facility, snf, nursing home, rehab, rehab facility, long term care]
  acute_transfer: [short term hospital, acute hospital]
  hospice: [hospice/home, hospice/medical facility]
  ama: [left against medical advice, against medical advice, against advice]
  death: [expired, died, deceased]
  unknown: []
planned:
  "yes": ["true", "y", "1", elective, planned]
  "no": ["false", "n", "0", emergency, urgent, unplanned]
  unknown: []
# Any meaning but `valid` skips the row, under that name.
status:
  valid: [final, corrected, amended, completed, active, confirmed]
  preliminary: [incomplete, pending, in progress]
  unconfirmed: [provisional, differential]
  refuted: [ruled out]
  planned: [scheduled, preadmission]
  cancelled: [canceled]
  not_done: [not given]
  in_error: [entered in error, deleted]
type:
  prescription: [order]
  administration: []
  statement: []
  immunization: []
record:
  patient: []
  visit: []
# Meanings here are OMOP vocabulary ids, and a site may name any that its vocabulary has.
# `OMOP` says that the code is a concept id.
system:
  local: []
  OMOP: []
  LOINC: ["http://loinc.org", LN]
  SNOMED: ["http://snomed.info/sct", SNOMED CT, SCT]
  RxNorm: ["http://www.nlm.nih.gov/research/umls/rxnorm"]
  RxNorm Extension: []
  NDC: ["http://hl7.org/fhir/sid/ndc"]
  CVX: ["http://hl7.org/fhir/sid/cvx"]
  ICD10CM: ["http://hl7.org/fhir/sid/icd-10-cm"]
  ICD10: ["http://hl7.org/fhir/sid/icd-10"]
  ICD9CM: ["http://hl7.org/fhir/sid/icd-9-cm"]
  ICD10PCS: ["http://www.cms.gov/Medicare/Coding/ICD10"]
  ICD9Proc: []
  CPT4: ["http://www.ama-assn.org/go/cpt", CPT]
  HCPCS: []
