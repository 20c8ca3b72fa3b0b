"""What describes a code travels as the one text `term`, which is cheaper to join and to count."""

import re
from collections.abc import Mapping

from pyspark.sql import Column
from pyspark.sql import functions as F

from etl.frames import Values

PARTS = (
    *("system", "code", "other_codes", "name", "specimen", "value_codes", "route"),
    *("unit", "low", "high", "range"),
)
# Unicode keeps U+FDD0 to U+FDEF out of exchanged text, for a program's own marks.
_MARKS = {name: chr(0xFDD0 + number) for number, name in enumerate(PARTS)}
_PART = re.compile("([{0}])([^{0}]*)".format("".join(_MARKS.values())))


def as_term(columns: Mapping[str, Column]) -> Column:
    marked = ((F.lit(mark), columns[name]) for name, mark in _MARKS.items() if name in columns)
    return F.concat_ws("", F.lit(""), *(each for pair in marked for each in pair))


def term_fields(term: str | None) -> Values:
    """The columns that a `term` was made of."""
    given = dict(_PART.findall(term or ""))
    return {name: given.get(mark) or None for name, mark in _MARKS.items()}


def may_have_code(code: str) -> Column:
    """Whether a code in the `term` starts like this one."""
    term = F.col("term")
    return term.contains(_MARKS["code"] + code) | term.contains(f"|{code}")
