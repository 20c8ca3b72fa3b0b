"""OMOP's unit concepts, whose codes are UCUM except where they are not."""

import re
from collections.abc import Mapping

from vocab.ucum import measure

# Whole codes that are invalid UCUM, or valid with another meaning: `pH` would be picohenries.
_CODES = {
    "pH": "[pH]",
    "[degC]": "Cel",
    "Ang": "Ao",
    "mL/min/1.73.m2": "mL/min/{1.73_m2}",
    "g/100.g": "g/(100.g)",
    "ug/100.g": "ug/(100.g)",
    "[EU]/100.g": "[EU]/(100.g)",
    "/w": "/wk",
    "/y": "/a",
    "mPas": "mPa.s",
    "[score]": "{score}",
    "[tcid_50]": "[TCID_50]",
    "dyn.sec/cm5": "dyn.s/cm5",
    "ml/cm [H2O]": "mL/cm[H2O]",
    "pmol/hr/uL": "pmol/h/uL",
    "10*9.{cellls}/L": "10*9.{cells}/L",
}
_PARTS = {
    "[U]": "U",
    "[iU]": "[IU]",
    "[lb_us]": "[lb_av]",
    "lg({copies})": "{Log_copies}",
    "lg([IU])": "{Log_IU}",
    "[dose]": "{dose}",
    "[drop]": "[drp]",
    "[App]": "{application}",
    "(173.10*-2.m2)": "{1.73_m2}",
}
_PREFIXES = {"-6": "u", "-3": "m", "3": "k"}
_POWER_FOR_PREFIX = re.compile(r"10\*(-6|-3|3)\.(?=U|eq|\[IU\])")
_ANNOTATION = re.compile(r"\{[^}]*\}")


def respelt(code: str) -> str:
    """Undo OMOP's habits of spelling. Any other text is returned as it is."""
    code = _CODES.get(code, code)
    for theirs, ours in _PARTS.items():
        code = code.replace(theirs, ours)
    return _POWER_FOR_PREFIX.sub(lambda power: _PREFIXES[power[1]], code)


def ucum_of_omop_code(code: str) -> str | None:
    """Return the UCUM for a unit concept's code, or None if it has none."""
    ucum = respelt(code)
    return ucum if measure(ucum) else None


class UnitConcepts:
    """Finds the standard concept of a UCUM code."""

    def __init__(self, concept_ids: Mapping[str, int]) -> None:
        # Where several codes share a spelling, the one that needed no respelling wins.
        in_order = sorted(concept_ids, key=lambda code: (code == _key(code), code))
        self._ids = {_key(code): concept_ids[code] for code in in_order}

    def concept_id(self, ucum: str) -> int:
        """Return the concept, or that of the same unit without its annotations, or 0."""
        key = _key(ucum)
        # An annotation after a slash is a divisor in all but name, so it has to stay.
        bare = key if "/{" in key else _ANNOTATION.sub("", key)
        return self._ids.get(key) or self._ids.get(bare, 0)


def _key(code: str) -> str:
    key = re.sub(r"\b([dmunpf]?)l\b", r"\1L", respelt(code))
    key = re.sub(r"/d$", "/(24.h)", key).replace(".{", "{").replace("10^", "10*")
    return {"{INR}": "{ratio}"}.get(key, key.removeprefix("1") if key[:2] == "1/" else key)
