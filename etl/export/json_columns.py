"""Filling a JSON template with a frame's columns, in the engine."""

from collections.abc import Mapping
from typing import Any

from pyspark.sql import Column
from pyspark.sql import functions as F


def as_json(template: Any) -> Column:
    """Render dicts, lists, constant texts and columns.

    FHIR allows no null and nothing empty, so a null is left out, and so is an object or a list
    whose columns are all null in that row.
    """
    if isinstance(template, dict):
        members = [F.concat(F.lit(f'"{key}":'), as_json(each)) for key, each in template.items()]
        return _enclosed("{", members, "}", template)
    if isinstance(template, list):
        return _enclosed("[", [as_json(item) for item in template], "]", template)
    if isinstance(template, str):
        return F.lit(f'"{template}"')
    in_list = F.to_json(F.array(template))
    return F.when(template.isNotNull(), F.regexp_replace(in_list, r"^\[|\]$", ""))


def looked_up(column: str, table: Mapping[str, str]) -> Column:
    return F.coalesce(*(F.when(F.col(column) == key, value) for key, value in table.items()))


def _enclosed(opening: str, parts: list[Column], closing: str, template: Any) -> Column:
    text = F.concat(F.lit(opening), F.concat_ws(",", *parts), F.lit(closing))
    if not (columns := _columns(template)):
        return text
    return F.when(F.greatest(F.lit(False), *(column.isNotNull() for column in columns)), text)


def _columns(template: Any) -> list[Column]:
    if isinstance(template, dict | list):
        parts = template.values() if isinstance(template, dict) else template
        return [column for part in parts for column in _columns(part)]
    return [] if isinstance(template, str) else [template]
