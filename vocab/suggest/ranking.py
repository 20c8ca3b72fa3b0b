"""The concepts that a local code may mean, the likeliest first."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vocab.analytes import Analyte, Analytes
from vocab.concepts import Concept, Vocabulary
from vocab.local_maps import DOMAINS
from vocab.suggest import drugs, labs
from vocab.suggest.labs import Clue, LoincName
from vocab.suggest.name_index import NameIndex
from vocab.suggest.words import Words, readings, words

# Where each kind's candidates come from. This leaves a few hundred thousand of Athena's millions.
SEARCHED = {
    "diagnoses": ("SNOMED", "ICD10CM", "OMOP Extension"),
    "procedures": ("SNOMED", "ICD10PCS", "CPT4", "HCPCS"),
    "results": ("LOINC",),
    "medications": ("RxNorm", "CVX"),
    "devices": ("SNOMED", "HCPCS"),
}
CANDIDATES = 5
_SHORTLIST = 300
_LEAST_LIKENESS = 0.2
_COMMON_TEST = 0.05
_ROUTINE = 0.03


@dataclass(frozen=True)
class LocalCode:
    """What a site's records say about one code. All but the name is for results."""

    name: str
    specimen: str | None = None
    unit: str | None = None
    numeric: bool | None = None  # Whether most values are numbers; None if there are no values.
    median: float | None = None  # In `unit`.


@dataclass(frozen=True)
class Candidate:
    concept: Concept
    score: float  # About 1.1 if everything fits. It is no probability.
    why: str


@dataclass(frozen=True)
class _Entry:
    """One name that a concept goes by."""

    concept: Concept
    weights: dict[str, float]
    loinc: LoincName | None = None
    analyte: Analyte | None = None


class Ranker:
    """Shortlists by name, then weighs a result's specimen, unit and values."""

    def __init__(self, kind: str, vocabulary: Vocabulary, analytes: Analytes) -> None:
        self._kind = kind
        concepts = vocabulary.usable(SEARCHED[kind], DOMAINS[kind])
        if kind == "results":
            self._entries = [e for c in concepts if c.standard for e in _tests(c, analytes)]
        else:
            self._entries = [_Entry(c, dict.fromkeys(words(c.name), 1.0)) for c in concepts]
        names = (entry.weights for entry in self._entries)
        self._index = (
            NameIndex(names, drugs.emphasis) if kind == "medications" else NameIndex(names)
        )

    def rank(self, code: LocalCode) -> list[Candidate]:
        names, specimen = self._readings(code)
        likeness = np.max([self._index.scores(name) for name in names], axis=0)
        alike = np.flatnonzero(likeness >= _LEAST_LIKENESS)
        best: dict[Concept, Candidate] = {}
        for number in alike[np.argsort(-likeness[alike], kind="stable")[:_SHORTLIST]]:
            entry = self._entries[number]
            if entry.concept not in best:
                by_name = (float(likeness[number]), f"name {likeness[number]:.0%} alike")
                scores, reasons = zip(by_name, *_clues(code, specimen, entry), strict=True)
                why = "; ".join(filter(None, reasons))
                best[entry.concept] = Candidate(entry.concept, sum(scores), why)
        return sorted(best.values(), key=_order)[:CANDIDATES]

    def _readings(self, code: LocalCode) -> tuple[list[Words], str | None]:
        names = readings(words(code.name), self._kind)
        if self._kind == "medications":
            names += readings(words(drugs.in_milligrams(code.name)), self._kind)
        if self._kind != "results":
            return list(dict.fromkeys(names)), None
        parted = [labs.without_specimen(name) for name in names]
        # The first reading has its synonyms written out, so `white blood cells` names no specimen.
        specimen = labs.specimen_of(code.specimen, parted[0][1])
        return list(dict.fromkeys((*names, *(test for test, _ in parted)))), specimen


def _tests(concept: Concept, analytes: Analytes) -> Iterator[_Entry]:
    """A test under LOINC's name, and under each that the analyte table has for it."""
    name, analyte = LoincName.of(concept.name), analytes.of(concept.code)
    yield _Entry(concept, name.weights, name, analyte)
    optional = {word: min(weight, 0.03) for word, weight in name.weights.items()}
    for alias in (analyte.name, *analyte.also_called) if analyte else ():
        yield _Entry(concept, optional | dict.fromkeys(words(alias), 1.0), name, analyte)


def _clues(code: LocalCode, specimen: str | None, entry: _Entry) -> Iterator[Clue]:
    if entry.loinc:
        yield labs.specimen_clue(specimen, entry.loinc)
        yield labs.property_clue(code.unit, code.numeric, entry.loinc)
        yield _ROUTINE * entry.loinc.routine, ""
    if analyte := entry.analyte:
        # An analyte's codes are listed with the most usual first.
        later = analyte.loinc.index(entry.concept.code) // 2
        yield _COMMON_TEST * (1 if later == 0 else 0.6), "a common test"
        yield labs.value_clue(code.unit, code.median, analyte)


def _order(candidate: Candidate) -> tuple[float, bool, int, int]:
    concept = candidate.concept
    return -round(candidate.score, 6), not concept.standard, len(concept.name), concept.id
