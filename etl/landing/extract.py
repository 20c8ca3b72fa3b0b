"""Landing an extract: every file of every table becomes all-text Parquet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from etl.landing.finding import Found, find_files
from etl.landing.header import locate_columns
from etl.landing.reader import Reader
from etl.landing.settings import Settings
from etl.landing.tables import ORIGIN, ROWS_PER_FILE, LandedFile, Landing, Request, Spread
from vocab.errors import InputError

COMPARED_ROWS = 100


@dataclass(frozen=True)
class _Job:
    found: Found
    number: int
    target: Path


@dataclass(frozen=True)
class _Outcome:
    landed: LandedFile
    opening: tuple[bytes, ...]  # A hash of each of the first rows.


def land(request: Request, spread: Spread) -> Landing:
    """Write each table's files under `request.into`, and say what was read."""
    files, unused = find_files(Settings(request))
    for found in files:  # Before the long work, so that a missing column is reported at once.
        locate_columns(found.file, found.header, found.wanted)
    jobs = [
        _Job(found, number, request.into / found.claim.table.lower() / f"{number}.parquet")
        for number, found in enumerate(files, 1)
    ]
    # The largest file first, so that the others land beside it and not before it.
    jobs.sort(key=lambda job: -job.found.file.path.stat().st_size)
    outcomes = spread(_land_file, jobs) if jobs else []
    for outcome in outcomes:
        if isinstance(outcome, InputError):
            raise outcome
    outcomes.sort(key=lambda outcome: outcome.landed.number)
    _check_no_copies(request.extract, outcomes)
    return Landing([outcome.landed for outcome in outcomes], unused)


def _land_file(job: _Job) -> _Outcome | InputError:
    """The error is returned, because a cluster would wrap a raised one in its own."""
    found = job.found
    try:
        reader = Reader(found.file, found.header, found.wanted)
        (rows, opening), tally = reader.read(partial(_write, job, reader.schema))
    except InputError as error:
        job.target.unlink(missing_ok=True)
        return InputError(str(error))
    landed = LandedFile(
        number=job.number,
        name=found.claim.path.as_posix(),
        table=found.claim.table,
        sha256=tally.digest.hexdigest(),
        rows=rows,
        ragged=tuple(tally.ragged),
        absent_columns=reader.absent_columns,
    )
    return _Outcome(landed, opening)


def _write(
    job: _Job, schema: pa.Schema, batches: Iterator[pa.Table]
) -> tuple[int, tuple[bytes, ...]]:
    job.target.parent.mkdir(parents=True, exist_ok=True)
    rows, opening = 0, []
    with pq.ParquetWriter(
        job.target, schema, compression="snappy", use_dictionary=False, write_statistics=False
    ) as writer:
        for batch in batches:
            text = batch.drop_columns(ORIGIN)
            origins = pc.add(batch[ORIGIN], job.number * ROWS_PER_FILE)
            writer.write_table(text.append_column(ORIGIN, origins))
            if not rows:
                opening = text.slice(0, COMPARED_ROWS).to_pylist()
            rows += len(batch)
    return rows, tuple(sha256(repr(row).encode()).digest() for row in opening)


def _check_no_copies(extract: Path, outcomes: Sequence[_Outcome]) -> None:
    """A copy, a later export, or a whole table beside its parts starts with the same rows."""
    alike: dict[tuple[str, bytes], list[_Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if not outcome.opening:
            continue
        earlier = alike[outcome.landed.table, outcome.opening[0]]
        for other in earlier:
            if all(a == b for a, b in zip(outcome.opening, other.opening, strict=False)):
                raise InputError(
                    f"{extract} has rows of the table {outcome.landed.table} twice: "
                    f"{other.landed.name} and {outcome.landed.name} start with the same rows. "
                    "Remove the copy."
                )
        earlier.append(outcome)
