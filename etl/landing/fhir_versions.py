"""Recognising FHIR that is not R4, whose renamed fields would otherwise land as nulls."""

import json
from typing import Any

import numpy as np
import pyarrow as pa

_SAMPLE = 25

# Fields, with their JSON type, that the resource has in that version and not in R4 or R4B.
_SIGNS: dict[str, list[tuple[str, str, type]]] = {
    "Encounter": [("DSTU2", "class", str), ("R5", "class", list), ("R5", "actualPeriod", dict)],
    "Condition": [
        ("DSTU2", "patient", dict),
        ("STU3", "context", dict),
        ("STU3", "clinicalStatus", str),
        ("STU3", "verificationStatus", str),
        ("STU3", "assertedDate", str),
    ],
    "Observation": [("DSTU2", "category", dict), ("STU3", "context", dict)],
    "Procedure": [
        ("STU3", "context", dict),
        ("STU3", "notDone", bool),
        ("R5", "occurrenceDateTime", str),
        ("R5", "occurrencePeriod", dict),
    ],
    "MedicationOrder": [("DSTU2", "resourceType", str)],
    "MedicationRequest": [("STU3", "context", dict), ("R5", "medication", dict)],
    "MedicationAdministration": [("STU3", "notGiven", bool), ("R5", "medication", dict)],
    "MedicationStatement": [("STU3", "taken", str), ("R5", "medication", dict)],
    "Immunization": [("DSTU2", "wasNotGiven", bool), ("STU3", "notGiven", bool)],
    "DocumentReference": [("STU3", "indexed", str), ("R5", "context", list)],
}


def other_version(resource_type: str, texts: pa.Array) -> tuple[int, str] | None:
    """Look at a sample of valid entries. Return the place of one that is not R4, and what it is."""
    if resource_type not in _SIGNS:
        return None
    for place in np.unique(np.linspace(0, len(texts) - 1, _SAMPLE, dtype=int))[: len(texts)]:
        resource: dict[str, Any] = json.loads(texts[place].as_py().decode("latin-1"))["resource"]
        for version, field, json_type in _SIGNS[resource_type]:
            if isinstance(resource.get(field), json_type):
                return int(place), f"FHIR {version}, going by {resource_type}.{field}"
    return None
