# The allow-list: resource type -> column -> path. Besides each resource's id, nothing else leaves
# the JSON parser. Of several paths, the first that has a value is used.
#
#   a.b           a field of a field; where a path reaches several values, the first
#   a[]  a[0]     every item of a list; only its first
#   a{b}  a{b~x}  only where its field b is present; only where b matches the pattern x
#   :number  :boolean   the JSON type, where it is not text
#   :Patient      a reference, landed as the id of such a resource
#   :all          every value, one on each line
#   :codings      every coding as `system|code`, one on each line
Patient:
  updated: meta.lastUpdated
  birth_date: birthDate
  gender: gender
  deceased: deceasedDateTime
  race: extension[]{url~/us-core-race$}.extension[]{url~^ombCategory$}.valueCoding.code:all
  ethnicity: extension[]{url~/us-core-ethnicity$}.extension[]{url~^ombCategory$}.valueCoding.code
  residence: extension[]{url~/omopfed-residence$}.valueCode
  region: address[]{use~^(home)?$}.state
  postcode: address[]{use~^(home)?$}.postalCode
  replaced_by: link[]{type~^replaced-by$}.other.reference:Patient
  replaces: link[]{type~^replaces$}.other.reference:Patient:all

Encounter:
  updated: meta.lastUpdated
  patient: subject.reference:Patient
  status: status
  class: class.code
  type: type[].coding[]{code}.code
  identifier_system: identifier[]{system}.system
  priority: priority.coding[]{code}.code
  start: period.start
  end: period.end
  disposition_system: hospitalization.dischargeDisposition.coding[]{code}.system
  disposition:
    - hospitalization.dischargeDisposition.coding[]{code}.code
    - hospitalization.dischargeDisposition.text
  provider: participant[].individual{reference~Practitioner|^urn}.reference:Practitioner
  care_site: serviceProvider.reference:Organization
  part_of: partOf.reference:Encounter
  conditions: diagnosis[].condition.reference:Condition:all

Condition:
  updated: meta.lastUpdated
  patient: subject.reference:Patient
  encounter: encounter.reference:Encounter
  status: verificationStatus.coding[]{code}.code
  system: code.coding[]{code}.system
  code:
    - code.coding[]{code}.code
    - code.text
  codings: code.coding[]:codings
  name:
    - code.coding[]{code}.display
    - code.text
  recorded: recordedDate
  onset: [onsetDateTime, onsetPeriod.start]

Procedure:
  updated: meta.lastUpdated
  patient: subject.reference:Patient
  encounter: encounter.reference:Encounter
  status: status
  system: code.coding[]{code}.system
  code:
    - code.coding[]{code}.code
    - code.text
  codings: code.coding[]:codings
  name:
    - code.coding[]{code}.display
    - code.text
  performed: [performedDateTime, performedPeriod.start]

# A component lands as a row of its own, with its own code, value and range.
Observation:
  updated: meta.lastUpdated
  patient: subject.reference:Patient
  encounter: encounter.reference:Encounter
  status: status
  system: code.coding[]{code}.system
  code:
    - code.coding[]{code}.code
    - code.text
  codings: code.coding[]:codings
  name:
    - code.coding[]{code}.display
    - code.text
  effective: [effectiveDateTime, effectiveInstant, effectivePeriod.start, issued]
  comparator: valueQuantity.comparator
  value:
    - valueQuantity.value:number
    - valueInteger:number
    - valueString
    - valueBoolean:boolean
    - valueCodeableConcept.text
    - valueCodeableConcept.coding[].display
    - valueCodeableConcept.coding[].code
    - valueDateTime
    - valueTime
    - valuePeriod.start
  unit:
    - valueQuantity{system~unitsofmeasure}.code
    - valueQuantity.unit
    - valueQuantity.code
    - valueRange.low.unit
    - valueRange.high.unit
  value_codings: valueCodeableConcept.coding[]:codings
  value_low: valueRange.low.value:number
  value_high: valueRange.high.value:number
  ratio_comparator: valueRatio.numerator.comparator
  numerator: valueRatio.numerator.value:number
  denominator: valueRatio.denominator.value:number
  absent_reason: dataAbsentReason.coding[]{code}.code
  low: referenceRange[0].low.value:number
  high: referenceRange[0].high.value:number
  range_unit:
    - referenceRange[0].low{system~unitsofmeasure}.code
    - referenceRange[0].high{system~unitsofmeasure}.code
    - referenceRange[0].low.unit
    - referenceRange[0].high.unit
  range_text: referenceRange[0].text
  specimen: specimen.reference:Specimen
  first_member: hasMember[].reference:Observation
  components: component[].code.coding[].code:all
  note: note[].text:all

Specimen:
  type:
    - type.coding[].display
    - type.text

MedicationRequest:
  updated: meta.lastUpdated
  patient: subject.reference:Patient
  encounter: encounter.reference:Encounter
  status: status
  intent: intent
  do_not_perform: doNotPerform:boolean
  medication: medicationReference.reference:Medication
  system: medicationCodeableConcept.coding[]{code}.system
  code:
    - medicationCodeableConcept.coding[]{code}.code
    - medicationCodeableConcept.text
  codings: medicationCodeableConcept.coding[]:codings
  name:
    - medicationCodeableConcept.coding[]{code}.display
    - medicationCodeableConcept.text
  start:
    - dosageInstruction[0].timing.repeat.boundsPeriod.start
    - authoredOn
    - dispenseRequest.validityPeriod.start
  end: dosageInstruction[0].timing.repeat.boundsPeriod.end
  days_supply: dispenseRequest.expectedSupplyDuration{code~^d$}.value:number
  dose: dosageInstruction[0].doseAndRate[].doseQuantity.value:number
  dose_unit:
    - dosageInstruction[0].doseAndRate[].doseQuantity{system~unitsofmeasure}.code
    - dosageInstruction[0].doseAndRate[].doseQuantity.unit
    - dosageInstruction[0].doseAndRate[].doseQuantity.code
  route:
    - dosageInstruction[0].route.text
    - dosageInstruction[0].route.coding[].display
    - dosageInstruction[0].route.coding[].code

MedicationAdministration:
  updated: meta.lastUpdated
  patient: subject.reference:Patient
  encounter: context.reference:Encounter
  status: status
  medication: medicationReference.reference:Medication
  system: medicationCodeableConcept.coding[]{code}.system
  code:
    - medicationCodeableConcept.coding[]{code}.code
    - medicationCodeableConcept.text
  codings: medicationCodeableConcept.coding[]:codings
  name:
    - medicationCodeableConcept.coding[]{code}.display
    - medicationCodeableConcept.text
  start: [effectiveDateTime, effectivePeriod.start]
  end: effectivePeriod.end
  dose: dosage.dose.value:number
  dose_unit:
    - dosage.dose{system~unitsofmeasure}.code
    - dosage.dose.unit
    - dosage.dose.code
  route:
    - dosage.route.text
    - dosage.route.coding[].display
    - dosage.route.coding[].code

MedicationStatement:
  updated: meta.lastUpdated
  patient: subject.reference:Patient
  encounter: context.reference:Encounter
  status: status
  medication: medicationReference.reference:Medication
  system: medicationCodeableConcept.coding[]{code}.system
  code:
    - medicationCodeableConcept.coding[]{code}.code
    - medicationCodeableConcept.text
  codings: medicationCodeableConcept.coding[]:codings
  name:
    - medicationCodeableConcept.coding[]{code}.display
    - medicationCodeableConcept.text
  start: [effectiveDateTime, effectivePeriod.start, dateAsserted]
  end: effectivePeriod.end
  dose: dosage[0].doseAndRate[].doseQuantity.value:number
  dose_unit:
    - dosage[0].doseAndRate[].doseQuantity{system~unitsofmeasure}.code
    - dosage[0].doseAndRate[].doseQuantity.unit
    - dosage[0].doseAndRate[].doseQuantity.code
  route:
    - dosage[0].route.text
    - dosage[0].route.coding[].display
    - dosage[0].route.coding[].code

Immunization:
  updated: meta.lastUpdated
  patient: patient.reference:Patient
  encounter: encounter.reference:Encounter
  status: status
  system: vaccineCode.coding[]{code}.system
  code:
    - vaccineCode.coding[]{code}.code
    - vaccineCode.text
  codings: vaccineCode.coding[]:codings
  name:
    - vaccineCode.coding[]{code}.display
    - vaccineCode.text
  start: occurrenceDateTime
  dose: doseQuantity.value:number
  dose_unit:
    - doseQuantity{system~unitsofmeasure}.code
    - doseQuantity.unit
    - doseQuantity.code
  route:
    - route.text
    - route.coding[].display
    - route.coding[].code

Medication:
  system: code.coding[]{code}.system
  code:
    - code.coding[]{code}.code
    - code.text
  codings: code.coding[]:codings
  name:
    - code.coding[]{code}.display
    - code.text
  ingredient_codings: ingredient[].itemCodeableConcept.coding[0]:codings
  ingredients: ingredient[].itemReference.reference:Medication:all

# Only plain text lands: never a PDF, an image or HTML.
DocumentReference:
  updated: meta.lastUpdated
  patient: subject.reference:Patient
  encounter: context.encounter[].reference:Encounter
  status: status
  doc_status: docStatus
  date: [date, context.period.start]
  data: content[].attachment{contentType~^text/plain}.data
  binary: content[].attachment{contentType~^(text/plain|$)}.url:Binary

Binary:
  data: resource{contentType~^text/plain}.data
