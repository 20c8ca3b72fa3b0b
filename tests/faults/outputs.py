"""What a study folder holds, in forms that can be compared."""

import json
from collections import defaultdict

import duckdb
import pyarrow.parquet as pq

from contracts.formats import digest

_TIMED = ("training.csv",)


def published(root):
    """Each result of a command, by its path in the study."""
    found = (*root.glob("out/[!.]*"), *root.glob("sites/*/models"), *root.glob("copies/[!.]*"))
    return {str(path.relative_to(root)): path for path in found}


def as_bytes(root):
    return {
        name: {str(file.relative_to(root)): digest(file.read_bytes()) for file in _files(path)}
        for name, path in published(root).items()
    }


def as_rows(root):
    """Without what differs between two runs: times, the order of rows, and the names of parts."""
    return {name: rows_of(path) for name, path in published(root).items()}


def rows_of(path):
    rows = defaultdict(list)
    for file in _files(path):
        table = file.parent if file.suffix == ".parquet" else file
        rows[str(table.relative_to(path))] += map(repr, _rows(file))
    return {table: (len(each), digest(sorted(each))) for table, each in rows.items()}


def left_over(root):
    """Working files, which may hold patients' rows. The empty file that an error leaves cannot."""
    patterns = (".*.work/", ".*.new", ".*.previous", "crash-*", "tmp/omopfed*/*", "*.unnumbered")
    return sorted(str(path.relative_to(root)) for each in patterns for path in root.rglob(each))


def _files(path):
    return [path] if path.is_file() else [each for each in path.rglob("*") if each.is_file()]


def _rows(file):
    """A file that is half-written raises an error here, or gives other rows."""
    if file.suffix == ".parquet":
        return pq.read_table(file).to_pylist()
    if file.suffix == ".duckdb":
        with duckdb.connect(file, read_only=True) as database:
            tables = [name for (name,) in database.execute("SHOW TABLES").fetchall()]
            return [(t, row) for t in tables for row in database.table(t).fetchall()]
    if file.suffix == ".json":
        return list(json.loads(file.read_bytes()))
    if file.suffix == ".html":
        return file.read_bytes().split()[-1:]
    lines = file.read_bytes().splitlines()
    return [len(lines)] if file.name in _TIMED else lines
