"""The starter vocabulary: the few hundred concepts that the built-in study needs."""

import csv
import hashlib
from functools import cache
from pathlib import Path

import pyarrow as pa

from vocab.concepts import CONCEPTS, PAIRS, Vocabulary, search_keys

FOLDER = Path(__file__).parent / "data" / "starter"


def starter_rows() -> dict[int, dict[str, str]]:
    """The rows of the starter's files, by concept id."""
    return {
        int(row["concept_id"]): row
        for text in _texts()
        for row in csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    }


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
