"""cdm.yaml and cdm_vocabulary.yaml against OHDSI's specification."""

import csv

import pytest

from contracts.cdm import all_tables, foreign_keys, primary_key

TYPES = {"integer": "bigint", "float": "double", "date": "date", "datetime": "timestamp_ntz"}


@pytest.fixture(scope="module")
def specified(public):
    path = public / "reference" / "cdm" / "OMOP_CDMv5.4_Field_Level.csv"
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return {
            (row["cdmTableName"].lower(), row["cdmFieldName"].strip('"')): row
            for row in csv.DictReader(file)
        }


def fields():
    return {(table, field.name): field for table, own in all_tables().items() for field in own}


def test_every_table_has_the_specified_fields_in_order(specified):
    def by_table(keys):
        return sorted(keys, key=lambda key: key[0])

    assert by_table(fields()) == by_table(specified)


def test_types_and_required_fields(specified):
    assert {key: (field.type, field.required) for key, field in fields().items()} == {
        key: (TYPES.get(row["cdmDatatype"].lower(), "string"), row["isRequired"] == "Yes")
        for key, row in specified.items()
    }


def test_the_domains_of_concepts(specified):
    ours = {key: field.domain for key, field in fields().items() if field.domain}
    theirs = {key: row["fkDomain"] for key, row in specified.items() if row["fkDomain"] != "NA"}
    # A field has one domain here, and two fields have one that the specification leaves out.
    del theirs["episode", "episode_object_concept_id"]
    theirs["measurement", "operator_concept_id"] = "Meas Value Operator"
    theirs["cdm_source", "cdm_version_concept_id"] = "Metadata"
    assert ours == theirs


def test_primary_keys(specified):
    ours = {(table, primary_key(table)) for table in all_tables() if primary_key(table)}
    theirs = {key for key, row in specified.items() if row["isPrimaryKey"] == "Yes"}
    assert ours == theirs | {("death", "person_id"), ("cohort_definition", "cohort_definition_id")}


def test_foreign_keys(specified):
    ours = {
        (table, field): (parent, f"{parent}_id")
        for table in all_tables()
        for field, parent in foreign_keys(table).items()
    }
    assert ours == {
        key: (row["fkTableName"].lower(), row["fkFieldName"].lower())
        for key, row in specified.items()
        if row["isForeignKey"] == "Yes"
    }
