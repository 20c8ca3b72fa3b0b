# The concept, as [vocabulary, code], for each meaning in etl/categories.yaml. Any other is 0.
sex: {female: [Gender, F], male: [Gender, M]}
race:
  american_indian: [Race, 1]
  asian: [Race, 2]
  black: [Race, 3]
  pacific_islander: [Race, 4]
  white: [Race, 5]
ethnicity: {hispanic: [Ethnicity, Hispanic], not_hispanic: [Ethnicity, Not Hispanic]}
class:
  inpatient: [Visit, IP]
  observation: [CMS Place of Service, OMOP4822036]
  non_acute: [Visit, LTCP]
  emergency: [Visit, ER]
  outpatient: [Visit, OP]
  emergency_and_inpatient: [Visit, ERIP]  # A merged visit that has both.
# Going home is concept 0 by OHDSI's convention, so discharged_to_source_value holds the meaning.
disposition:
  facility: [Visit, LTCP]
  acute_transfer: [CMS Place of Service, 21]
  hospice: [CMS Place of Service, 34]
type:
  prescription: [Type Concept, OMOP4976911]
  administration: [Type Concept, OMOP4976891]
  immunization: [Type Concept, OMOP4976891]
  statement: [Type Concept, OMOP4976903]
fixed:
  ehr: [Type Concept, OMOP4976890]
  derived: [Type Concept, OMOP4976955]
  cdm: [CDM, CDM v5.4.0]
