"""What each FHIR R4 resource is made of, as templates over the columns of `detail/`."""

from typing import Any

from pyspark.sql import Column
from pyspark.sql import functions as F

from etl.export import fhir_codes as codes
from etl.export.json_columns import looked_up

Template = dict[str, Any]


def patient() -> Template:
    digits = looked_up("birth_precision", {"year": "4", "month": "7", "day": "10"}).cast("int")
    residence = {"url": codes.RESIDENCE, "valueCode": F.col("residence")}
    return {
        "id": F.col("person_id").cast("string"),
        "extension": [_us_core("race"), _us_core("ethnicity"), residence],
        "gender": F.col("sex"),
        "birthDate": F.col("birth_date").cast("string").substr(F.lit(1), digits),
        "deceasedDateTime": F.col("death"),
        "address": [{"state": F.col("region")}],
    }


def encounter() -> Template:
    ub04 = _coding(codes.NUBC, looked_up("disposition", codes.UB04_DISPOSITIONS))
    hl7 = _coding(codes.HL7 + "discharge-disposition", looked_up("disposition", codes.DISPOSITIONS))
    priority = _coding(codes.HL7 + "v3-ActPriority", looked_up("planned", codes.PRIORITIES))
    return {
        "id": F.col("visit_id").cast("string"),
        "status": F.when(F.col("end").isNull(), "in-progress").otherwise("finished"),
        "class": _coding(codes.HL7 + "v3-ActCode", looked_up("class", codes.CLASSES)),
        "priority": {"coding": [priority]},
        "subject": _reference("Patient", "person_id"),
        "period": {"start": F.col("start"), "end": F.col("end")},
        "hospitalization": {"dischargeDisposition": {"coding": [ub04, hl7]}},
    }


def events() -> dict[str, tuple[Column, Template]]:
    """For each resource type: which events become one, and how."""
    kind, time = F.col("kind"), F.col("time")
    drug_type = F.when(kind == "medications", F.coalesce("type", F.lit("prescription")))
    return {
        "Condition": (kind == "diagnoses", _event("code") | {"recordedDate": time}),
        "Procedure": (
            kind == "procedures",
            _event("code") | {"status": "completed", "performedDateTime": time},
        ),
        "Observation": (kind == "results", _observation()),
        "MedicationRequest": (drug_type == "prescription", _request()),
        "MedicationAdministration": (drug_type == "administration", _administration()),
        "MedicationStatement": (drug_type == "statement", _statement()),
        "Immunization": (drug_type == "immunization", _immunization()),
    }


def _coding(system: str, code: Column) -> Template:
    return {"system": system, "code": code}


def _reference(resource_type: str, column: str) -> Template:
    return {"reference": F.concat(F.lit(f"{resource_type}/"), F.col(column).cast("string"))}


def _us_core(column: str) -> Template:
    code = looked_up(column, codes.OMB_CATEGORIES)
    category = {"url": "ombCategory", "valueCoding": _coding(codes.OMB, code)}
    text = {"url": "text", "valueString": F.when(code.isNotNull(), F.col(column))}
    return {"url": codes.US_CORE + column, "extension": [category, text]}


def codings() -> dict[str, Column]:
    """An event's standard concept, its own coding or else its code as text, and its answer."""
    system, mapped = looked_up("vocabulary", codes.SYSTEMS), F.col("concept_id") != 0
    same_code = F.col("code") == F.col("concept_code")
    same = same_code & (F.col("vocabulary") == F.col("concept_vocabulary"))
    # A result's own code may be for another unit, or for both halves of a blood pressure.
    replaced = mapped & (same | (F.col("kind") == "results"))
    has_own = system.isNotNull() & ~F.coalesce(replaced, F.lit(False))
    return {
        **_under_uri("concept"),
        **_under_uri("value_concept"),
        "own_system": F.when(has_own, system),
        "own_code": F.when(has_own, F.col("code")),
        "own_text": F.when(~mapped & ~has_own, F.coalesce(_text("source_code"), F.lit("unknown"))),
    }


def _under_uri(prefix: str) -> dict[str, Column]:
    """A concept whose vocabulary has no URI goes by its OMOP id."""
    system, concept_id = looked_up(f"{prefix}_vocabulary", codes.SYSTEMS), F.col(f"{prefix}_id")
    by_id = system.isNull() & (concept_id != 0)
    code = F.when(by_id, concept_id.cast("string")).otherwise(F.col(f"{prefix}_code"))
    return {f"{prefix}_system": F.when(by_id, codes.OMOP).otherwise(system), f"{prefix}_code": code}


def _concept(prefix: str) -> Template:
    system, code, name = (F.col(f"{prefix}_{part}") for part in ("system", "code", "name"))
    return {"system": system, "code": code, "display": name}


def _text(column: str) -> Column:
    return F.nullif(F.trim(column), F.lit(""))


def _event(code: str, patient: str = "subject", visit: str = "encounter") -> Template:
    own = {"system": F.col("own_system"), "code": F.col("own_code")}
    return {
        "id": F.col("event_id").cast("string"),
        patient: _reference("Patient", "person_id"),
        visit: _reference("Encounter", "visit_id"),
        code: {"coding": [_concept("concept"), own], "text": F.col("own_text")},
    }


def _quantity(column: str) -> Template:
    """A unit that was not understood is given as written, and without a code."""
    present = F.col(column).isNotNull()
    ucum = F.when(present, F.col("unit"))
    return {
        "value": F.col(column),
        "unit": F.when(present, F.coalesce("unit", _text("unit_text"))),
        "system": F.when(ucum.isNotNull(), codes.UCUM),
        "code": ucum,
    }


def _observation() -> Template:
    no_number = F.col("value").isNull()
    coded = no_number & F.col("value_concept_code").isNotNull()
    answer = {name: F.when(coded, each) for name, each in _concept("value_concept").items()}
    comparator = F.when(F.col("operator").isin("<", "<=", ">=", ">"), F.col("operator"))
    return _event("code") | {
        "status": "final",
        "effectiveDateTime": F.col("time"),
        "valueQuantity": _quantity("value") | {"comparator": comparator},
        "valueCodeableConcept": {"coding": [answer], "text": F.when(coded, _text("value_text"))},
        "valueString": F.when(no_number & ~coded, _text("value_text")),
        "referenceRange": [{"low": _quantity("low"), "high": _quantity("high")}],
    }


def _period() -> Template:
    return {"start": F.col("time"), "end": F.col("end")}


def _dose() -> Template:
    return {"value": F.col("dose"), "unit": _quantity("dose")["unit"]}


def _dosage() -> Template:
    return {"route": {"text": _text("route")}, "doseAndRate": [{"doseQuantity": _dose()}]}


def _request() -> Template:
    return _event("medicationCodeableConcept") | {
        "status": "unknown",
        "intent": "order",
        "authoredOn": F.col("time"),
        "dosageInstruction": [{"timing": {"repeat": {"boundsPeriod": _period()}}} | _dosage()],
    }


def _administration() -> Template:
    # FHIR allows a dosage only with a dose.
    route = F.when(F.col("dose").isNotNull(), _text("route"))
    return _event("medicationCodeableConcept", visit="context") | {
        "status": "completed",
        "effectivePeriod": _period(),
        "dosage": {"route": {"text": route}, "dose": _dose()},
    }


def _statement() -> Template:
    return _event("medicationCodeableConcept", visit="context") | {
        "status": "unknown",
        "effectivePeriod": _period(),
        "dosage": [_dosage()],
    }


def _immunization() -> Template:
    return _event("vaccineCode", patient="patient") | {
        "status": "completed",
        "occurrenceDateTime": F.col("time"),
        "route": {"text": _text("route")},
        "doseQuantity": _dose(),
    }
