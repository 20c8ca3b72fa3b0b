"""Reading a small table that a person keeps: a mapping file, an opt-out list, row counts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from etl.landing.extract import read_columns
from etl.landing.tables import FileFormat, Table
from vocab.errors import InputError


def read_small_table(
    path: Path, layouts: Mapping[str, Table], file_format: FileFormat, settings_path: Path
) -> tuple[str, list[dict[str, Any]]]:
    """Return the name of the first layout that the header fits, and the file's rows."""
    for name, table in layouts.items():
        rows, absent = read_columns(path, table)
        if all(set(choice.split("|")) - set(absent) for choice in table.columns):
            return name, [{**row, "row": n} for n, row in enumerate(rows.to_pylist(), 2)]
    raise InputError(f"{path} does not have the columns of {' or '.join(layouts)}.")
