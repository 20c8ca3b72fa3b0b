settings: {source: fhir, notes: true}
# Anchors give each case a whole resource to start from. These rows belong to no case.
shared:
  any.ndjson:
    - &patient {resourceType: Patient, id: p, gender: female, birthDate: "1950-02-03"}
    - &encounter
      resourceType: Encounter
      id: e
      status: finished
      class: {code: IMP}
      subject: &p {reference: Patient/p}
      period: {start: "2023-03-01T08:00:00-06:00", end: "2023-03-04T12:00:00-06:00"}
    - resourceType: Medication
      id: aspirin
      code: &aspirin {coding: [{system: &rxnorm "http://www.nlm.nih.gov/research/umls/rxnorm", code: "243670"}]}
    - &observation
      resourceType: Observation
      id: o
      status: final
      subject: *p
      encounter: &e {reference: Encounter/e}
      effectiveDateTime: &time "2023-03-02T09:00:00-06:00"
      code: {coding: [&glucose {system: &loinc "http://loinc.org", code: 2345-7}]}
    - &condition
      resourceType: Condition
      id: c
      subject: *p
      code: {coding: [{system: "http://hl7.org/fhir/sid/icd-10-cm", code: I10}]}
      encounter: *e
    - &request {resourceType: MedicationRequest, id: r, status: active, intent: order, subject: *p, authoredOn: *time}
    - &document {resourceType: DocumentReference, id: d, status: current, subject: *p, date: *time}

cases:
  race and ethnicity come from US Core, and residence from our extension:
    rows:
      any.ndjson:
        - <<: *patient
          id: p1
          deceasedDateTime: "2024-01-01T03:00:00Z"
          extension:
            - url: http://hl7.org/fhir/us/core/StructureDefinition/us-core-ethnicity
              extension: [{url: ombCategory, valueCoding: {code: 2135-2}}]
            - url: &race http://hl7.org/fhir/us/core/StructureDefinition/us-core-race
              extension: [{url: detailed, valueCoding: {code: 2034-7}}, &asian {url: ombCategory, valueCoding: {code: 2028-9}}]
            - {url: "http://example.org/fhir/StructureDefinition/omopfed-residence", valueCode: rural}
        - <<: *patient
          id: p2
          gender: other
          extension: [{url: *race, extension: [*asian, {url: ombCategory, valueCoding: {code: 2106-3}}]}]
    written:
      persons:
        - {race: asian, ethnicity: hispanic, residence: rural, death: "2023-12-31 21:00"}
        - {race: unknown, sex: unknown}

  a birth date may be partial, but not absent:
    rows:
      any.ndjson:
        - {<<: *patient, id: p3, birthDate: "1961"}
        - {<<: *patient, id: p4, birthDate: "1962-07"}
        - {resourceType: Patient, id: p5, gender: male}
    written: {persons: [{birth_date: 1961-01-01, birth_precision: year}, {birth_precision: month}]}
    not_written: [no_birth_year]

  linked patients are one person, whichever of them says so:
    rows:
      any.ndjson:
        - {<<: *patient, id: old1, birthDate: "1971-01-01", link: [{type: replaced-by, other: {reference: Patient/new}}]}
        - <<: *patient
          id: new
          birthDate: "1970-01-01"
          link: [{type: seealso, other: *p}, {type: replaces, other: {reference: Patient/old2}}]
        - {<<: *condition, id: c1, encounter: null, recordedDate: "2023-01-01", subject: {reference: Patient/old1}}
        - {<<: *condition, id: c2, encounter: null, recordedDate: "2023-01-01", subject: {reference: Patient/old2}}
    written:
      persons: [{birth_date: 1970-01-01}]
      events: [{birth_date: 1970-01-01}, {birth_date: 1970-01-01}]
    not_written: [merged_record]

  times move to the site's zone, and an encounter in progress has no end:
    rows:
      any.ndjson:
        - {<<: *encounter, id: e1, priority: {coding: [{code: EL}]}, period: {start: "2022-07-01T03:30:00.250Z", end: "2022-07-02T12:00:00+02:00"}}
        - {<<: *encounter, id: e2, status: in-progress, class: {code: OBSENC}, period: {start: "2025-12-01", end: "2026-01-15"}}
    written:
      visits:
        - {class: inpatient, start: "2022-06-30 22:30", end: "2022-07-02 05:00", planned: "yes"}
        - {class: observation, end: null}

  encounters that did not happen, or whose class is unknown:
    rows:
      any.ndjson:
        - {<<: *encounter, id: e3, status: planned}
        - {<<: *encounter, id: e4, status: cancelled}
        - {<<: *encounter, id: e5, status: entered-in-error}
        - {<<: *encounter, id: e6, class: {code: "13"}}
    not_written: [planned, cancelled, in_error, unknown_class]

  a number is a UB-04 discharge status only under that system:
    rows:
      any.ndjson:
        - {<<: *encounter, id: e7, hospitalization: {dischargeDisposition: {coding: [{system: "http://www.nubc.org/patient-discharge", code: "2"}]}}}
        - {<<: *encounter, id: e8, hospitalization: {dischargeDisposition: {coding: [{system: "urn:oid:1.2.3", code: "20"}]}}}
        - {<<: *encounter, id: e9, hospitalization: {dischargeDisposition: {coding: [{code: exp}]}}}
    written: {visits: [{disposition: acute_transfer}, {disposition: null}, {disposition: death}]}

  a lab on an emergency visit that is part of a stay moves to the stay:
    rows:
      any.ndjson:
        - {<<: *encounter, id: ed, class: {code: EMER}, partOf: *e, period: {start: "2023-03-01T05:00:00-06:00"}}
        - {<<: *observation, id: o1, encounter: {reference: Encounter/ed}}
    written: {visits: [], events: [{visit_start: "2023-03-01 08:00"}]}
    not_written: [merged_record]

  an admission is not lost in a clinic visit, or in an encounter that is missing:
    rows:
      any.ndjson:
        - {<<: *encounter, id: clinic, class: {code: AMB}}
        - {<<: *encounter, id: e10, partOf: {reference: Encounter/clinic}}
        - {<<: *encounter, id: e11, partOf: {reference: Encounter/missing}}
    written: {visits: [{class: outpatient}, {class: inpatient}, {class: inpatient}]}

  references may be absolute, versioned or urn:
    rows:
      any.ndjson:
        - {<<: *observation, id: o2, subject: {reference: "https://x.example/R4/Patient/p/_history/2"}, encounter: {reference: "urn:uuid:e"}}
        - {<<: *observation, id: o3, subject: {reference: "Patient?identifier=mrn|1"}}
        - {<<: *observation, id: o4, subject: {reference: Group/p}}
        - {<<: *observation, id: o5, subject: {reference: Patient/nobody}, encounter: null}
    written: {events: [{visit_start: "2023-03-01 08:00"}, {birth_date: 1950-02-03}]}
    not_written: [not_a_patient, unknown_patient]

  a comparator is kept, and the UCUM code wins over the unit's text:
    rows:
      any.ndjson:
        - <<: *observation
          id: o6
          valueQuantity: {value: 5, comparator: "<", unit: milligrams, system: &ucum "http://unitsofmeasure.org", code: mg/dL}
          referenceRange: [{low: {value: 70}, high: {value: 99}}, {low: {value: 1}}]
    written: {events: [{source_code: 2345-7, value: 5, operator: "<", unit: mg/dL, low: 70, high: 99}]}

  a range in another unit is not converted as if it were the value's:
    rows:
      any.ndjson:
        - <<: *observation
          id: o7
          code: {coding: [{system: *loinc, code: 14749-6}]}
          valueQuantity: {value: 5, unit: mmol/L}
          referenceRange: [{low: {value: 70, unit: mg/dL}}]
    written: {events: [{value: 90.091, unit: mg/dL, low: null}]}

  a panel gives a result for each component:
    rows:
      any.ndjson:
        - &panel
          <<: *observation
          id: o8
          code: {coding: [{system: *loinc, code: 85354-9}]}
          component:
            - {code: {coding: [{system: *loinc, code: 8480-6}]}, valueQuantity: {value: 120, unit: mmHg}}
            - {code: {coding: [{system: *loinc, code: 8462-4}]}, valueQuantity: {value: 80, unit: mmHg}}
        - {<<: *panel, id: o9, status: entered-in-error}
        - {<<: *observation, id: o10, hasMember: [{reference: Observation/o}]}
    written:
      events:
        - {analyte: systolic_bp, value: 120, unit: "mm[Hg]", time: "2023-03-02 09:00"}
        - {analyte: diastolic_bp, value: 80}
    not_written: [in_error, grouping_row]

  every kind of value:
    rows:
      any.ndjson:
        - &other {<<: *observation, id: v1, code: {text: Score}, valueInteger: 3}
        - {<<: *other, id: v2, valueInteger: null, valueString: cloudy}
        - {<<: *other, id: v3, valueInteger: null, valueBoolean: false}
        - {<<: *other, id: v4, valueInteger: null, valueRange: {low: {value: 2}, high: {value: 5}}}
        - {<<: *other, id: v5, valueInteger: null, valueRatio: {numerator: {value: 1}, denominator: {value: 128}}}
        - {<<: *other, id: v6, valueInteger: null, valueDateTime: "2023-01-05"}
        - {<<: *other, id: v7, valueInteger: null, valueCodeableConcept: {coding: [{system: &snomed "http://snomed.info/sct", code: "10828004"}], text: Yes!}}
        - {<<: *other, id: v8, valueInteger: null, valueQuantity: {value: 0.00000012}}
        - {<<: *other, id: v10, valueInteger: null, valueTime: "08:30:00"}
        - {<<: *other, id: v11, valueInteger: null, valuePeriod: {start: "2023-01-06", end: "2023-01-07"}}
        - {<<: *other, id: v9, valueInteger: null, dataAbsentReason: {coding: [{code: not-performed}]}}
    written:
      events:
        - {source_code: Score, value: 3}
        - {value_text: cloudy, value: null}
        - {value_text: "false", value: null}
        - {value_text: 2-5, value: null}
        - {value_text: "1:128", value: null}
        - {value_text: "2023-01-05", value: null}
        - {value_text: Yes!, value_concept_id: 9191}
        - {value: 0.00000012}
        - {value_text: "08:30:00", value: null}
        - {value_text: "2023-01-06", value: null}
    not_written: [not_done]

  the first coding with a standard concept is used:
    rows:
      any.ndjson:
        - <<: *observation
          id: o11
          code: {coding: [{system: "urn:nowhere", display: No code}, {system: "urn:oid:1.2.3", code: GLU}, *glucose]}
        - {<<: *observation, id: o12, code: {coding: [{system: "urn:oid:1.2.3", code: 2345-7}]}}
    written: {events: [{source_code: GLU, analyte: glucose}, {source_code: 2345-7, concept_id: 0}]}

  a time without a day takes the visit's start:
    rows:
      any.ndjson:
        - {<<: *observation, id: o13, effectiveDateTime: "2023-03"}
        - {<<: *observation, id: o14, effectiveDateTime: "2023-03", encounter: null}
    written: {events: [{time: "2023-03-01 08:00"}]}
    not_written: [no_time]

  the latest version stands, and a copy in another file is merged:
    rows:
      any.ndjson:
        - {<<: *observation, id: o15, valueString: first, meta: {lastUpdated: "2023-03-02T12:00:00Z"}}
        - &corrected {<<: *observation, id: o15, valueString: second, meta: {lastUpdated: "2023-03-02T07:00:00-06:00"}}
        - {<<: *encounter, id: e12, status: in-progress, meta: {lastUpdated: "2023-03-02T12:00:00Z"}}
      2.Encounter.ndjson:
        - *corrected
        - {<<: *encounter, id: e12, meta: {lastUpdated: "2023-03-05T12:00:00Z"}}
    written: {events: [{value_text: second}], visits: [{end: "2023-03-04 12:00"}]}
    not_written: [superseded, superseded, duplicate]

  resources that have no id, or are of different types, are not versions of each other:
    rows:
      any.ndjson:
        - {<<: *observation, id: null, valueString: one, meta: {lastUpdated: "2023-03-02T12:00:00Z"}}
        - {<<: *observation, id: null, valueString: two, meta: {lastUpdated: "2023-03-03T12:00:00Z"}}
        - {<<: *condition, id: o15, recordedDate: "2023-03-03", meta: {lastUpdated: "2023-03-01T12:00:00Z"}}
    written: {events: [{value_text: one}, {value_text: two}, {kind: diagnoses}]}

  results that are not final, or not R4:
    rows:
      any.ndjson:
        - {<<: *observation, id: o16, status: registered, meta: {lastUpdated: yesterday}}
        - {<<: *observation, id: o17, status: dubious}
        - {<<: *observation, id: o18, valueQuantity: {value: "5"}}
    not_written: [preliminary, unknown_status, ragged_row]

  diagnoses that were refuted, provisional or in error:
    rows:
      any.ndjson:
        - {<<: *condition, id: c3, verificationStatus: {coding: [{code: refuted}]}}
        - {<<: *condition, id: c4, verificationStatus: {coding: [{code: differential}]}}
        - {<<: *condition, id: c5, verificationStatus: {coding: [{code: entered-in-error}]}}
    not_written: [refuted, unconfirmed, in_error]

  a diagnosis is dated by its recording, then its visit, then its onset:
    rows:
      any.ndjson:
        - {<<: *condition, id: c6, onsetDateTime: "1999-01-01", recordedDate: "2023-03-03"}
        - {<<: *condition, id: c7, onsetDateTime: "1999-01-01"}
        - {<<: *condition, id: c8, onsetDateTime: "1999-01-01", encounter: null}
    written: {events: [{time: "2023-03-03 00:00"}, {time: "2023-03-01 08:00"}, {time: "1999-01-01 00:00"}]}

  a diagnosis may be linked only from its encounter:
    rows:
      any.ndjson:
        - {<<: *condition, id: c9, encounter: null}
        - <<: *encounter
          id: e13
          period: {start: "2021-05-05T10:00:00-05:00", end: "2021-05-06T10:00:00-05:00"}
          diagnosis: [{condition: {reference: Condition/c9}, rank: 1}, {condition: {reference: Condition/c9}}]
    written: {events: [{code: I10, visit_start: "2021-05-05 10:00"}]}

  a procedure in ICD-9-CM is not a diagnosis, and one not done is skipped:
    rows:
      any.ndjson:
        - &procedure
          resourceType: Procedure
          id: s1
          status: completed
          subject: *p
          performedPeriod: {start: *time}
          code: {coding: [{system: "http://hl7.org/fhir/sid/icd-9-cm", code: "36.15"}]}
        - {<<: *procedure, id: s2, status: not-done}
    written: {events: [{vocabulary: ICD9Proc, omop_table: procedure_occurrence}]}
    not_written: [not_done]

  a drug is coded, referenced or contained:
    rows:
      any.ndjson:
        - <<: *request
          id: r1
          medicationCodeableConcept: *aspirin
          dosageInstruction: [{route: {text: oral}, doseAndRate: [{doseQuantity: {value: 81, unit: mg}}]}]
        - {<<: *request, id: r2, medicationReference: {reference: Medication/aspirin}}
        - <<: *request
          id: r3
          medicationReference: {reference: "#m"}
          contained:
            - {resourceType: PractitionerRole, id: who, code: [{text: nurse}]}
            - {resourceType: Medication, id: m, code: &lisinopril {coding: [{system: *rxnorm, code: "314076"}]}}
        - <<: *request
          id: r4
          medicationReference: {reference: "#m"}
          contained: [{resourceType: Medication, id: m, code: {coding: [{system: *rxnorm, code: "197361"}]}}]
        - {<<: *request, id: r5, medicationReference: {reference: Medication/missing}}
    written:
      events:
        - {code: "243670", type: prescription, dose: 81, route: oral}
        - {code: "243670"}
        - {code: "314076"}
        - {code: "197361"}
    not_written: [missing_lookup]

  a mixture gives its ingredients, without its dose:
    rows:
      any.ndjson:
        - resourceType: MedicationAdministration
          id: a1
          status: completed
          subject: *p
          context: *e
          effectiveDateTime: *time
          dosage: {dose: {value: 100}}
          medicationReference: {reference: "#mix"}
          contained:
            - {resourceType: Medication, id: part, code: {text: Saline}}
            - resourceType: Medication
              id: mix
              ingredient:
                - itemReference: {reference: Medication/aspirin}
                - itemReference: {reference: "#part"}
                - itemCodeableConcept: *lisinopril
    written:
      events:
        - {code: "243670", type: administration, dose: null, visit_start: "2023-03-01 08:00"}
        - {code: "314076"}
        - {source_code: Saline}

  drugs that were only proposed, forbidden or not taken:
    rows:
      any.ndjson:
        - {<<: *request, id: r6, medicationCodeableConcept: *aspirin, intent: proposal}
        - {<<: *request, id: r7, medicationCodeableConcept: *aspirin, doNotPerform: true}
        - &statement {resourceType: MedicationStatement, id: t1, status: not-taken, subject: *p, dateAsserted: *time, medicationCodeableConcept: *aspirin}
        - {<<: *statement, id: t2, status: active}
        - &vaccine {resourceType: Immunization, id: i1, status: completed, patient: *p, occurrenceDateTime: *time, vaccineCode: {coding: [{system: "http://hl7.org/fhir/sid/cvx", code: "140"}]}}
        - {<<: *vaccine, id: i2, status: not-done}
    written: {events: [{type: statement}, {type: immunization, vocabulary: CVX}]}
    not_written: [planned, not_done, not_done, not_done]

  a note is inline or in a Binary, or counted as missing:
    rows:
      any.ndjson:
        - <<: *document
          id: d1
          context: {encounter: [*e]}
          content:
            - attachment: {contentType: application/pdf, data: JVBERg==}
            - attachment: {contentType: text/plain; charset=utf-8, data: Q2Fmw6k=}
        - {<<: *document, id: d2, content: [{attachment: {url: Binary/b1}}]}
        - {resourceType: Binary, id: b1, contentType: text/plain, data: V2VsbA==}
        - {<<: *document, id: d3, content: [{attachment: {url: Binary/missing}}]}
        - {<<: *document, id: d4, content: [{attachment: {contentType: text/plain, data: "not base64!"}}]}
        - {<<: *document, id: d5, content: [{attachment: {contentType: text/plain, data: Q2Fm6Q==}}]}
        - {<<: *document, id: d6, content: [{attachment: {url: Binary/b1}}], status: superseded}
        - {<<: *document, id: d7, content: [{attachment: {url: Binary/b1}}], docStatus: preliminary}
    written: {events: [{value_text: Café, visit_start: "2023-03-01 08:00"}, {value_text: Well}]}
    not_written: [no_text, no_text, no_text, superseded, preliminary]

  the state of the home, the first practitioner and the organization:
    rows:
      any.ndjson:
        - {<<: *patient, id: rg, address: [{use: work, state: NY}, {use: home, state: CT, city: Avon}]}
        - <<: *encounter
          id: rg1
          subject: {reference: Patient/rg}
          participant: [{individual: {reference: RelatedPerson/1}}, {individual: {reference: Practitioner/2}}]
          serviceProvider: {reference: Organization/north}
        - {<<: *encounter, id: rg2, subject: {reference: Patient/rg}, participant: [{individual: {reference: RelatedPerson/1}}]}
    written:
      persons: [{region: CT}]
      visits: [{care_site: north, has_provider: "True"}, {care_site: null, has_provider: "False"}]
