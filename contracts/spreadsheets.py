"""CSV files for people to open in a spreadsheet, where a site's text must stay text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_as_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def from_cell(text: str | None) -> str | None:
    """Undo the guard that `as_csv` puts before what looks like a formula."""
    if text and text.startswith("'") and text[1:].startswith(_STARTS_A_FORMULA):
        return text[1:]
    return text


def _as_cell(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(_STARTS_A_FORMULA) else value
