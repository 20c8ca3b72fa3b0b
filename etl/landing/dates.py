"""The spellings of a date, without its time of day."""

import re
from datetime import date
from functools import lru_cache

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, len(name))
}
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +")
_FIRST_YEAR, _LAST_YEAR = 1800, 2299  # For bare digits, which could as well be another number.
_CENTURY_TURN = 50

_DAY, _NAME = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})"
_YEAR, _ANY_YEAR, _GAP = r"(?P<year>\d{4})", r"(?P<year>\d{4}|\d\d)", r"[-/., ]"
_SPELLINGS = [
    re.compile(spelling, re.ASCII)
    for spelling in (
        rf"{_YEAR}(?:{_GAP}+(?P<month>\d\d?|[a-z]{{3,9}})(?:{_GAP}+{_DAY}\.?)?)?",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<one>\d\d?){_GAP}+(?P<two>\d\d?){_GAP}+{_YEAR}\.?",
        # Not with dashes: 24-01-03 may as well start with its year.
        r"(?P<one>\d\d?)[/.](?P<two>\d\d?)[/.](?P<year>\d\d)",
        rf"{_DAY}{_GAP}*{_NAME}{_GAP}*{_ANY_YEAR}",
        rf"{_NAME}{_GAP}*{_DAY}{_GAP}+{_ANY_YEAR}",
        rf"(?P<month>\d\d?|[a-z]{{3,9}}){_GAP}+{_YEAR}",
    )
]


@lru_cache(maxsize=1 << 17)
def iso_date(text: str, day_first: bool, short_years: bool) -> str | None:
    """Return YYYY-MM-DD, YYYY-MM or YYYY, or nothing if the text is no date when read this way."""
    text = _WEEKDAY.sub("", text.lower())
    match = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if not match:
        return None
    parts = match.groupdict()
    year, month, day = parts["year"], parts.get("month"), parts.get("day")
    if "one" in parts:
        day, month = (parts["one"], parts["two"])[:: 1 if day_first else -1]
    try:
        found = date(_full_year(year), int(_MONTHS.get(month or "", month or 1)), int(day or 1))
    except ValueError:
        return None
    # Cerner marks current rows with 31 December 2100, which two digits would put in the past.
    if len(year) == 2 and (not short_years or found == date(2000, 12, 31)):
        return None
    if text.isdigit() and not _FIRST_YEAR <= found.year <= _LAST_YEAR and year != "9999":
        return None
    return found.isoformat()[: 10 if day else 7 if month else 4]


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) > 2:
        return year
    return year + (2000 if year < _CENTURY_TURN else 1900)
