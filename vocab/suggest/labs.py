"""What a test's specimen, unit and values say about a LOINC concept, beyond its name."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from vocab.analytes import Analyte
from vocab.datafiles import read_data
from vocab.spellings import readings as unit_readings
from vocab.suggest.words import Phrases, Words, joined, words
from vocab.ucum import measure
from vocab.unit_fit import Expectation
from vocab.units import conversion, read_unit

Clue = tuple[float, str]  # What it adds to a score, and why.
NO_CLUE: Clue = (0.0, "")

_NAME = re.compile(
    r"(?P<component>.+?)(?: \[(?P<property>[^\]]*)\](?P<detail>.*?))?"
    r"(?: (?:in|of|for|on|from) (?!HDL|LDL|VLDL)(?P<system>.+?))?(?: by (?P<method>.+?))?"
    r"(?: --(?P<challenge>.*))?",
    re.DOTALL,
)
_OUT_OF = re.compile(r"/(?:100 \w+|leukocytes|cells|erythrocytes|hemoglobin\.total)|\(.*?\)", re.I)
_MINOR = 0.12  # The weight of words that a local name usually leaves out.
_UNUSUAL = 2.6  # The normal score beyond which a median is not typical of an analyte.


@dataclass(frozen=True)
class LoincName:
    """The parts of a long common name: `Component [Property] in System by Method --challenge`."""

    weights: dict[str, float]
    property: str | None
    specimens: frozenset[str]
    routine: bool  # Of the specimen, or by the method, that goes without saying.

    @classmethod
    def of(cls, name: str) -> LoincName:
        match = _NAME.fullmatch(name)
        part = match.groupdict("") if match else dict.fromkeys(_NAME.groupindex, "")
        weights = dict.fromkeys(words(name), 0.0)
        system = list(_specimens().split(words(part["system"])))
        minor = words(f"{part['component']} {part['detail']} {part['method']}")
        weights |= dict.fromkeys((*minor, *joined(w for w, known in system if not known)), _MINOR)
        weights |= dict.fromkeys(words(part["challenge"]), 0.5)
        weights |= dict.fromkeys(words(_OUT_OF.sub(" ", part["component"])), 1.0)
        weights |= {word: _MINOR for word in _rules()["implied"] if weights.get(word)}
        implied = "ratio" if "/" in part["component"] else None
        specimens = frozenset(known for _, known in system if known)
        routine = name.lower().endswith(tuple(_rules()["routine"]))
        return cls(weights, part["property"].lower() or implied, specimens, routine)


def without_specimen(name: Words) -> tuple[Words, str | None]:
    """Part `sodium urine` into the test and its specimen."""
    parts = list(_specimens().split(name))
    named = [known for _, known in parts if known]
    # `Blood, urine` is a test of urine.
    specimen = min(named, key=lambda each: each == "blood", default=None)
    return joined(phrase for phrase, known in parts if not known or known != specimen), specimen


def specimen_of(stated: str | None, in_name: str | None) -> str | None:
    """The specimen column counts, unless the name is more exact."""
    specimen = without_specimen(words(stated or ""))[1]
    vague = specimen in (None, "blood", "body fluid") and in_name != "blood"
    return (in_name if vague else None) or specimen or in_name


def specimen_clue(specimen: str | None, name: LoincName) -> Clue:
    # A test that names no specimen is nearly always of blood.
    near = _rules()["specimens"][specimen or "blood"]["near"]
    fits = (1.0 if s == (specimen or "blood") else float(near.get(s, 0)) for s in name.specimens)
    fit = max(fits, default=0.7)
    if specimen is None:
        return 0.1 * (fit - 1), ""
    verdict = "specimen fits" if fit > 0.7 else "ANOTHER SPECIMEN" if fit < 0.3 else ""
    return 0.35 * (fit - 1), verdict


def property_clue(unit: str | None, numeric: bool | None, name: LoincName) -> Clue:
    """Compare what the unit measures, or else whether results are numbers, with the property."""
    quantities = _rules()["quantities"]
    in_words = name.property in _rules()["in_words"]
    if expected := _properties(unit):
        if name.property in expected:
            return 0.0, "unit fits"
        if name.property in quantities or in_words:
            return -0.22, "ANOTHER KIND OF UNIT"
        return -0.07, ""
    if numeric and in_words:
        return -0.1, "NOT FOR NUMBERS"
    if name.property in quantities and not unit and not numeric:
        return (-0.04, "") if numeric is None else (-0.1, "FOR NUMBERS")
    return NO_CLUE


def value_clue(unit: str | None, median: float | None, analyte: Analyte) -> Clue:
    """Whether the median is typical of an analyte, in the stated unit or else in any in use."""
    if median is None or analyte.typical is None:
        return NO_CLUE
    units = filter(None, [read_unit(unit, analyte)] if unit else analyte.units_in_use)
    values = [into(median) for each in units if (into := conversion(analyte, each))]
    if not values:
        return NO_CLUE
    expected = Expectation(analyte, analyte.typical)
    distance = float(np.abs(expected.scores(expected.logarithm(np.array(values)))).min())
    verdict = "values are typical" if distance < _UNUSUAL else "VALUES ARE UNUSUAL"
    return 0.02 * (_UNUSUAL - min(distance, 2 * _UNUSUAL)), verdict


@cache
def _properties(unit: str | None) -> frozenset[str]:
    """The LOINC properties that any reading of a unit can measure."""
    dimensions = {_dimension(code) for code in unit_readings(unit or "")}
    return frozenset(
        name
        for name, examples in _rules()["quantities"].items()
        if dimensions & set(map(_dimension, examples))
    )


def _dimension(code: str) -> object:
    # To UCUM, microscope fields and ratios are all plain numbers.
    found = measure(code)
    return "field" if "PF]" in code else found and found.dimension


def _rules() -> Any:
    return read_data("suggest/labs.yaml")


@cache
def _specimens() -> Phrases[str]:
    listed = _rules()["specimens"]
    return Phrases({said: name for name in listed for said in (name, *listed[name]["said"])})
