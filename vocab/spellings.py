"""Reading a unit as people spell it, part by part. The words are in `data/unit_words.yaml`."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import islice, product

from vocab.datafiles import read_data
from vocab.omop_units import respelt
from vocab.ucum import measure

_LONGEST_TEXT = 80
_MOST_READINGS = 8
_SUPERSCRIPTS = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SIGNS = str.maketrans({"μ": "u", "×": "x", "·": ".", "⋅": ".", "−": "-", "⁄": "/", "∕": "/"})
_SLASH = re.compile(r"(?:/|\bper\b(?! ?cent\b))(?![^{]*\})", re.IGNORECASE)
_POWER_OF_TEN = re.compile(
    r"(?:1?x|\*)?(?:10(?:\^|\*\*?|e\+?|exp|[x~'-])|1?e\+?)0?([1-9][0-9]?)|x?10(3|6|9|12)(?![0-9])"
)
_BODY_SURFACE = re.compile(r"1[.,]7(?:32?)?_?(?:m(?:\^|\*\*?|e)?2|m|msq|sqm|squaremeters?)?|bsa")
_BASIS = re.compile(r"[ ({\[]*(?<![a-z])(feu|ddu)\b[)}\]]*", re.IGNORECASE)
_VOLUME = re.compile(r"[dmunp]?L|mm3")
# Plain words are often valid UCUM by accident: `EA` is exa-amperes and `pt` picotonnes.
_LOOKS_LIKE_UCUM = re.compile(r"[\[{(*_]|[A-Za-z]\.\w|\w\.[A-Za-z]")
# Here the dot is UCUM's multiplication, as in `mPa.s`, and not the end of an abbreviation.
_PRODUCT = re.compile(r"[a-z](?<!sq)(?<!cu)\.(?:s|m|min|h|d|g|l)(?![a-z])")


@lru_cache(maxsize=10_000)
def readings(text: str) -> tuple[str, ...]:
    """Return the valid UCUM codes that a text may mean, the most usual first."""
    if len(text) > _LONGEST_TEXT:
        return ()
    text = respelt(_in_ascii(text))
    found = _by_parts(text)
    # Square brackets are UCUM's own: `[Cal]` is a thousand `cal`. So is anything left unread here.
    misread = "[" in text and measure(text) and measure(text) not in map(measure, found)
    if misread or (not found and _LOOKS_LIKE_UCUM.search(text)):
        found = [text]
    return tuple(code for code in dict.fromkeys(found) if measure(code))


def is_undecided(text: str) -> bool:
    """Say whether only the test can tell which of a text's readings is meant."""
    return text.replace(" ", "") in read_data("unit_words.yaml")["undecided"]


def _in_ascii(text: str) -> str:
    text = _SUPERSCRIPTS.sub(lambda digits: f"^{digits[0]}", text.replace("º", "°"))
    # "Âµ" is a micro sign that was written as UTF-8 and read as Latin-1.
    text = unicodedata.normalize("NFKC", text.replace("Â", "")).translate(_SIGNS)
    text = text.replace("°", "deg").replace("Μ", "u").strip()
    # Interfaces put a unit that they cannot vouch for in braces: `{G/DL}`.
    return text[1:-1] if re.fullmatch(r"\([^()]*\)|\{[^{}]*/[^{}]*\}", text) else text


def _by_parts(text: str) -> list[str]:
    basis = _BASIS.search(text)
    first, *divisors = _SLASH.split(_with_slashes(_BASIS.sub("", text)))
    below = [_divisor(part) for part in divisors]
    above = _dividend(first, below[0][0] if below and below[0] else "")
    if basis:
        above = [f"{unit}{{{basis[1].upper()}}}" for unit in above]
    return ["/".join(parts) for parts in islice(product(above, *below), _MOST_READINGS)]


def _with_slashes(text: str) -> str:
    """Rewrite `mg%`, `mmol L-1` and `min-1` as the divisions that they are."""
    text = re.sub(r"(?i)^((?:[mun]|mc|milli)?(?:g|gm|gram)s?)[. ]*(?:%|percent)$", r"\1/dL", text)
    text = re.sub(r"(?i)^(deg(?:rees?)?) ?/ ?([cf])$", r"\1\2", text)
    return re.sub(r"(?:^|[ .*])([A-Za-z]+)\^?-1(?![0-9])", r"/\1", text)


def _dividend(part: str, divisor: str) -> list[str]:
    word, annotation = _word(part)
    if divisor and word in ("", "1"):
        return [annotation]
    units: list[str] = []
    if _VOLUME.fullmatch(divisor):
        units += _words("before_a_litre").get(word, []) if divisor == "L" else []
        units += _words("before_a_volume").get(word, [])
    units = units or _described_unit(word) or _multiple(word)
    if divisor:
        units = units or _lookup("things", word)
    return [_annotated(unit, annotation) for unit in units]


def _divisor(part: str) -> list[str]:
    word, annotation = _word(part)
    if _BODY_SURFACE.fullmatch(word + annotation.strip("{}").lower()):
        return ["{1.73_m2}"]
    if not word:
        return [annotation] if annotation else []
    if re.fullmatch(r"1sth(?:ou)?r", word):  # A sedimentation rate's first hour.
        return ["h"]
    if counted := re.fullmatch(r"([1-9][0-9]*)([a-z]*)", word):
        units = _counted(counted[1], counted[2])
    else:
        units = _described_unit(word)
    return [_annotated(unit, annotation) for unit in units if "/" not in unit]


def _counted(number: str, word: str) -> list[str]:
    """Read a divisor such as `100 mL`, `24 hrs` or `100 WBC`."""
    units = _described_unit(word)
    if number == "100" and units == ["mL"]:
        return ["dL"]
    if units:
        return units if number == "1" else [f"({number}.{unit})" for unit in units]
    # `/12` is a score's maximum, and `/1` a mistyped litre.
    things = _lookup("things", word) if word else [""]
    return [number + thing for thing in things] if re.fullmatch("10{2,}", number) else []


def _word(part: str) -> tuple[str, str]:
    """Return a part without its punctuation, and the UCUM annotation that ends it."""
    annotated = re.fullmatch(r"([^{}]*?)\.?(\{[^{}]*\})\s*", part)
    word, annotation = annotated.groups() if annotated else (part, "")
    word = re.sub(r"10 ?\(([0-9]+)\)", r"10^\1", word.lower())
    if _PRODUCT.search(word):
        return word, annotation
    return re.sub(r"[\s()\[\]_]|\.(?![0-9])|(?<=[a-z])[-'](?=[a-z])", "", word), annotation


def _annotated(unit: str, annotation: str) -> str:
    return unit if unit.endswith("}") else unit + annotation


def _multiple(word: str) -> list[str]:
    """Read `x10E9`, `thou` or `million cells`, and `million units` too."""
    if power := _POWER_OF_TEN.match(word):
        splits = [(f"10*{power[1] or power[2]}", word[power.end() :])]
    else:
        splits = [
            (multiple, word[cut:])
            for cut in range(len(word), 0, -1)
            for multiple in _lookup("multiples", word[:cut])
        ]
    for multiple, rest in splits:
        if not rest or _lookup("things", rest):
            return [multiple]
        if units := [unit for unit in _unit(rest) if unit in ("U", "[IU]", "[CFU]")]:
            return [f"{multiple}.{unit}" for unit in units]
    return []


def _described_unit(word: str) -> list[str]:
    """Read a unit, and what it is of, as in `g creat`."""
    if units := _unit(word):
        return units
    for cut in range(len(word) - 2, 0, -1):
        things = _lookup("things", re.sub("^(?:of)?(?:total(?=.))?", "", word[cut:]))
        if things and (units := _unit(word[:cut])):
            return [_annotated(unit, things[0]) for unit in units]
    return []


def _unit(word: str) -> list[str]:
    second = read_data("unit_words.yaml")["second_readings"]
    if plain := _lookup("plain", word):
        return plain
    if metric := _prefixed(word):
        prefix, base = metric
        others = [prefix + other for other in second.get(base, [])]
        return [prefix + base, *others, *second.get(prefix + base if prefix else "", [])]
    return _power_of_length(word)


def _prefixed(word: str) -> tuple[str, str] | None:
    # The singular comes first: `ms` is milliseconds, not metres.
    for stem in (word, word.removesuffix("s")):
        for cut in range(len(stem)):
            prefixes = _words("prefixes").get(stem[:cut]) if cut else [""]
            if prefixes and (bases := _words("metric").get(stem[cut:])):
                return prefixes[0], bases[0]
    return None


def _power_of_length(word: str) -> list[str]:
    for power, pattern in (
        (2, r"(?:square|sq)(.+)|(.+?)(?:(?:\^|\*\*?|e)?2|squared|sq)"),
        (3, r"(?:cubic|cu)(.+)|(.+?)(?:(?:\^|\*\*?|e)?3|cubed)"),
    ):
        if match := re.fullmatch(pattern, word):
            lengths = _unit(match[1] or match[2])[:1]
            return [f"{unit}{power}" for unit in lengths if re.fullmatch("[dcmu]?m", unit)]
    return []


def _lookup(section: str, word: str) -> list[str]:
    words = _words(section)
    # A single letter takes no plural: `ds` and `fs` are not days and degrees.
    return words.get(word) or (words.get(word.removesuffix("s"), []) if len(word) > 2 else [])


@cache
def _words(section: str) -> dict[str, list[str]]:
    codes: dict[str, list[str]] = {}
    for code, spellings in read_data("unit_words.yaml")[section].items():
        for spelling in spellings:
            codes.setdefault(spelling, []).append(code)
    return codes
