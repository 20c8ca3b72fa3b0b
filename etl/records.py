"""The record schema: what every source's queries return. docs/records.md describes each column."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    """One kind of record. Every column is text, and a query may leave out the optional ones."""

    columns: tuple[str, ...]
    optional: tuple[str, ...] = ()


_CODED = ("visit_id", "record_id", "other_codes", "name", "status")

KINDS = {
    "patients": Kind(
        ("patient_id", "birth_date", "sex"),
        ("race", "ethnicity", "residence", "region", "postcode", "death_date", "as_of", "status"),
    ),
    "visits": Kind(
        ("visit_id", "patient_id", "class", "start", "end"),
        ("disposition", "planned", "provider_id", "care_site", "status"),
    ),
    "merges": Kind(("record", "from_id", "to_id")),
    "diagnoses": Kind(("patient_id", "system", "code", "date"), _CODED),
    "procedures": Kind(("patient_id", "system", "code", "date"), _CODED),
    "results": Kind(
        ("patient_id", "system", "code", "time", "value"),
        (*_CODED, "value_codes", "unit", "comment", "low", "high", "range", "specimen"),
    ),
    "medications": Kind(
        ("patient_id", "system", "code", "start"),
        (*_CODED, "end", "days_supply", "dose", "unit", "route", "type"),
    ),
    "devices": Kind(("patient_id", "system", "code", "start"), (*_CODED, "end")),
    "notes": Kind(("patient_id", "time", "text"), ("visit_id", "record_id", "status")),
}

CODED_KINDS = ("diagnoses", "procedures", "results", "medications", "devices")
EVENT_KINDS = (*CODED_KINDS, "notes")
