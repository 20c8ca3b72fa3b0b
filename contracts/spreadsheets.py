"""CSV files for people to open in a spreadsheet, where a site's text must stay text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\n")
# What may come back as a number, a date or a truth value: 007, 100.0030, 2345-7, MAR1, true.
_MAY_BE_CONVERTED = re.compile(r".*[0-9].*|true|false", re.IGNORECASE | re.DOTALL)


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_as_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def as_code(code: str) -> str:
    """Put an apostrophe before a code that a spreadsheet would change. `from_cell` removes it."""
    return f"'{code}" if _MAY_BE_CONVERTED.fullmatch(code) else code


def from_cell(text: str | None) -> str | None:
    """Undo the guard of `as_code`, and that which `as_csv` puts before a seeming formula."""
    if not text or not text.startswith("'"):
        return text
    bare = text[1:]
    return bare if bare.startswith(_STARTS_A_FORMULA) or _MAY_BE_CONVERTED.fullmatch(bare) else text


def _as_cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    # `csv` leaves a lone carriage return unquoted, and what follows it would start a new row.
    text = re.sub(r"\r\n?", "\n", value)
    return f"'{text}" if text.startswith(_STARTS_A_FORMULA) else text
