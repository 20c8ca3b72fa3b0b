"""Filling a JSON template with columns, to give a JSON text for every row at once."""

import json
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


def as_json(template: Any) -> Any:
    """Render dicts, lists, constants and Series of one length.

    A null is left out, and so is an object or a list whose columns are all null in that row.
    """
    if isinstance(template, pd.Series):
        return _column(template)
    if isinstance(template, dict):
        members = [_joined(f'"{key}":', as_json(value)) for key, value in template.items()]
        return _joined("{", _listed(members), "}")
    if isinstance(template, list):
        return _joined("[", _listed([as_json(item) for item in template]), "]")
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
