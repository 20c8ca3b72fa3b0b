"""Landing an extract: every file of every table becomes all-text Parquet."""

import hashlib
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv as csv
import pyarrow.parquet as pq

from etl.landing.tables import ORIGIN, ROWS_PER_FILE, LandedFile, Landing, Request, Spread, Table
from vocab.errors import InputError


def land(request: Request, spread: Spread) -> Landing:
    """Write each table's files under `request.into`, and say what was read."""
    owners = {
        name.lower(): table
        for table, spec in request.tables.items()
        for name in (request.table_names.get(table, table), *spec.aliases)
    }
    jobs: list[tuple[Request, int, Path, str]] = []
    unused = []
    for path in sorted(path for path in request.extract.rglob("*") if path.is_file()):
        if table := owners.get(path.name.lower().removesuffix(".gz").removesuffix(".csv")):
            jobs.append((request, len(jobs) + 1, path, table))
        else:
            unused.append(str(path.relative_to(request.extract)))
    for table, spec in request.tables.items():
        if spec.required and all(job[3] != table for job in jobs):
            raise InputError(f"{request.extract} has no file for the table {table}.")
    return Landing(spread(_land_file, jobs), unused)


def read_columns(path: Path, table: Table) -> tuple[pa.Table, list[str]]:
    """Return a clean file's declared columns, and the names of those that it lacks."""
    header = csv.open_csv(path).schema.names
    found = {name.lower(): name for name in header}
    options = csv.ConvertOptions(
        column_types=dict.fromkeys(header, pa.string()),
        null_values=["", "NULL", "\\N"],
        strings_can_be_null=True,
    )
    rows = csv.read_csv(path, None, csv.ParseOptions(newlines_in_values=True), options)
    names = [name.lower() for name in table.all_columns]
    empty = pa.nulls(len(rows), pa.string())
    columns = {name: rows[found[name]] if name in found else empty for name in names}
    return pa.table(columns), [name for name in table.all_columns if name.lower() not in found]


def _land_file(job: tuple[Request, int, Path, str]) -> LandedFile:
    request, number, path, table = job
    rows, absent = read_columns(path, request.tables[table])
    origins = pa.array(np.arange(len(rows)) + number * ROWS_PER_FILE + 2)
    folder = request.into / table.lower()
    folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(rows.append_column(ORIGIN, origins), folder / f"{number}.parquet", 100_000)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    name = str(path.relative_to(request.extract))
    return LandedFile(number, name, table, digest, len(rows), (), tuple(absent))
