"""From a record's codes to standard concepts: the site's maps first, then the vocabulary's."""

from collections.abc import Iterable
from dataclasses import dataclass

from etl.frames import ROWS, Values
from etl.site import Site
from vocab.analytes import PRESSURE_PAIRS, Analyte
from vocab.concepts import BY_ID, LOCAL, Coding, Concept, Meaning
from vocab.local_maps import Line

TABLE_OF_DOMAIN = {
    "Condition": "condition_occurrence",
    "Procedure": "procedure_occurrence",
    "Measurement": "measurement",
    "Drug": "drug_exposure",
    "Device": "device_exposure",
}
TABLE_OF_KIND = {
    "diagnoses": "condition_occurrence",
    "procedures": "procedure_occurrence",
    "results": "measurement",
    "medications": "drug_exposure",
    "devices": "device_exposure",
    "notes": "note",
}


@dataclass(frozen=True)
class Target:
    """One OMOP row that a record becomes."""

    table: str
    concept: Concept | None = None
    analyte: Analyte | None = None
    number: int = 1  # Which of the value's numbers it takes: 2 for the 80 of 120/80.


@dataclass(frozen=True)
class Code:
    """What one record's codes mean."""

    source: Coding  # As the source wrote it.
    source_concept_id: int
    public: Coding | None  # Its coding in a published vocabulary, ICD first, known or not.
    targets: tuple[Target, ...]
    value_concept_id: int | None
    lines: tuple[Line, ...]

    @property
    def is_mapped(self) -> bool:
        return any(target.concept for target in self.targets)


class Codebook:
    """Looks up, all at once, every coding that a site's records and maps mention."""

    def __init__(self, terms: Iterable[Values], site: Site) -> None:
        self._site = site
        codings = {Coding("LOINC", code) for analyte in site.analytes for code in analyte.loinc}
        for term in terms:
            own = self._codings(term)
            # A record counts once against an unknown system, however many of its codings name it.
            for system in {system for system, _ in _as_written(term)}:
                site.categories.read("system", system, term[ROWS])
            codings |= {*own, *self._read(_listed(term["value_codes"]))}
            codings |= site.maps.codings(coding.code for coding in own)
        self._meanings = site.vocabulary.meanings(codings)
        self._codes: dict[tuple[object, ...], Code] = {}

    def code(self, term: Values) -> Code:
        asked = ("kind", "system", "code", "other_codes", "value_codes", "numbers")
        key = tuple(term[name] for name in asked)
        if key not in self._codes:
            self._codes[key] = self._resolve(term)
        return self._codes[key]

    def knows(self, coding: Coding) -> bool:
        return bool(self._mapped([coding]))

    def in_canonical_property(self, concept: Concept, analyte: Analyte) -> Concept:
        """A value converted from moles to mass moves to the LOINC code for mass, and so on."""
        canonical = self._mapped([Coding("LOINC", analyte.canonical_code(concept.code))])
        return canonical[0].targets[0] if canonical else concept

    def _resolve(self, term: Values) -> Code:
        kind, own = term["kind"], self._codings(term)
        found = (self._site.maps.for_code(kind, coding.code, self._meanings) for coding in own)
        by_code = [lines for lines in found if lines]
        targets_of = ([line.target for line in lines if line.target] for lines in by_code)
        mapped_to = next(filter(None, targets_of), [])
        meanings = self._mapped(mapped_to) if mapped_to else self._mapped(own)[:1]
        lines = tuple(line for each in by_code for line in each)
        answers = [line.value for line in lines if line.value]
        answers += self._read(_listed(term["value_codes"]))
        values = [meaning.targets[0].id for meaning in self._mapped(answers)]
        values += [meaning.value for meaning in meanings if meaning.value]
        known = [self._meanings[coding].source for coding in own if coding in self._meanings]
        public = self._public(mapped_to or own)
        return Code(
            source=own[0] if own else Coding(LOCAL, ""),
            source_concept_id=next((c.id for c in known if c.coding == public), 0),
            public=public,
            targets=self._targets(term, meanings, public),
            value_concept_id=next(iter(values), None),
            lines=lines,
        )

    def _targets(
        self, term: Values, meanings: list[Meaning], public: Coding | None
    ) -> tuple[Target, ...]:
        concepts = {concept for meaning in meanings for concept in meaning.targets}
        if term["numbers"] == 2:
            for coding in (*sorted(concept.coding for concept in concepts), public):
                if coding and coding.vocabulary == "LOINC" and coding.code in PRESSURE_PAIRS:
                    pair = self._mapped(Coding("LOINC", c) for c in PRESSURE_PAIRS[coding.code])
                    if len(pair) == 2:
                        return self._target(pair[0].targets[0]), self._target(pair[1].targets[0], 2)
        # Two numbers that are no pressure, such as a titre, stay text.
        number = 1 if term["numbers"] == 1 else 0
        targets = tuple(self._target(c, number) for c in sorted(concepts, key=lambda c: c.id))
        return targets or (Target(TABLE_OF_KIND[term["kind"]], number=number),)

    def _target(self, concept: Concept, number: int = 1) -> Target:
        analyte = self._site.analytes.of(concept.code) if concept.vocabulary == "LOINC" else None
        return Target(TABLE_OF_DOMAIN.get(concept.domain, "observation"), concept, analyte, number)

    def _mapped(self, codings: Iterable[Coding]) -> list[Meaning]:
        known = (self._meanings[coding] for coding in codings if coding in self._meanings)
        return [meaning for meaning in known if meaning.targets]

    def _public(self, codings: list[Coding]) -> Coding | None:
        named = (self._meanings[c].source.coding if c in self._meanings else c for c in codings)
        public = [coding for coding in named if coding.vocabulary not in (LOCAL, BY_ID)]
        return min(public, key=lambda coding: not coding.vocabulary.startswith("ICD"), default=None)

    def _codings(self, term: Values) -> list[Coding]:
        codings = self._read(_as_written(term))
        if term["kind"] != "procedures":
            return codings
        # ICD-9-CM's procedures go by its name in FHIR and elsewhere, but are a vocabulary in OMOP.
        return [Coding("ICD9Proc", c.code) if c.vocabulary == "ICD9CM" else c for c in codings]

    def _read(self, written: list[tuple[str | None, str]]) -> list[Coding]:
        read = self._site.categories.read
        return [
            Coding(read("system", system, 0) or LOCAL, code.strip()) for system, code in written
        ]


def _as_written(term: Values) -> list[tuple[str | None, str]]:
    first = [(term["system"], term["code"])] if term["code"] else []
    return first + _listed(term["other_codes"])


def _listed(lines: str | None) -> list[tuple[str | None, str]]:
    parts = (line.partition("|") for line in (lines or "").splitlines())
    return [(system or None, code) for system, _, code in parts if code]
