"""The OMOP CDM's tables and fields, from which both the output and its checks are derived."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pyarrow as pa

from contracts.documents import read_yaml

# The CDM says `integer`, but event ids outgrow 32 bits.
_STATED_TYPES = {"integer": "bigint", "float": "double", "text": "string"}
_TYPE_OF_ENDING = {
    "_id": "bigint",
    "_birth": "bigint",
    "_date": "date",
    "_datetime": "timestamp_ntz",
}
_ARROW_TYPES = {
    "bigint": pa.int64(),
    "double": pa.float64(),
    "string": pa.string(),
    "date": pa.date32(),
    "timestamp_ntz": pa.timestamp("us"),
}
_REFERRED_TO = {
    *("person", "visit_occurrence", "visit_detail", "provider", "care_site", "location", "episode")
}
_NAMED = {  # The vocabulary's tables whose key is a name.
    **{f"{name}_id": name for name in ("domain", "vocabulary", "concept_class", "relationship")},
    "cost_domain_id": "domain",
    "target_vocabulary_id": "vocabulary",
}


@dataclass(frozen=True)
class Field:
    name: str
    type: str  # As Spark spells it.
    required: bool
    domain: str | None
    references: str | None  # The table whose primary key it holds, other than `concept`.

    @property
    def is_concept(self) -> bool:
        return "concept_id" in self.name

    @property
    def is_standard_concept(self) -> bool:
        return self.is_concept and not self.name.endswith("source_concept_id")


@cache
def cdm_tables() -> dict[str, list[Field]]:
    """The tables that hold a site's own data."""
    return _tables("cdm.yaml")


@cache
def all_tables() -> dict[str, list[Field]]:
    """The vocabulary's tables, and then the site's."""
    return _tables("cdm_vocabulary.yaml") | cdm_tables()


def primary_key(table: str) -> str | None:
    """The CDM names none for `death` or `cohort_definition`, but by convention each has one."""
    first = all_tables()[table][0].name
    return first if first == f"{table}_id" or table == "death" else None


def foreign_keys(table: str) -> dict[str, str]:
    """The table that each field refers to, the vocabulary's included. Its key is `<table>_id`."""
    parents = {
        field.name: "concept" if field.is_concept else field.references or _NAMED.get(field.name)
        for field in all_tables()[table]
        if field.name != f"{table}_id"
    }
    return {name: parent for name, parent in parents.items() if parent}


def arrow_schema(fields: list[Field]) -> pa.Schema:
    return pa.schema({field.name: _ARROW_TYPES[field.type] for field in fields})


def _tables(file: str) -> dict[str, list[Field]]:
    listed = read_yaml(Path(__file__).with_name(file))
    return {table: [_field(table, entry) for entry in entries] for table, entries in listed.items()}


def _field(table: str, entry: str) -> Field:
    marked, _, remark = entry.partition(" ")
    name = marked.removesuffix("!")
    by_name = next((kind for end, kind in _TYPE_OF_ENDING.items() if name.endswith(end)), "string")
    domain = remark if remark and remark not in _STATED_TYPES else None
    parent = name.removeprefix("preceding_").removeprefix("parent_").removesuffix("_id")
    references = parent if parent in _REFERRED_TO and name != f"{table}_id" else None
    return Field(name, _STATED_TYPES.get(remark, by_name), marked.endswith("!"), domain, references)
