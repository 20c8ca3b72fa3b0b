"""Time a generated vocabulary against the starter: `python -m benchmarks.vocabulary`.

Ten million concepts take about 10 GB in the temporary folder, index included.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import yaml
from pyarrow import csv

from omopfed.demo.study import write_study
from vocab.athena import athena_vocabulary
from vocab.starter import starter_rows, starter_vocabulary

# Estimates of a full download: vocabulary, domain, share of all concepts, share that is standard.
MIX = (
    ("RxNorm Extension", "Drug", 0.22, 0.87),
    ("NDC", "Drug", 0.20, 0),
    ("RxNorm", "Drug", 0.03, 0.5),
    ("SNOMED", "Condition", 0.03, 0.4),
    ("SNOMED", "Procedure", 0.02, 0.3),
    ("SNOMED", "Observation", 0.06, 0.3),
    ("LOINC", "Measurement", 0.03, 0.4),
    ("ICD10PCS", "Procedure", 0.02, 1),
    ("ICD10CM", "Condition", 0.01, 0),
    ("Other", "Observation", 0.38, 0.1),
)
# For each concept, one relationship of each of these kinds, and this many ancestors.
RELATIONSHIPS = ("Maps to", "Mapped from", "Is a", "Subsumes", "Has part", "Part of", "Has status")
ANCESTORS = 8
FIRST_ID, BATCH = 100_000_000, 500_000
VALID = {"valid_start_date": "19700101", "valid_end_date": "20991231", "invalid_reason": ""}
CONCEPT = (
    *("concept_id", "concept_name", "domain_id", "vocabulary_id", "concept_class_id"),
    *("standard_concept", "concept_code"),
)
SITE = "B"

Part = tuple[str, dict[str, Any]]  # A file, and columns to add to it. A text fills its column.


def write_download(folder: Path, concepts: int) -> None:
    folder.mkdir()
    for name, given in chain(_starter_parts(), _generated_parts(concepts)):
        rows = len(next(iter(given.values())))
        table = pa.table(
            {n: pa.repeat(c, rows) if isinstance(c, str) else c for n, c in given.items()}
        )
        with (folder / f"{name}.csv").open("ab") as file:
            if not file.tell():
                file.write("\t".join(table.column_names).encode() + b"\n")
            options = csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
            csv.write_csv(table, file, options)


def _starter_parts() -> Iterator[Part]:
    starter, rows = starter_vocabulary(), starter_rows().values()
    yield "CONCEPT", {name: [row[name] for row in rows] for name in CONCEPT} | VALID
    yield _relationships(starter.maps_to["first"], starter.maps_to["second"], "Maps to")
    yield _ancestors(starter.ingredient["second"], starter.ingredient["first"])
    systems = sorted({"None", *starter.systems, *(each[0] for each in MIX)})
    yield "VOCABULARY", {"vocabulary_id": systems, "vocabulary_version": "generated"}


def _generated_parts(concepts: int) -> Iterator[Part]:
    random = np.random.default_rng(0)
    systems, domains, shares, standard = (np.array(column) for column in zip(*MIX, strict=True))
    words = _words(random)
    for start in range(0, concepts, BATCH):
        ids = FIRST_ID + np.arange(start, min(start + BATCH, concepts))
        kinds = random.choice(len(MIX), len(ids), p=shares)
        is_standard = random.random(len(ids)) < standard[kinds]
        # A few words are in most names, as in any language.
        drawn = (words.take(random.zipf(1.15, len(ids)) % len(words)) for _ in range(7))
        names = pc.binary_join_element_wise(*drawn, " ")
        described = (ids, names, domains[kinds], systems[kinds], "Undefined")
        columns = (*described, np.where(is_standard, "S", ""), ids * 7)
        yield "CONCEPT", dict(zip(CONCEPT, columns, strict=True)) | VALID
        for kind in RELATIONSHIPS:
            others = random.choice(ids[is_standard], len(ids))
            yield _relationships(ids, np.where(is_standard, ids, others), kind)
        for _ in range(ANCESTORS):
            yield _ancestors(random.permutation(ids), ids)


def _words(random: np.random.Generator) -> pa.Array:
    real = {word for row in starter_rows().values() for word in row["concept_name"].split()}
    letters = np.array(list("aaeeiioubcdfghlmnprstv"))
    made_up = ("".join(word) for word in random.choice(letters, (50_000, 8)))
    return pa.array([*random.permutation(sorted(filter(str.isalpha, real))), *made_up])


def _relationships(first: Any, second: Any, kind: str) -> Part:
    ends = {"concept_id_1": first, "concept_id_2": second, "relationship_id": kind}
    return "CONCEPT_RELATIONSHIP", ends | VALID


def _ancestors(above: Any, below: Any) -> Part:
    ends = {"ancestor_concept_id": above, "descendant_concept_id": below}
    levels = {"min_levels_of_separation": "1", "max_levels_of_separation": "1"}
    return "CONCEPT_ANCESTOR", ends | levels


def _seconds(root: Path, command: str, settings: dict[str, Any]) -> float:
    """Time a command in a process of its own, as a user would start it."""
    (root / "sites" / SITE / "site.yaml").write_text(yaml.safe_dump(settings))
    started = time.monotonic()
    arguments = [str(Path(sys.executable).with_name("omopfed")), command, "--site", SITE]
    subprocess.run(arguments, cwd=root, check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - started


def _gigabytes(folder: Path) -> str:
    return f"{sum(path.stat().st_size for path in folder.rglob('*')) / 1e9:.2f} GB"


def measure(root: Path, concepts: int, repeats: int) -> None:
    os.environ["XDG_CACHE_HOME"] = str(root / "cache")
    write_download(root / "athena", concepts)
    started = time.monotonic()
    held = len(athena_vocabulary(root / "athena").table)
    print(f"{held:,} concepts in {_gigabytes(root / 'athena')}")
    print(f"Indexed in {time.monotonic() - started:.1f} s, to {_gigabytes(root / 'cache')}")

    write_study(root)
    starter = yaml.safe_load((root / "sites" / SITE / "site.yaml").read_text())
    large = starter | {"vocabulary": str(root / "athena")}
    # In turns, so that a busy spell of the machine slows both alike.
    runs = [[_seconds(root, "run", each) for each in (starter, large)] for _ in range(repeats)]
    before, after = map(statistics.median, zip(*runs, strict=True))
    print(f"A run of site {SITE}, median of {repeats}: {before:.1f} s with the starter, ", end="")
    print(f"{after:.1f} s with the download, which adds {after - before:.1f} s")
    unmapped = _seconds(root, "suggest", large | {"mappings": []})
    print(f"Suggestions for all of its local codes: {unmapped:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--concepts", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), options.concepts, options.repeats)
