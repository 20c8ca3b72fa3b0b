"""What the fhir source assumes, against the models that fhir.resources generates from HL7's own."""

import re
from pathlib import Path

import pytest
from fhir.resources.R4B import get_fhir_model_class
from fhir_core.utils import get_fhir_type_name, is_list_type, is_primitive_type

import etl
from contracts.documents import read_yaml
from etl.categories import Categories
from etl.landing.fhir_paths import FieldPath

ETL = Path(etl.__file__).parent
FIELDS = read_yaml(ETL / "landing/fhir_fields.yaml")
JSON_TYPES = {"decimal": "number", "integer": "number", "boolean": "boolean"}


def element(owner, name):
    fields = get_fhir_model_class(owner).model_fields.values()
    (found,) = (field for field in fields if field.alias == name)
    return found


def type_of(field):
    """A primitive by its name, and anything else by its model's."""
    if is_primitive_type(field):
        return get_fhir_type_name(field)
    return re.search(r"(\w+)Type\b", str(field.annotation))[1]


def paths_of(resource):
    for given in FIELDS[resource].values():
        yield from [given] if isinstance(given, str) else given


@pytest.mark.parametrize("resource", FIELDS)
def test_every_field_exists_with_its_type_and_cardinality(resource):
    for text in paths_of(resource):
        path, owner = FieldPath.read(text), resource
        for step in path.steps:
            if step.field != "resource":  # The resource itself.
                field = element(owner, step.field)
                assert is_list_type(field) == bool(step.items), text
                owner = type_of(field)
            assert not step.tested or element(owner, step.tested), text
        stated = path.kind if path.kind in JSON_TYPES.values() else None
        assert JSON_TYPES.get(owner.lower()) == stated, text


# The models leave out the codes of long lists and of coded concepts. These are from R4's pages.
STATUSES = {
    "Encounter": "planned arrived triaged in-progress onleave finished cancelled unknown",
    "Condition": "unconfirmed provisional differential confirmed refuted",
    "Observation": "registered preliminary final amended corrected cancelled unknown",
    "Procedure": "preparation in-progress not-done on-hold stopped completed unknown",
    "MedicationRequest": "active on-hold cancelled completed stopped draft unknown",
    "MedicationAdministration": "in-progress not-done on-hold completed stopped unknown",
    "MedicationStatement": "active completed intended stopped on-hold unknown not-taken",
    "Immunization": "completed not-done",
}
DID_NOT_HAPPEN = {
    *("planned", "cancelled", "unconfirmed", "provisional", "differential", "refuted", "draft"),
    *("registered", "preliminary", "preparation", "not-done", "intended", "not-taken"),
    "entered-in-error",
}


@pytest.mark.parametrize("resource", STATUSES)
def test_every_status_has_a_meaning_and_only_what_happened_counts(resource):
    categories = Categories(read_yaml(ETL / "sources/fhir/source.yaml")["categories"], {}, [])
    codes = {*STATUSES[resource].split(), "entered-in-error"}
    if resource != "Condition":
        listed = element(resource, "status").json_schema_extra.get("enum_values", ())
        assert set(listed) - {"+"} <= codes
    meanings = {code: categories.read("status", code, rows=0) for code in codes}
    assert None not in meanings.values()
    assert {code for code in codes if meanings[code] != "valid"} == codes & DID_NOT_HAPPEN
