"""The CDM as SQL that PostgreSQL and DuckDB both accept."""

from collections.abc import Iterator, Mapping

from contracts.cdm import all_tables, foreign_keys, primary_key

# The CDM's 32-bit integers cannot hold our ids, nor its varchar(50) every source value.
_TYPES = {
    "bigint": "bigint",
    "double": "double precision",
    "string": "text",
    "date": "date",
    "timestamp_ntz": "timestamp",
}
_JOINED_ON = ("person", "visit_occurrence")
_SEARCHED = {
    "concept": ("concept_code", "vocabulary_id", "domain_id", "concept_class_id"),
    "concept_relationship": ("concept_id_2", "relationship_id"),
    "concept_ancestor": ("descendant_concept_id",),
    "drug_strength": ("ingredient_concept_id",),
}


def name(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


def create_table(table: str, constraints: tuple[str, ...] = ()) -> str:
    columns = (
        f"{name(field.name)} {_TYPES[field.type]}{' NOT NULL' if field.required else ''}"
        for field in all_tables()[table]
    )
    return f"CREATE TABLE {name(table)} ({', '.join((*columns, *constraints))})"


def comment_on(table: str, text: str) -> str:
    escaped = text.replace("'", "''")
    return f"COMMENT ON TABLE {name(table)} IS '{escaped}'"


def primary(table: str) -> tuple[str, ...]:
    key = primary_key(table)
    return (f"PRIMARY KEY ({name(key)})",) if key else ()


def foreign(parents: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(
        f"FOREIGN KEY ({name(field)}) REFERENCES {name(parent)} ({name(f'{parent}_id')})"
        for field, parent in parents.items()
    )


def indexed(table: str) -> list[str]:
    """What OHDSI's tools look rows up by: the person, the visit and the table's own concept."""
    parents = foreign_keys(table)
    concepts = [field for field, parent in parents.items() if parent == "concept"]
    joined = [f"{parent}_id" for parent in _JOINED_ON if f"{parent}_id" in parents]
    wanted = [*joined, *concepts[:1], *_SEARCHED.get(table, ())]
    return [field for field in wanted if field != primary_key(table)]


def create_index(table: str, field: str) -> str:
    return f"CREATE INDEX {name(f'idx_{table}_{field}')} ON {name(table)} ({name(field)})"


def keys_and_indexes() -> Iterator[str]:
    """For PostgreSQL, once the rows are in: that is quicker, and allows circles of keys."""
    for table in all_tables():
        yield from (f"ALTER TABLE {name(table)} ADD {key}" for key in primary(table))
    for table in all_tables():
        yield from (f"ALTER TABLE {name(table)} ADD {key}" for key in foreign(foreign_keys(table)))
        yield from (create_index(table, field) for field in indexed(table))
        yield f"ANALYZE {name(table)}"
