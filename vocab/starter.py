"""The starter vocabulary: the few hundred concepts that the built-in study needs."""

import csv
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pyarrow as pa

from vocab.concepts import CONCEPTS, PAIRS, Vocabulary, search_keys

FOLDER = Path(__file__).parent / "data" / "starter"


def starter_rows() -> dict[int, dict[str, str]]:
    """The rows of the starter's files, by concept id."""
    return {int(row["concept_id"]): row for text in _texts() for row in _parsed(text)}


def key_rows() -> dict[str, list[dict[str, str]]]:
    """By table, the further rows that the CDM's keys need: domains, classes and so on."""
    paths = sorted(FOLDER.glob("keys/*.tsv"))
    return {path.stem: _parsed(path.read_text(encoding="utf-8")) for path in paths}


def _parsed(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def _texts() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.tsv"))]


@cache
def starter_vocabulary() -> Vocabulary:
    rows = starter_rows()

    def column(name: str) -> pa.Array:
        return pa.array([row[name] for row in rows.values()], pa.string())

    def pairs(name: str) -> pa.Table:
        listed = [(key, other) for key, row in rows.items() for other in (row[name] or "").split()]
        return pa.Table.from_pylist([{"first": a, "second": int(b)} for a, b in listed], PAIRS)

    concepts = {
        "id": list(rows),
        "standard": [row["standard_concept"] == "S" for row in rows.values()],
        "vocabulary": column("vocabulary_id"),
        "code": column("concept_code"),
        "domain": column("domain_id"),
        "name": column("concept_name"),
        "key": search_keys(column("vocabulary_id"), column("concept_code")),
    }
    sha256 = hashlib.sha256("".join(_texts()).encode()).hexdigest()
    return Vocabulary(
        name="starter",
        version=f"starter {sha256[:8]}",
        sha256=sha256,
        systems=tuple(sorted({row["vocabulary_id"] for row in rows.values()})),
        table=pa.table(concepts, CONCEPTS),
        maps_to=pairs("maps_to"),
        maps_to_value=PAIRS.empty_table(),
        replaced_by=PAIRS.empty_table(),
        descendant=PAIRS.empty_table(),
        ingredient=pairs("ingredients"),
    )


def write_as_download(folder: Path) -> Path:
    """Write the starter into an existing folder, in the files of an Athena download."""
    tables, version = key_rows(), starter_vocabulary().version
    tables["concept"] += starter_rows().values()
    for row in tables["vocabulary"]:
        row |= {"vocabulary_reference": "", "vocabulary_version": version}
    tables |= {"concept_relationship": [*_maps()], "concept_ancestor": [*_ancestors()]}
    for name, rows in tables.items():
        lines = [list(rows[0]), *([row[column] for column in rows[0]] for row in rows)]
        text = "".join("\t".join(line) + "\n" for line in lines)
        (folder / f"{name.upper()}.csv").write_text(text, encoding="utf-8")
    return folder


def _with_own_id(row: dict[str, str], column: str) -> list[str]:
    """In OMOP a standard concept maps to itself, and is its own ancestor."""
    own = [row["concept_id"]] if row["standard_concept"] == "S" else []
    return list(dict.fromkeys((*own, *row[column].split())))


def _maps() -> Iterator[dict[str, str]]:
    always = {"valid_start_date": "19700101", "valid_end_date": "20991231", "invalid_reason": ""}
    for row in starter_rows().values():
        for target in _with_own_id(row, "maps_to"):
            ends = row["concept_id"], target
            for name, (one, other) in {"Maps to": ends, "Mapped from": ends[::-1]}.items():
                yield {"concept_id_1": one, "concept_id_2": other, "relationship_id": name} | always


def _ancestors() -> Iterator[dict[str, str]]:
    """The starter's only hierarchy puts each drug directly below its ingredients."""
    for row in starter_rows().values():
        for ancestor in _with_own_id(row, "ingredients"):
            levels = "0" if ancestor == row["concept_id"] else "1"
            yield {
                "ancestor_concept_id": ancestor,
                "descendant_concept_id": row["concept_id"],
                "min_levels_of_separation": levels,
                "max_levels_of_separation": levels,
            }
