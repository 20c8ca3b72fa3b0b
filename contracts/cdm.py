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
    listed = read_yaml(Path(__file__).with_name("cdm.yaml"))
    return {table: [_field(table, entry) for entry in entries] for table, entries in listed.items()}


def primary_key(table: str) -> str | None:
    """The CDM gives `death` no key, but by convention a person has one death."""
    first = cdm_tables()[table][0].name
    return first if first == f"{table}_id" or table == "death" else None


def arrow_schema(fields: list[Field]) -> pa.Schema:
    return pa.schema({field.name: _ARROW_TYPES[field.type] for field in fields})


def _field(table: str, entry: str) -> Field:
    marked, _, remark = entry.partition(" ")
    name = marked.removesuffix("!")
    by_name = next((kind for end, kind in _TYPE_OF_ENDING.items() if name.endswith(end)), "string")
    domain = remark if remark and remark not in _STATED_TYPES else None
    parent = name.removeprefix("preceding_").removeprefix("parent_").removesuffix("_id")
    references = parent if parent in _REFERRED_TO and name != f"{table}_id" else None
    return Field(name, _STATED_TYPES.get(remark, by_name), marked.endswith("!"), domain, references)
