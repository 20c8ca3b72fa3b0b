"""Landing FHIR R4: each resource type becomes an all-text table of its allow-listed fields."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from etl.landing.fhir_files import FhirFile, read_entries
from etl.landing.fhir_json import MAX_UNPARSABLE, MostlyUnparsableError, only
from etl.landing.fhir_tables import (
    References,
    contained_medications,
    flatten,
    wanted_columns,
    with_ids,
)
from etl.landing.fhir_versions import other_version
from etl.landing.file import sha256_of
from etl.landing.kept import Kept, changed, key_of
from etl.landing.tables import ORIGIN, ROWS_PER_FILE, LandedFile, Landing, Request, Spread
from vocab.errors import InputError

# Small files are landed together, or a Bundle per patient would give millions of Parquet files.
_JOB_BYTES = 4 << 20


def land_fhir(request: Request, spread: Spread) -> Landing:
    """Write each resource type's rows under `request.into`, and say what was read."""
    files = [FhirFile(path, n, request.extract) for n, path in enumerate(_paths(request), 1)]
    jobs = {_key(request, some): some for some in _jobs(files)}

    def land_new(keys: list[str]) -> dict[str, Landing]:
        outcomes = spread(_land_files, [(request, key, jobs[key]) for key in keys]) if keys else []
        for key, outcome in zip(keys, outcomes, strict=True):
            if _key(request, jobs[key]) != key:
                raise changed(f"{jobs[key][0]}, or one of the {len(jobs[key]) - 1} after it,")
            if isinstance(outcome, InputError):
                raise outcome
        return dict(zip(keys, outcomes, strict=True))

    parts = Kept(request.into, Landing).land(jobs, land_new)
    landed = [file for part in parts for file in part.files]
    for name, table in request.tables.items():
        if table.required and all(file.table != name for file in landed):
            raise InputError(
                f"{request.extract} holds no {name} resource. The fhir source reads NDJSON and "
                "Bundles in JSON, gzipped or not; XML and zip archives are not read."
            )
    unread = sum((Counter(part.unread) for part in parts), Counter[str]())
    unused = [name for part in parts for name in part.unused]
    return Landing(landed, unused, dict(sorted(unread.items())))


def _paths(request: Request) -> list[Path]:
    """The folder that landing writes to may lie inside the extract's."""
    found = (
        Path(folder, name)
        for folder, _, names in os.walk(request.extract)
        if not Path(folder).absolute().is_relative_to(request.into)
        for name in names
    )
    return sorted(found, key=str)


def _key(request: Request, files: Sequence[FhirFile]) -> str:
    return key_of((file.path for file in files), request.tables, files[0].number)


def _jobs(files: Sequence[FhirFile]) -> list[list[FhirFile]]:
    jobs: list[list[FhirFile]] = []
    room = 0
    for file in files:
        size = file.path.stat().st_size
        if size >= room:
            jobs.append([])
            room = _JOB_BYTES
        jobs[-1].append(file)
        room -= size
    return jobs


def _land_files(job: tuple[Request, str, list[FhirFile]]) -> Landing | InputError:
    """The error is returned, because a cluster would wrap a raised one in its own."""
    request, key, files = job
    with ExitStack() as stack:
        lander = _Lander(request, key, files, stack)
        try:
            for entries in read_entries(files):
                lander.land(entries)
        except InputError as error:
            return InputError(str(error))
        except MostlyUnparsableError:
            return InputError(
                f"{files[0]}, or one of the {len(files) - 1} after it, has more than "
                f"{MAX_UNPARSABLE:,} lines that are not FHIR R4 in JSON. Export it again."
            )
    return lander.outcome()


class _Lander:
    """Writes the entries of some files, and keeps count of them by file and resource type."""

    def __init__(
        self, request: Request, key: str, files: Sequence[FhirFile], stack: ExitStack
    ) -> None:
        self._request, self._key, self._stack = request, key, stack
        self._files = {file.number: file for file in files}
        self._columns = {name: wanted_columns(name, spec) for name, spec in request.tables.items()}
        self._writers: dict[str, pq.ParquetWriter] = {}
        self._counts: dict[int, Counter[str]] = defaultdict(Counter)
        self._ragged: dict[int, dict[str | None, list[int]]] = defaultdict(dict)

    def land(self, entries: pa.Table) -> None:
        entries = with_ids(entries)
        references = References(entries)
        if len(contained := contained_medications(entries)):
            self._land_type("Medication", contained, references)
        for resource_type in entries["type"].unique().to_pylist():
            of_type = only(entries, pc.is_in(entries["type"], pa.array([resource_type], "str")))
            readable = pc.and_(of_type["parsed"], of_type["type"].is_valid())
            if not pc.all(readable).as_py():
                self._note_ragged(resource_type, of_type[ORIGIN].filter(pc.invert(readable)))
                of_type = of_type.filter(readable)
            if len(of_type):
                self._land_type(resource_type, of_type, references)

    def _land_type(self, resource_type: str, entries: pa.Table, references: References) -> None:
        origins = entries[ORIGIN].to_numpy()
        if found := other_version(resource_type, entries["text"]):
            number, row = divmod(int(origins[found[0]]), ROWS_PER_FILE)
            raise InputError(
                f"{self._files[number]}, resource {row}, is {found[1]}. "
                "Only R4 is read: export from the server's R4 endpoint."
            )
        if resource_type in self._columns:
            rows, misfits = flatten(entries, self._columns[resource_type], references)
            self._writer(resource_type, rows.schema).write_table(rows)
            self._note_ragged(resource_type, pa.array(misfits))
            origins = origins[~np.isin(origins, misfits)]
        numbers, counts = np.unique(origins // ROWS_PER_FILE, return_counts=True)
        for number, count in zip(numbers.tolist(), counts.tolist(), strict=True):
            self._counts[number][resource_type] += count

    def _writer(self, table: str, schema: pa.Schema) -> pq.ParquetWriter:
        if table not in self._writers:
            folder = self._request.into / table.lower()
            folder.mkdir(parents=True, exist_ok=True)
            writer = pq.ParquetWriter(folder / f"{self._key}.parquet", schema)
            self._writers[table] = self._stack.enter_context(writer)
        return self._writers[table]

    def _note_ragged(self, resource_type: str | None, origins: pa.Array) -> None:
        for origin in origins.to_pylist():
            number, row = divmod(origin, ROWS_PER_FILE)
            self._ragged[number].setdefault(resource_type, []).append(row)

    def outcome(self) -> Landing:
        landed, unused, unread = [], [], Counter[str]()
        for number, file in self._files.items():
            counts, ragged = self._counts[number], self._ragged_by_type(number)
            name = str(file.path.relative_to(file.extract))
            tables = sorted({*counts, *ragged} & set(self._columns))
            digest = sha256_of(file.path) if tables else ""
            landed += [
                LandedFile(number, name, table, digest, counts[table], ragged.get(table, ()))
                for table in tables
            ]
            unused += [] if tables else [name]
            seen = counts + Counter({kind: len(rows) for kind, rows in ragged.items()})
            unread.update({kind: count for kind, count in seen.items() if kind not in tables})
        return Landing(landed, unused, unread)

    def _ragged_by_type(self, number: int) -> dict[str, tuple[int, ...]]:
        """A line that names no type counts against its file's commonest, or else the patients."""
        usual = next((kind for kind, _ in self._counts[number].most_common(1)), "Patient")
        rows: dict[str, list[int]] = defaultdict(list)
        for resource_type, some in self._ragged[number].items():
            rows[resource_type or usual] += some
        return {resource_type: tuple(sorted(some)) for resource_type, some in rows.items()}
