"""A population as a FHIR R4 bulk export, with the variety that real servers show."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from etl.export.fhir_codes import CLASSES, HL7, NUBC, OMB, OMB_CATEGORIES, SYSTEMS, UCUM, US_CORE
from omopfed.demo.catalogue import DIAGNOSES, DRUGS, PROCEDURES
from omopfed.demo.frames import minutes, stack, text
from omopfed.demo.hospitals import Hospital
from omopfed.demo.json_text import as_json
from omopfed.demo.population import Population
from omopfed.demo.writing import Setup

Template = dict[str, Any]

_SERVER = "https://fhir.example.org/R4/"
_STATUSES = {"in_error": "entered-in-error", "not_done": "not-done", "unconfirmed": "provisional"}
_DISPOSITIONS = ("home", "acute_transfer", "facility", "ama", "death", "hospice")
_UB04 = dict(zip(_DISPOSITIONS, ("01", "02", "03", "07", "20", "50"), strict=True))


def write(extract: Path, hospital: Hospital, population: Population) -> Setup:
    zone, drugs = hospital.timezone, population.medications
    visits, notes = population.visits, population.notes
    # Some stays have an Encounter for the ward too, and their results refer to that one.
    wards = visits[(visits.kind == "inpatient") & (visits.status == "valid")][::10]
    bulk = {
        "1.Patient.ndjson": _patients(population.patients, zone),
        "1.Encounter.ndjson": _encounters(visits, zone),
        "2.Encounter.ndjson": _wards(wards, zone),
        "1.Condition.ndjson": _conditions(population.diagnoses),
        "1.Observation.ndjson.gz": _observations(population, wards.visit, zone),
        "1.MedicationRequest.ndjson.gz": _requests(drugs[drugs.type == "prescription"], zone),
        "eMAR.ndjson": _administrations(drugs[drugs.type == "administration"], zone),
        "1.Medication.ndjson": _medication(DRUGS.index.to_series(), "rx" + text(DRUGS.number)),
        "1.DocumentReference.ndjson": _documents(notes, zone),
        "1.Binary.ndjson": _binaries(notes[notes.note % 2 == 0]),
    }
    for name, template in bulk.items():
        _write(extract / name, as_json(template), "", "\n", "\n")
    entries = as_json({"resource": _procedures(population.procedures, zone)})
    opening = '{\n"resourceType": "Bundle", "type": "collection", "entry": [\n'
    _write(extract / "procedures.json", entries, opening, ",\n", "\n]}\n")
    (extract / "log.ndjson").write_text('{"eventId": "export_complete"}\n')
    # An Observation's note is free text, which lands only at a site that turns notes on.
    notes_on = {"notes": True} if hospital.glucose_unit_in_comment else {}
    return Setup({"source": "fhir", **notes_on})


def _write(path: Path, batches: Iterator[Any], opening: str, between: str, closing: str) -> None:
    with pa.output_stream(path) as stream:
        stream.write(opening.encode())
        for number, batch in enumerate(batches):
            texts = pa.chunked_array(batch).combine_chunks()
            joined = pc.binary_join(pa.ListArray.from_arrays([0, len(texts)], texts), between)
            stream.writelines([between.encode() if number else b"", joined[0].as_buffer()])
        stream.write(closing.encode())


def _instant(times: pd.Series, zone: str, in_utc: bool = False) -> pd.Series:
    skipped_hour = pd.Timedelta(hours=1)
    zoned = times.dt.tz_localize(zone, ambiguous=[True] * len(times), nonexistent=skipped_hour)
    stamps = pa.array(zoned).cast(pa.timestamp("s", "UTC" if in_utc else zone))
    written = pc.strftime(stamps, "%Y-%m-%dT%H:%M:%S" + ("Z" if in_utc else "%Ez"))
    return text(pd.Series(written.to_pandas().array, times.index))


def _concept(system: str, code: Any, display: Any = None) -> Template:
    named = {} if display is None else {"display": display}
    return {"coding": [{"system": system, "code": code, **named}]}


def _status(rows: pd.DataFrame, valid: str) -> pd.Series:
    return text(rows.status).replace({"valid": valid, **_STATUSES})


def _event(kind: str, ids: pd.Series, rows: pd.DataFrame, visit: str = "encounter") -> Template:
    """Every third reference is absolute, and names a version."""
    patient = "Patient/p" + text(rows.patient)
    patient = patient.mask(ids % 3 == 0, _SERVER + patient + "/_history/1")
    return {
        "resourceType": kind,
        "id": text(ids),
        "subject": {"reference": patient},
        visit: {"reference": "Encounter/e" + text(rows.visit)},
    }


def _patients(rows: pd.DataFrame, zone: str) -> Template:
    def us_core(name: str, *columns: pd.Series) -> Template:
        codings = [{"system": OMB, "code": column.map(OMB_CATEGORIES)} for column in columns]
        categories = [{"url": "ombCategory", "valueCoding": coding} for coding in codings]
        return {"url": US_CORE + name, "extension": categories}

    survivor = {"reference": "Patient/p" + text(rows.merged_into)}
    return {
        "resourceType": "Patient",
        "id": "p" + text(rows.patient),
        "extension": [
            us_core("race", rows.race, rows.second_race),
            us_core("ethnicity", rows.ethnicity),
        ],
        "name": [{"family": rows.family_name, "given": [rows.given_name]}],
        "gender": rows.sex,
        "birthDate": text(rows.birth_date.dt.date),
        "deceasedDateTime": _instant(rows.death, zone),
        "address": [{"use": "home", "line": [rows.street], "postalCode": rows.postcode}],
        "link": [{"type": "replaced-by", "other": survivor}],
    }


def _encounters(rows: pd.DataFrame, zone: str) -> Template:
    is_open = (rows.status == "valid") & rows.end.isna()
    status = _concept(NUBC, rows.disposition.map(_UB04))
    return {
        "resourceType": "Encounter",
        "id": "e" + text(rows.visit),
        "status": _status(rows, "finished").mask(is_open, "in-progress"),
        "class": {"system": HL7 + "v3-ActCode", "code": rows.kind.map(CLASSES)},
        "priority": _concept(HL7 + "v3-ActPriority", rows.planned.map({True: "EL", False: "UR"})),
        "subject": {"reference": "Patient/p" + text(rows.patient)},
        "period": {"start": _instant(rows.start, zone), "end": _instant(rows.end, zone)},
        "hospitalization": {"dischargeDisposition": status},
    }


def _wards(rows: pd.DataFrame, zone: str) -> Template:
    part_of = {"reference": "Encounter/e" + text(rows.visit)}
    ward = _encounters(rows.assign(disposition=None), zone)
    return ward | {"id": "ward" + text(rows.visit), "partOf": part_of}


def _conditions(rows: pd.DataFrame) -> Template:
    icd = _concept(SYSTEMS["ICD10CM"], rows.code, rows.code.map(DIAGNOSES.name))
    status = _status(rows, "confirmed")
    status = status.mask((status == "provisional") & (rows.diagnosis % 2 == 0), "refuted")
    return _event("Condition", rows.diagnosis, rows) | {
        "verificationStatus": _concept(HL7 + "condition-ver-status", status),
        "code": icd,
        "onsetDateTime": text(rows.time.dt.year - 3),
        "recordedDate": text(rows.time.dt.date),
    }


def _procedures(rows: pd.DataFrame, zone: str) -> Template:
    return _event("Procedure", rows.procedure, rows) | {
        "status": "completed",
        "code": _concept(SYSTEMS["ICD10PCS"], rows.code, rows.code.map(PROCEDURES.name)),
        "performedPeriod": {"start": _instant(rows.time, zone)},
    }


def _observations(population: Population, on_wards: pd.Series, zone: str) -> Template:
    """A corrected result is there in both versions, and the hospital's own coding comes first."""
    current, tests = population.results.assign(updated=population.results.time), population.tests
    earlier = current[current.earlier_value.notna()]
    earlier = earlier.assign(value=earlier.earlier_value, updated=earlier.time - minutes(1))
    rows = stack(current, earlier)
    value = text(rows.value)
    number = value.str.extract(r"^(?P<sign><)?(?P<first>[0-9.]+)(?:/(?P<second>[0-9.]+))?$")
    first, second = (pd.to_numeric(number[name].replace("", None)) for name in ("first", "second"))
    is_panel, unit = rows.test == "blood_pressure", rows.unit.replace("mmHg", "mm[Hg]")

    def quantity(amount: pd.Series) -> Template:
        present = amount.notna()
        system = text(present & unit.notna()).map({"true": UCUM})
        return {"value": amount, "system": system, "code": unit.where(present)}

    def component(test: str, amount: pd.Series) -> Template:
        code = _concept(SYSTEMS["LOINC"], is_panel.map({True: tests.loinc[test]}))
        return {"code": code, "valueQuantity": quantity(amount)}

    own = {"system": _SERVER + "CodeSystem/tests", "code": rows.test.str.upper()}
    loinc = {"system": "urn:oid:2.16.840.1.113883.6.1", "code": rows.test.map(tests.loinc)}
    encounter = rows.visit.isin(on_wards).map({True: "Encounter/ward", False: "Encounter/e"})
    return _event("Observation", rows.result, rows) | {
        "meta": {"lastUpdated": _instant(rows.updated + minutes(180), "UTC", in_utc=True)},
        "status": _status(rows, "final"),
        "code": {"coding": [own, loinc], "text": rows.test.map(tests.name)},
        "encounter": {"reference": text(encounter) + text(rows.visit)},
        "effectiveDateTime": _instant(rows.time, zone, in_utc=True),
        "valueQuantity": quantity(first.mask(is_panel))
        | {"comparator": number.sign.replace("", None)},
        "valueString": value.where(first.isna()),
        "note": [{"text": rows.comment}],
        "referenceRange": [{end: quantity(rows.test.map(tests[end])) for end in ("low", "high")}],
        "component": [
            component("systolic_bp", first.where(is_panel)),
            component("diastolic_bp", second),
        ],
    }


def _medication(codes: pd.Series, ids: pd.Series) -> Template:
    return {"resourceType": "Medication", "id": ids, "code": _drug(codes)}


def _drug(codes: pd.Series) -> Template:
    return _concept(SYSTEMS["RxNorm"], codes, codes.map(DRUGS.name))


def _requests(rows: pd.DataFrame, zone: str) -> Template:
    """The drug is coded, referenced and contained, in turn."""
    coded, referenced, contained = (rows.order % 3 == turn for turn in range(3))
    inside = text(contained.map({True: "drug"}))
    reference = ("Medication/rx" + text(rows.code.map(DRUGS.number))).where(
        referenced, "#" + inside
    )
    dosage = {
        "timing": {"repeat": {"boundsPeriod": {"end": _instant(rows.end, zone)}}},
        "route": {"text": "oral"},
        "doseAndRate": [{"doseQuantity": {"value": rows.code.map(DRUGS.dose), "unit": "mg"}}],
    }
    return _event("MedicationRequest", rows.medication, rows) | {
        "contained": [_medication(rows.code.where(contained), inside)],
        "status": _status(rows, "completed"),
        "intent": "order",
        "medicationCodeableConcept": _drug(rows.code.where(coded)),
        "medicationReference": {"reference": reference},
        "authoredOn": _instant(rows.time, zone),
        "dosageInstruction": [dosage],
    }


def _administrations(rows: pd.DataFrame, zone: str) -> Template:
    return _event("MedicationAdministration", rows.medication, rows, "context") | {
        "status": _status(rows, "completed"),
        "medicationCodeableConcept": _drug(rows.code),
        "effectiveDateTime": _instant(rows.time, zone),
    }


def _base64(notes: pd.DataFrame) -> pd.Series:
    encoded = {note: base64.b64encode(note.encode()).decode() for note in notes.text.unique()}
    return text(notes.text.map(encoded))


def _documents(rows: pd.DataFrame, zone: str) -> Template:
    """Every other note is given as the address of a Binary."""
    apart = rows.note % 2 == 0
    attachment = {
        "contentType": "text/plain",
        "data": _base64(rows).mask(apart),
        "url": ("Binary/b" + text(rows.note)).where(apart),
    }
    return _event("DocumentReference", rows.note, rows, "context") | {
        "status": "current",
        "date": _instant(rows.time, zone),
        "content": [{"attachment": attachment}],
        "context": {"encounter": [{"reference": "Encounter/e" + text(rows.visit)}]},
    }


def _binaries(rows: pd.DataFrame) -> Template:
    content = {"contentType": "text/plain", "data": _base64(rows)}
    return {"resourceType": "Binary", "id": "b" + text(rows.note), **content}
