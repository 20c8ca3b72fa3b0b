"""Turning entries of one resource type into the text columns that fhir_fields.yaml allows."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from contracts.documents import read_yaml
from etl.landing.fhir_json import as_entries, objects_at, only, parse
from etl.landing.fhir_paths import FieldPath, Reader, Step, shape_of
from etl.landing.tables import ORIGIN, Table
from vocab.errors import InputError, closest

Columns = dict[str, list[FieldPath]]

# What an Observation's component states for itself. It shares the other fields.
_OF_A_COMPONENT = ("code", "value", "dataAbsentReason", "referenceRange", "component")
_RESOURCE_TYPE = shape_of([FieldPath.read("resource.resourceType"), FieldPath.read("resource.id")])


@cache
def allowed_fields() -> dict[str, Columns]:
    """Return the allow-list: the paths behind each column of each resource type."""
    return {
        resource_type: {
            column: [
                FieldPath.read(path if path.startswith("resource{") else f"resource.{path}")
                for path in ([paths] if isinstance(paths, str) else paths)
            ]
            for column, paths in columns.items()
        }
        for resource_type, columns in read_yaml(
            Path(__file__).with_name("fhir_fields.yaml")
        ).items()
    }


def wanted_columns(resource_type: str, table: Table) -> Columns:
    """Return the paths of a table's declared columns. `id` needs none."""
    allowed = allowed_fields().get(resource_type, {})
    names = [name.lower() for name in table.all_columns if name.lower() != "id"]
    for name in names:
        if name not in allowed:
            raise InputError(
                f"source.yaml asks for {resource_type}.{name}, which is not among the FHIR fields "
                f"that may be read{closest(name, allowed)}. docs/fhir.md lists them."
            )
    return {name: allowed[name] for name in names}


def with_ids(entries: pa.Table) -> pa.Table:
    """Let a resource that has no id of its own go by its entry's fullUrl."""
    from_url = pc.replace_substring_regex(entries["url"], "^.*[:/]", "")
    place = entries.schema.get_field_index("id")
    return entries.set_column(place, "id", pc.coalesce(entries["id"], from_url))


def contained_medications(entries: pa.Table) -> pa.Table:
    """Return the Medications inside other resources as entries, with the id `<owner>#<own>`."""
    may_contain = pc.and_(pc.starts_with(entries["type"], "Medication"), entries["parsed"])
    owners = only(entries, may_contain)
    owners = owners.filter(pc.match_substring_regex(owners["text"], '"contained"'))
    objects, places = objects_at(owners["text"].combine_chunks(), depth=3)
    texts, owners = as_entries(objects), owners.take(places)
    inner = pc.struct_field(parse(texts, _RESOURCE_TYPE), "resource")
    replaced = {
        "text": texts,
        "type": pc.struct_field(inner, "resourceType"),
        "id": pc.binary_join_element_wise(_owner(owners), pc.struct_field(inner, "id"), "#"),
        "url": pa.nulls(len(texts), pa.string()),
    }
    found = pa.table({name: replaced.get(name, owners[name]) for name in owners.column_names})
    return found.filter(pc.equal(found["type"], "Medication"))


def _owner(entries: pa.Table) -> pa.Array:
    """Name each resource for the sake of what it contains. Its contents have the same name."""
    own_id = pc.coalesce(entries["id"], entries[ORIGIN].cast(pa.string()))
    named = pc.binary_join_element_wise(entries["type"], own_id, ".")
    return pc.replace_substring_regex(named, r"^Medication\.(.*)#.*$", r"\1").combine_chunks()


class References:
    """Resolves references, whether relative, absolute, versioned, `urn:` or contained."""

    def __init__(self, entries: pa.Table) -> None:
        # A server may have given a resource another id than the urn by which its Bundle knows it.
        named = _id_in(entries["url"].combine_chunks(), "[A-Za-z]+")
        is_renamed = pc.invert(pc.equal(entries["id"], named))
        renamed = entries.select(["scope", "url", "id"]).filter(is_renamed)
        self._keys = _scoped(renamed["scope"], renamed["url"])
        self._ids = renamed["id"].combine_chunks()

    def to_ids(self, references: pa.Array, holders: pa.Table, resource_type: str) -> pa.Array:
        """Return ids. A reference to another type of resource keeps its type, as in `Group/1`."""
        ids = _id_in(references, resource_type)
        if len(self._keys):
            in_bundle = pc.index_in(_scoped(holders["scope"], references), self._keys)
            ids = pc.coalesce(self._ids.take(in_bundle), ids)
        if (is_contained := pc.starts_with(references, "#")).true_count:
            inside = pc.binary_join_element_wise(_owner(holders), references, "")
            ids = pc.if_else(is_contained, inside, ids)
        return ids


def _id_in(references: pa.Array, resource_type: str) -> pa.Array:
    around_id = rf"^(urn:uuid:|urn:oid:|(.*/)?{resource_type}/)|/_history/.*$"
    coded = pc.dictionary_encode(references)  # Many resources refer to the same few.
    ids = pc.replace_substring_regex(coded.dictionary, around_id, "")
    # A search such as Patient?identifier=... holds a record number, and none of those is landed.
    return pc.if_else(pc.match_substring(coded.dictionary, "?"), None, ids).take(coded.indices)


def _scoped(scopes: pa.ChunkedArray, urls: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(scopes.cast(pa.string()), urls, " ").combine_chunks()


def flatten(
    entries: pa.Table, columns: Columns, references: References
) -> tuple[pa.Table, np.ndarray]:
    """Return the rows of entries of one type, and the origins of those that do not fit R4.

    An Observation gives a row for itself and, with the same origin, one for each component.
    """
    paths = [path for choices in columns.values() for path in choices]
    rows = parse(entries["text"].combine_chunks(), shape_of(paths + _in_components(paths)))
    entries, fits = entries.drop_columns("text"), rows.is_valid()
    misfits = entries[ORIGIN].filter(pc.invert(fits)).to_numpy()
    if rows.null_count:
        entries, rows = entries.filter(fits), rows.filter(fits)
    parts = [_columns(entries, rows, columns, references)]
    if _in_components(paths):
        components, owners = _components(rows.field("resource"))
        parts.append(_columns(entries.take(owners), components, columns, references))
    return pa.concat_tables(parts), misfits


def _columns(
    entries: pa.Table, rows: pa.StructArray, columns: Columns, references: References
) -> pa.Table:
    reader = Reader(rows, lambda found, at, to: references.to_ids(found, entries.take(at), to))
    values = {name: reader.column(paths) for name, paths in columns.items()}
    return pa.table({"id": entries["id"], **values, ORIGIN: entries[ORIGIN]})


def _in_components(paths: list[FieldPath]) -> list[FieldPath]:
    """Return the paths again, inside each component, if the resource has components."""
    if all(path.steps[1].field != "component" for path in paths):
        return []
    inside = Step("component", "[]", "", "")
    return [
        FieldPath((path.steps[0], inside, *path.steps[1:]), path.kind, path.every)
        for path in paths
        if path.steps[1].field.startswith(_OF_A_COMPONENT)
    ]


def _components(resources: pa.StructArray) -> tuple[pa.StructArray, np.ndarray]:
    lists = pc.struct_field(resources, "component")
    components, owners = lists.flatten(), lists.value_parent_indices().to_numpy()
    fields = {
        name: pc.struct_field(components, name)
        if name.startswith(_OF_A_COMPONENT)
        else pc.struct_field(resources, name).take(owners)
        for name in resources.type.names
    }
    resource = pa.StructArray.from_arrays(list(fields.values()), list(fields))
    return pa.StructArray.from_arrays([resource], ["resource"]), owners
