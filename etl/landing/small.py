"""Reading a small table that a person keeps: a mapping file, an opt-out list, row counts."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from etl.landing.file import File
from etl.landing.header import Header, Wanted, missing_columns, read_header
from etl.landing.reader import Reader
from etl.landing.tables import ORIGIN, FileFormat, Table
from vocab.errors import InputError


def read_small_table(
    path: Path, layouts: Mapping[str, Table], file_format: FileFormat, settings_path: Path
) -> tuple[str, list[dict[str, Any]]]:
    """Return the name of the first layout that the header fits, and the file's rows.

    A row maps each column, in lower case, to its text or None, and "row" to its row number.
    """
    file = File(path, file_format, settings_path)
    header = read_header(file, [name for table in layouts.values() for name in table.all_columns])
    name, wanted = _layout(file, header, layouts)
    rows, tally = Reader(file, header, wanted).read(_as_dicts)
    if tally.ragged:
        raise InputError(
            f"{path}, row {tally.ragged[0]}, does not have the header's number of fields "
            f"({header.width}), or opens a quote that is never closed. "
            "Put quotes around any value that holds the separator."
        )
    return name, rows


def _layout(file: File, header: Header, layouts: Mapping[str, Table]) -> tuple[str, Wanted]:
    def share_lacking(name: str) -> float:
        return len(Wanted(layouts[name], {}).lacking(header)) / max(len(layouts[name].columns), 1)

    name = min(layouts, key=share_lacking)
    wanted = Wanted(layouts[name], {})
    if lacking := wanted.lacking(header):
        raise missing_columns(file, header, wanted, lacking, "rename it in the file")
    return name, wanted


def _as_dicts(batches: Iterator[pa.Table]) -> list[dict[str, Any]]:
    return [row for batch in batches for row in batch.rename_columns({ORIGIN: "row"}).to_pylist()]
