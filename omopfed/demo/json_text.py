"""Filling a JSON template with columns, to give a JSON text for many rows at once."""

import json
from collections.abc import Iterator
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

BATCH_ROWS = 100_000  # An array holds 2 GB of text at most.


def as_json(template: Any) -> Iterator[Any]:
    """Render dicts, lists, constants and Series of one length, a batch of rows at a time.

    A null is left out, and so is an object or a list whose columns are all null in that row.
    """
    for start in range(0, _length(template), BATCH_ROWS):
        yield _rendered(template, slice(start, start + BATCH_ROWS))


def _length(template: Any) -> int:
    if isinstance(template, dict | list):
        return max(map(_length, template.values() if isinstance(template, dict) else template))
    return len(template) if isinstance(template, pd.Series) else 0


def _rendered(template: Any, rows: slice) -> Any:
    if isinstance(template, pd.Series):
        return _column(template.iloc[rows])
    if isinstance(template, dict):
        members = [_joined(f'"{key}":', _rendered(each, rows)) for key, each in template.items()]
        return _joined("{", _listed(members), "}")
    if isinstance(template, list):
        return _joined("[", _listed([_rendered(item, rows) for item in template]), "]")
    return json.dumps(template)


def _column(column: pd.Series) -> Any:
    values = pa.array(column)
    texts = values.cast(pa.string())
    if pd.api.types.is_numeric_dtype(column):
        return texts
    for plain, escaped in (("\\", r"\\"), ('"', r"\""), ("\n", r"\n")):
        texts = pc.replace_substring(texts, plain, escaped)
    return _joined('"', texts, '"')


def _joined(*parts: Any) -> Any:
    if all(isinstance(part, str) for part in parts):
        return "".join(parts)
    return pc.binary_join_element_wise(*parts, "")


def _listed(parts: list[Any]) -> Any:
    columns = [part for part in parts if not isinstance(part, str)]
    if not columns:
        return ",".join(parts)
    after_commas = (_joined(",", part) for part in parts)
    listed = pc.binary_join_element_wise(*after_commas, "", null_handling="replace")
    return pc.if_else(pc.coalesce(*columns).is_valid(), pc.utf8_slice_codeunits(listed, 1), None)
