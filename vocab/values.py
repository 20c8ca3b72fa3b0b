"""Reading a result, or its reference range, that is not a plain number."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from vocab.datafiles import read_data
from vocab.spellings import readings

# The SNOMED codes of the Meas Value Operator concepts.
OPERATORS: Mapping[str, str] = {
    "<": "276139006",
    "<=": "276137008",
    ">": "276140008",
    ">=": "276138003",
}

_COMPARATORS = {
    "<=": r"< ?=|= ?<|≤|< ?or ?=|</=|less than or equal to|up to",
    ">=": r"> ?=|= ?>|≥|> ?or ?=|>/=|greater than or equal to|at least",
    "<": r"<|less than|below|under",
    ">": r">|greater than|more than|above|over",
    "": r"=",
}
# Landing rewrites the decimal commas of every text that is read here, so it shares these two.
COMPARATOR = "|".join(_COMPARATORS.values())
RANGE_DASH = r"[-–—]|\bto\b|\.{2,3}"
_LONGEST_TEXT = 100
# A comma separates thousands only where it cannot be a decimal comma left in the text.
_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?"
_UNSIGNED = rf"(?:{_GROUPED}|(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
_NUMBER = rf"[-+]?{_UNSIGNED}"
_FLAG_WORDS = r"hh|ll|hi|lo|high|low|abn|abnormal|normal|crit|critical|panic|h|l|a|aa|n"
# The `L` of `mmol per L` and the `h` of `mg/24 h` are not flags.
_BARE_FLAG = rf"(?:^|(?<=[\s*!]))(?<!per )(?<!/24 )(?:{_FLAG_WORDS})"
_FLAG = re.compile(rf"(?:{_BARE_FLAG}|[(\[](?:{_FLAG_WORDS}|c)[)\]]|[*!↑↓]+)\s*$", re.I)
# `10 pm` is not in picometres, and `25th` not in thousands. A digit would make `1 000`, `3-5` or
# `12/25` a number with a unit; only such units as `10^9/L` start so.
_NO_UNIT = re.compile(r"(?:p\.?m\.?|th)$|(?!10\D|/100|/24 ?h)/?[0-9]", re.I)
_QUANTITY = re.compile(rf"({_NUMBER})(?![0-9.,])\s*(.*)")
_PAIR = re.compile(r"([0-9]{2,3}(?:\.[0-9]+)?) ?/ ?([0-9]{1,3}(?:\.[0-9]+)?)(?![0-9/])\s*(.*)")
_SPAN = re.compile(rf"({_NUMBER})\s*([^-–—]*?)\s*(?:{RANGE_DASH})\s*({_NUMBER})\s*(.*)", re.I)
_FEET = r"(?:'|’|′|ft\.?|feet|foot)"
_INCHES = r"""(?:"|''|”|″|in\.?|ins|inch|inches)"""
_POUNDS = r"(?:lbs?\.?|pounds?)"
# The larger unit, the smaller one, how many of those it holds, and the smaller one's code.
_COMPOUNDS = (
    (_FEET, _INCHES, 12, "[in_i]"),
    (_POUNDS, r"(?:oz\.?|ounces?)", 16, "[oz_av]"),
    (r"(?:st\.?|stones?)", _POUNDS, 14, "[lb_av]"),
)


@dataclass(frozen=True)
class Value:
    """What a result's text says. All fields are None if it is only text."""

    number: float | None = None
    second: float | None = None
    operator: str | None = None
    unit: str | None = None
    answer: str | None = None


@dataclass(frozen=True)
class Range:
    low: float | None = None
    high: float | None = None
    unit: str | None = None


def read_value(text: str) -> Value:
    """Read `<5`, `5.8 mmol/L H`, `120/80`, `5' 7"` or `not detected`."""
    text = _tidy(text)
    if answer := _answers().get(_without_flags(text).lower().replace("t-d", "t d").rstrip(".")):
        return Value(answer=answer)
    operator, text = _comparator(text)
    if compound := _compound(text):
        return Value(compound[0], operator=operator, unit=compound[1])
    if pair := _PAIR.fullmatch(text):
        first, second = float(pair[1]), float(pair[2])
        understood, unit = _unit_after(pair[3])
        # `25/12` is a date and `20/40` is eyesight: a systolic pressure is the higher number.
        is_pressure = understood and first > second and (first > 31 or second > 12) and not operator
        return Value(first, second, unit=unit) if is_pressure else Value()
    if quantity := _QUANTITY.fullmatch(text):
        understood, unit = _unit_after(quantity[2])
        number = _number(quantity[1])
        if understood and number is not None:
            return Value(number, operator=operator, unit=unit)
    return Value()


def read_range(low: str | None, high: str | None, text: str | None) -> Range:
    """Read a range given in two columns, or in one as `70-110 mg/dL`, `<5` or `>60`."""
    whole = _one_column(_tidy(text or ""))
    lower, upper = read_value(low or ""), read_value(high or "")
    limits = [limit.number if limit.second is None else None for limit in (lower, upper)]
    if limits == [None, None]:
        return whole
    # The text's unit belongs to the text's own limits.
    repeated = limits == [whole.low, whole.high]
    return Range(
        limits[0], limits[1], lower.unit or upper.unit or (whole.unit if repeated else None)
    )


def _one_column(text: str) -> Range:
    text = re.sub(r"^[(\[](.*?)[)\]]", r"\1 ", text).strip()
    if span := _SPAN.fullmatch(text):
        low, high = _number(span[1]), _number(span[3])
        understood, unit = _unit_after(span[4])
        in_order = low is not None and high is not None and low <= high
        if understood and in_order and span[2] in ("", span[4]):
            return Range(low, high, unit)
        return Range()
    limit = read_value(text)
    if limit.operator in ("<", "<="):
        return Range(None, limit.number, limit.unit)
    if limit.operator in (">", ">="):
        return Range(limit.number, None, limit.unit)
    return Range()


def _tidy(text: str) -> str:
    text = " ".join(text.replace("−", "-").replace("＜", "<").replace("＞", ">").split())
    return text if len(text) <= _LONGEST_TEXT else ""


def _number(text: str) -> float | None:
    number = float(text.replace(",", ""))
    return number if math.isfinite(number) else None


def _comparator(text: str) -> tuple[str | None, str]:
    for operator, pattern in _COMPARATORS.items():
        if match := re.match(rf"(?:{pattern})\s*", text, re.I):
            return operator or None, text[match.end() :]
    return None, text


def _compound(text: str) -> tuple[float, str] | None:
    for larger, smaller, holds, code in _COMPOUNDS:
        pattern = rf"([0-9]+) ?{larger}[ ,-]*([0-9]+(?:\.[0-9]+)?) ?{smaller}?"
        if (match := re.fullmatch(pattern, text, re.I)) and float(match[2]) < holds:
            return int(match[1]) * holds + float(match[2]), code
    if feet := re.fullmatch(r"([0-9])['’′]", text):
        return int(feet[1]) * 12.0, "[in_i]"
    return None


def _unit_after(rest: str) -> tuple[bool, str | None]:
    """Say whether what follows a number is only a unit and flags, and return the unit's text."""
    rest = _without_flags(re.sub(r"\s*/\s*", "/", rest))  # So that `mmol / L` keeps its `L`.
    if not rest:
        return True, None
    return (True, rest) if not _NO_UNIT.match(rest) and readings(rest) else (False, None)


def _without_flags(text: str) -> str:
    while flag := _FLAG.search(text):
        text = text[: flag.start()].rstrip()
    return text


@cache
def _answers() -> dict[str, str]:
    return {word: code for code, words in read_data("answers.yaml").items() for word in words}
