"""An Athena download, indexed once as Arrow files that later runs map into memory."""

import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from vocab.concepts import CONCEPTS, PAIRS, Vocabulary, search_keys
from vocab.errors import InputError

INDEX_FORMAT = 1
FILES = ("CONCEPT", "CONCEPT_RELATIONSHIP", "CONCEPT_ANCESTOR", "VOCABULARY")
RELATIONSHIPS = {
    "maps_to": ["Maps to"],
    "maps_to_value": ["Maps to value"],
    "replaced_by": ["Concept replaced by", "Concept same_as to"],
}
SCHEMAS = {"table": CONCEPTS} | dict.fromkeys((*RELATIONSHIPS, "descendant", "ingredient"), PAIRS)


def athena_vocabulary(folder: Path) -> Vocabulary:
    """Open a download through its index, building that first if the files are new or changed."""
    files = _files(folder)
    index = _index_folder(folder, files)
    index.parent.mkdir(parents=True, exist_ok=True)
    with index.parent.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Sites that share a download wait for one build.
        try:
            return _open(index)
        except OSError, ValueError:  # Absent or damaged.
            _build(files, index)
            return _open(index)


def _open(index: Path) -> Vocabulary:
    about = json.loads((index / "about.json").read_bytes())
    tables = {
        name: pa.ipc.open_file(pa.memory_map(str(index / f"{name}.arrow"))).read_all()
        for name in SCHEMAS
    }
    return Vocabulary(
        "Athena", about["version"], about["sha256"], tuple(about["systems"]), **tables
    )


def _files(folder: Path) -> dict[str, Path]:
    present = {path.name.upper(): path for path in folder.glob("*")}
    for name in FILES:
        if f"{name}.CSV" not in present:
            raise InputError(
                f"{folder} has no {name}.csv.\n"
                "Name the folder that an Athena download unpacks to, with all of its files."
            )
    return {name: present[f"{name}.CSV"] for name in FILES}


def _index_folder(folder: Path, files: dict[str, Path]) -> Path:
    """The cache has a folder for each download, which holds the index of its present state."""
    state = [(path.stat().st_size, path.stat().st_mtime_ns) for path in files.values()]
    download, index = (
        hashlib.sha256(repr(each).encode()).hexdigest()[:16]
        for each in (str(folder.resolve()), (INDEX_FORMAT, state))
    )
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "omopfed" / download / index


def _build(files: dict[str, Path], index: Path) -> None:
    """An index takes gigabytes, so earlier ones go first. A run that has one open keeps reading."""
    shutil.rmtree(index.parent)
    aside = index.with_suffix(".part")
    aside.mkdir(parents=True)
    try:
        with ExitStack() as stack:
            writers = {
                name: stack.enter_context(pa.ipc.new_file(aside / f"{name}.arrow", schema))
                for name, schema in SCHEMAS.items()
            }
            for name, columns in _index_parts(files):
                writers[name].write(pa.record_batch(columns, schema=SCHEMAS[name]))
        (aside / "about.json").write_text(json.dumps(_about(files)))
        _refuse_if_empty(_open(aside), files)
        aside.rename(index)
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def _refuse_if_empty(vocabulary: Vocabulary, files: dict[str, Path]) -> None:
    for name, rows in {"CONCEPT": vocabulary.table, "VOCABULARY": vocabulary.systems}.items():
        if not len(rows):
            raise InputError(f"{files[name]} has no rows.\nUnpack the download again, unedited.")


def _index_parts(files: dict[str, Path]) -> Iterator[tuple[str, list[pa.Array]]]:
    ingredients = []
    texts = ("vocabulary_id", "concept_code", "domain_id", "concept_name")
    other = ("standard_concept", "concept_class_id")
    for rows in _batches(files["CONCEPT"], ("concept_id",), (*texts, *other)):
        standard = pc.equal(rows["standard_concept"], "S")
        key = search_keys(rows["vocabulary_id"], rows["concept_code"])
        yield "table", [rows["concept_id"], standard, *(rows[name] for name in texts), key]
        is_ingredient = pc.and_(standard, pc.equal(rows["concept_class_id"], "Ingredient"))
        ingredients.append(rows["concept_id"].filter(is_ingredient))
        yield "ingredient", [ingredients[-1], ingredients[-1]]

    ends = ("concept_id_1", "concept_id_2")
    for rows in _batches(
        files["CONCEPT_RELATIONSHIP"], ends, ("relationship_id", "invalid_reason")
    ):
        valid = rows.filter(pc.equal(rows["invalid_reason"], ""))
        for name, kinds in RELATIONSHIPS.items():
            wanted = valid.filter(pc.is_in(valid["relationship_id"], pa.array(kinds)))
            yield name, [wanted[end] for end in ends]

    all_ingredients = pa.chunked_array(ingredients, pa.int32()).combine_chunks()
    ends = ("ancestor_concept_id", "descendant_concept_id")
    for rows in _batches(files["CONCEPT_ANCESTOR"], ends, ()):
        yield "descendant", [rows[end] for end in ends]
        drugs = rows.filter(pc.is_in(rows[ends[0]], all_ingredients))
        yield "ingredient", [drugs[end] for end in reversed(ends)]


def _about(files: dict[str, Path]) -> dict[str, object]:
    versions = {
        row["vocabulary_id"]: row["vocabulary_version"]
        for rows in _batches(files["VOCABULARY"], (), ("vocabulary_id", "vocabulary_version"))
        for row in rows.to_pylist()
    }
    whole = hashlib.sha256()
    for path in files.values():
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    # OHDSI keeps the release's version under the vocabulary called None.
    version = versions.get("None") or "unknown"
    return {"version": version, "sha256": whole.hexdigest(), "systems": sorted(versions)}


def _batches(path: Path, ids: tuple[str, ...], texts: tuple[str, ...]) -> Iterator[pa.RecordBatch]:
    """Athena's files have tabs and no quoting, bare quotes in names, and a concept named NA."""
    types = dict.fromkeys(ids, pa.int32()) | dict.fromkeys(texts, pa.string())
    try:
        yield from csv.open_csv(
            path,
            csv.ReadOptions(block_size=1 << 24),
            csv.ParseOptions(delimiter="\t", quote_char=False),
            csv.ConvertOptions(column_types=types, include_columns=list(types), null_values=[]),
        )
    except (pa.ArrowInvalid, pa.ArrowKeyError) as error:
        raise InputError(
            f"{path} is not as Athena writes it: {error}\nUnpack the download again, unedited."
        ) from None
