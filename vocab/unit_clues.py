"""Finding a result's unit in its comment, its test's name or a note.

A unit counts only if it clearly belongs to that result, can measure its analyte, and is not
contradicted by another that does.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from vocab.analytes import Analyte, Analytes
from vocab.units import conversion, read_unit

# Stands for the result's own value, so that texts that differ only in it are read once.
OWN_VALUE = "\u00a7"

_UNIT_WORDS = (
    "units?|kgs?|kilo[a-z]*|lbs?|pounds?|oz|ounces?|g|gm|grams?|cm|m|met(?:er|re)s?|inch|inches|ft"
    "|feet|mm ?hg|torr|kpa|bpm|c|f|cel|deg[a-z]*|celsius|centigrade|fahrenheit|fl|pg|fmol|s|secs?"
    "|seconds?|per|percent|ratio|mm|[a-z]*molar"
)
_SIGN = f"[{OWN_VALUE}/%°℃℉\\[]"
_WORD_START = "(?:^|[^A-Za-z\\n])"
_ANCHOR = f"(?:{_SIGN}|{_WORD_START}(?:{_UNIT_WORDS})(?:$|[^A-Za-z\\n]))"
# A window runs on while units follow closely, so that its end cannot cut the next unit off from
# the words that say whose it is. It suits Java and Rust alike, has no group, and stays in a line.
UNIT_WINDOW = (
    f"(?im){_WORD_START}[^\\n]{{0,50}}{_ANCHOR}(?:[^\\n]{{0,80}}{_ANCHOR}){{0,7}}[^\\n]{{0,30}}"
)

_MARK = rf"(?<![\w.,/:{OWN_VALUE}-]){OWN_VALUE}(?![0-9{OWN_VALUE}]|[.,/:-][0-9])"
_SENTENCE_END = re.compile(r"[\n\r;|]|\.(?=\s|$)")
_CLAUSE_END = re.compile(r",(?=\s|$)|\s-+\s(?=[A-Za-z]+\s)")
_FILLER = (
    r"(?:the|this|all|test|results?|values?|levels?|concentration|is|are|was|were|of|at|now|today"
    r"|serum|plasma|blood|fasting|random|poc|fingerstick|measured|note|nb|comment|final|repeat"
    r"|checked|verified|confirmed|critical|high|low|elevated|admission|on|units?|by \w+ and)"
)
_DECLARES = (
    r"(?:(?:reported|measured|expressed|given|resulted|recorded) (?:in|as)|in"
    r"|(?:reporting |result )?(?:units?(?: of measure(?:ment)?)?|uom)(?: (?:is|are|in))?)"
)
# The same number may be another day's, another specimen's or a limit.
_ELSEWHERE = re.compile(
    r"\b(?:previous(?:ly)?|prior|last|yesterday|baseline|outside|goal|target|threshold|range|ref"
    r"|reference|normal|if|not|above|below|over|under|than|by|dose|given|gave)\b",
    re.IGNORECASE,
)
_OTHER_FLUID = re.compile(r"\b(?:urine|urinary|csf|spinal|fluid|drain|dialysate)\b", re.IGNORECASE)
_LONGEST_UNIT = 5  # words


def unit_in_comment(text: str, analyte: Analyte) -> str | None:
    """Read "Reported in mg/dL", "Units: mg/dL", "mg/dL" or "Glucose § mg/dL, fasting"."""
    # Atomic, since a name can also be a run of other names and fillers, and each doubles the ways.
    own_words = rf"(?:(?>(?:{_names(analyte)}|{_FILLER})\b)[\s:=-]*)*"
    found: list[str | None] = []
    for before, clause in _clauses(text):
        if marked := re.match(rf"{own_words}[<>=\s]*{_MARK}(.*)", clause, re.IGNORECASE):
            found.append(_leading_unit(marked[1], analyte))
        elif _has_another_subject(before, analyte):
            continue
        elif stated := re.match(rf"{own_words}{_DECLARES}\b[\s:=-]*(.+)", clause, re.IGNORECASE):
            found.append(_leading_unit(stated[1], analyte))
        elif len(clause) > 1:  # A letter alone is more often a flag or a status: F for final.
            found.append(_whole_unit(clause, analyte))
    return _agreed(found, analyte)


def unit_in_note(text: str, analyte: Analyte) -> str | None:
    """Read "glucose was § mg/dL": the analyte's name, the result's value and a unit, together."""
    mention = re.compile(
        rf"(?<![\w/-])(?:{_names(analyte)})\b[\s:=(-]*(?:{_FILLER}\b[\s:=)-]*)*[<>]?{_MARK}",
        re.IGNORECASE,
    )
    found = [
        _leading_unit(clause[match.end() :], analyte)
        for _, clause in _clauses(text)
        for match in mention.finditer(clause)
        if not _is_about_another_result(clause[: match.start()], analyte)
    ]
    return _agreed(found, analyte)


def unit_in_name(text: str, analyte: Analyte) -> str | None:
    """Read "Glucose (mg/dL)", "Weight in kg" or "GLUCOSE_MG_DL"."""
    bracketed = re.findall(r"\(([^()]*)\)|\[([^\[\]]*)\]", text)
    found = [_whole_unit(round_ or square, analyte) for round_, square in bracketed]
    words = re.split(r"[\s,:_]+", text.strip())
    for start in range(max(1, len(words) - _LONGEST_UNIT), len(words)):
        ending = words[start:]
        # A number before it makes the unit a dose's or a limit's: "Glucose 2 h post 75 g".
        if re.fullmatch(r"[<>=]*[0-9.]+", words[start - 1]) or re.match("[<>]", ending[0]):
            break
        if ending == ["in"] and "_" not in text:
            break
        joined = [" ".join(ending), *(["/".join(ending)] if "_" in text else [])]
        if unit := _agreed((_whole_unit(each, analyte) for each in joined), analyte):
            found.append(unit)
            break
    # Names are full of abbreviations, so only a unit in use is believed: "PT (H)" is not in hours.
    in_use = {conversion(analyte, unit) for unit in analyte.units_in_use}
    return _agreed(
        (unit for unit in found if unit and conversion(analyte, unit) in in_use), analyte
    )


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Yield each clause, after what came before it in its sentence."""
    for sentence in _SENTENCE_END.split(text):
        clauses = [clause.strip(" \t*-") for clause in _CLAUSE_END.split(sentence)]
        yield from ((" ".join(clauses[:n]), clause) for n, clause in enumerate(clauses))


def _has_another_subject(text: str, analyte: Analyte) -> bool:
    """Say whether words such as "reported in" would refer to some other number or test."""
    text = re.sub(rf"\b(?:{_names(analyte)})\b", "", text, flags=re.IGNORECASE)
    return bool(
        text and (re.search("[0-9]", text) or _ELSEWHERE.search(text) or _any_name().search(text))
    )


@cache
def _any_name() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(_names, Analytes.load()))})\b", re.IGNORECASE)


def _names(analyte: Analyte) -> str:
    names = sorted({analyte.name, *analyte.also_called}, key=lambda name: (-len(name), name))
    return "|".join(re.escape(name) for name in names)


def _is_about_another_result(before: str, analyte: Analyte) -> bool:
    before = " ".join(before.split()[-3:])
    other_fluid = _OTHER_FLUID.search(before) and not _OTHER_FLUID.search(analyte.name)
    return bool(other_fluid or _ELSEWHERE.search(before))


def _leading_unit(text: str, analyte: Analyte) -> str | None:
    """Read the longest run of words that is a unit, so that `mg/dL per hour` is not `mg/dL`."""
    words = text.split()[:_LONGEST_UNIT]
    for end in range(len(words), 0, -1):
        candidate = " ".join(words[:end]).rstrip(".,:)")
        if candidate.count("(") > candidate.count(")"):
            candidate = candidate.removeprefix("(")
        if read_unit(candidate, analyte):
            # "Height § in clinic" names no inches, and "mg/dL or mmol/L" no one unit.
            goes_on = end < len(words) and (candidate.lower() == "in" or words[end] == "or")
            return None if goes_on else _whole_unit(candidate, analyte)
    return None


def _whole_unit(text: str, analyte: Analyte) -> str | None:
    unit = read_unit(text, analyte) if re.search(r"[^0-9\s.]", text) else None
    return unit if unit and conversion(analyte, unit) else None


def _agreed(units: Iterable[str | None], analyte: Analyte) -> str | None:
    found = sorted(unit for unit in units if unit)
    return found[0] if len({conversion(analyte, unit) for unit in found}) == 1 else None
