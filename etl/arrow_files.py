"""Small Parquet tables, read and written without the engine, whose every action takes time."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

from etl.frames import Values


def write_rows(rows: Iterable[Values], schema: pa.Schema, folder: Path) -> None:
    """A column that a row lacks is null."""
    folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(list(rows), schema), folder / "rows.parquet")


def distinct_rows(folder: Path, columns: Sequence[str]) -> list[Values]:
    """The distinct combinations of some columns, in order, where the first is filled."""
    filled = ds.dataset(folder).to_batches(list(columns), ds.field(columns[0]).is_valid())
    found = {
        row[columns[0]]: row
        for batch in filled
        for row in pa.table(batch).group_by(list(columns)).aggregate([]).to_pylist()
    }
    return [found[key] for key in sorted(found)]


def has_any(folder: Path, column: str) -> bool:
    return bool(len(ds.dataset(folder).head(1, [column], ds.field(column).is_valid())))
