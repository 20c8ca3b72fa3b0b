"""What describes a code travels as the one text `term`, which is cheaper to join and to count."""

import re
from collections.abc import Mapping

from pyspark.sql import Column
from pyspark.sql import functions as F

from etl.frames import BETWEEN, NEXT, Values

PARTS = (
    *("system", "code", "other_codes", "name", "specimen", "value_codes", "route"),
    *("unit", "low", "high", "range"),
)
_NAME = re.compile(f"{BETWEEN}?{NEXT}({'|'.join(PARTS)})=(?:{BETWEEN}(?!{NEXT}))?")


def as_term(columns: Mapping[str, Column]) -> Column:
    named = ((F.lit(f"{NEXT}{name}="), columns[name]) for name in PARTS if name in columns)
    return F.concat_ws(BETWEEN, F.lit(NEXT), *(each for pair in named for each in pair))


def term_fields(term: str | None) -> Values:
    """The columns that a `term` was made of."""
    _, *parts = _NAME.split(term or "")
    given = dict(zip(parts[::2], parts[1::2], strict=True))
    return {name: given.get(name) or None for name in PARTS}


def may_have_code(code: str) -> Column:
    """Whether a code in the `term` starts like this one."""
    term = F.col("term")
    return term.contains(f"{NEXT}code={BETWEEN}{code}") | term.contains(f"|{code}")
