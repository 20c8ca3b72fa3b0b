"""The checks that need the vocabulary. Each concept is judged once, for all of its rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from contracts.cdm import Field, cdm_tables
from contracts.checks.dqd.counts import Count
from contracts.checks.dqd.survey import HAS_NUMBER, Mask, Survey, source_values
from contracts.documents import read_yaml
from contracts.features import Procedure
from vocab.analytes import Analyte, Analytes
from vocab.concepts import Coding, Concept, Vocabulary
from vocab.units import conversion, read_unit

HAVE_OWN_TABLE = {"Condition", "Procedure", "Drug", "Measurement", "Device"}
# The fields in which 5% of rows may have concept 0, and those that may have 10% in their source.
_MOSTLY_MAPPED = {
    *("condition", "procedure", "drug", "device", "measurement", "observation", "specimen"),
    *("episode", "cause", "gender", "unit", "admitted_from", "condition_status"),
}
_MOSTLY_CODED = {"condition", "procedure", "drug", "device", "measurement", "observation", "cause"}
_MOSTLY_KNOWN = {"condition", "procedure", "drug", "measurement", "visit", "cause"}
_BY_SEX = {"condition_occurrence": "condition", "procedure_occurrence": "procedure"}


@dataclass(frozen=True)
class ConceptJudge:
    vocabulary: Vocabulary
    analytes: Analytes
    known: dict[int, Concept]  # Those in use that the vocabulary has.

    def counts(self, table: str, survey: Survey) -> Iterator[Count]:
        for field in cdm_tables()[table]:
            if field.is_concept:
                yield from self._of_field(table, field, survey)
        for value, concept in source_values(table).items():
            yield _unmapped_values(table, value, concept, survey)
        if table in _BY_SEX:
            yield from self._of_other_sex(table, _BY_SEX[table], survey)
        if table in ("measurement", "observation"):
            yield from self._implausible_units(table, survey)

    def unit_pairs(self, table: str, survey: Survey) -> Iterator[tuple[Concept, Concept, Analyte]]:
        """The known tests with a numeric result, and each unit that they stand in."""
        numeric = survey.where(HAS_NUMBER)
        pairs = (survey.ids(name)[numeric] for name in (f"{table}_concept_id", "unit_concept_id"))
        for test_id, unit_id in sorted(set(zip(*(ids.tolist() for ids in pairs), strict=True))):
            test, unit = self.known.get(test_id), self.known.get(unit_id) if unit_id else None
            analyte = self.analytes.of(test.code) if test and test.vocabulary == "LOINC" else None
            if test and unit and analyte:
                yield test, unit, analyte

    def _of_field(self, table: str, field: Field, survey: Survey) -> Iterator[Count]:
        name, ids = field.name, survey.ids(field.name)
        used = [id_ for id_ in np.unique(ids).tolist() if id_ not in (-1, 0)]

        def count(kind: str, wrong: list[int], among: Mask, most: float = 0) -> Count:
            rows = survey.rows(np.isin(ids, wrong) & among), survey.rows(among)
            return Count(kind, table, name, *rows, most, _is_in(name, wrong))

        def judged(kind: str, fits: Callable[[Concept], bool]) -> Count:
            wrong = [id_ for id_ in used if id_ in self.known and not fits(self.known[id_])]
            return count(kind, wrong, ids != -1)

        yield count("isForeignKey", [id_ for id_ in used if id_ not in self.known], ids != -1)
        stem = name.removesuffix("_concept_id").removesuffix("_source")
        if not field.is_standard_concept:
            most = 0.1 if stem in _MOSTLY_CODED else 1
            yield count("sourceConceptRecordCompleteness", [0], ids != -1, most)
            return
        yield judged("isStandardValidConcept", lambda concept: concept.standard)
        if field.domain:
            yield judged("fkDomain", lambda concept: concept.domain == field.domain)
        elif name == "observation_concept_id":
            yield judged("fkDomain", lambda concept: concept.domain not in HAVE_OWN_TABLE)
        if table.endswith("_era") and field.domain == "Drug":
            ingredients = self.vocabulary.ingredients(used)
            yield judged("fkClass", lambda concept: concept.id in ingredients[concept.id])
        among = ids != -1
        if stem == "unit" and HAS_NUMBER in (*survey.conditions, *survey.settled):
            among &= survey.where(HAS_NUMBER)
        yield count("standardConceptRecordCompleteness", [0], among, _may_be_zero(table, stem))

    def _of_other_sex(self, table: str, prefix: str, survey: Survey) -> Iterator[Count]:
        standard, source = f"{prefix}_concept_id", f"{prefix}_source_concept_id"
        for (sex, other), codes in self._sex_specific.items():
            listed = [c.id for c in self.known.values() if codes.lists(c.vocabulary, c.code)]
            roots = self.vocabulary.find(Coding("SNOMED", c) for c in codes.concepts["SNOMED"])
            below = self.vocabulary.descendants(concept.id for concept in roots.values())
            for kind, fields, ids, most in (
                ("plausibleGender", (standard, source), listed, 0.05),
                ("plausibleGenderUseDescendants", (standard,), set().union(*below.values()), 0.02),
            ):
                used = sorted(self.known.keys() & ids)
                among = np.any([np.isin(survey.ids(name), used) for name in fields], axis=0)
                rows = survey.rows(among & (survey.ids("_sex") == other)), survey.rows(among)
                where = f"_sex = {other} AND ({' OR '.join(_is_in(n, used) for n in fields)})"
                yield Count(kind, table, f"{standard} of sex {sex}", *rows, most, where)

    def _implausible_units(self, table: str, survey: Survey) -> Iterator[Count]:
        field, wrong = f"{table}_concept_id", dict[Concept, list[int]]()
        for test, unit, analyte in self.unit_pairs(table, survey):
            ucum = read_unit(unit.code, analyte)
            wrong.setdefault(test, []).extend(
                [] if ucum and conversion(analyte, ucum) else [unit.id]
            )
        units = survey.ids("unit_concept_id")
        for test, ids in wrong.items():
            among = survey.where(HAS_NUMBER) & (survey.ids(field) == test.id) & (units > 0)
            rows = survey.rows(among & np.isin(units, ids)), survey.rows(among)
            where = f"{field} = {test.id} AND {_is_in('unit_concept_id', ids)}"
            yield Count("plausibleUnitConceptIds", table, f"LOINC {test.code}", *rows, 0.05, where)

    @cached_property
    def _sex_specific(self) -> dict[tuple[str, int], Procedure]:
        """The codes of each sex, with the concept of the other."""
        listed = read_yaml(Path(__file__).with_name("sex_specific.yaml"))
        sexes = self.vocabulary.find(Coding("Gender", code) for code in listed)
        return {
            (sex, other.id): Procedure(kind="procedure", min_understood=0, **listed[sex])
            for sex in listed
            for other in sexes.values()
            if other.code != sex
        }


def _may_be_zero(table: str, stem: str) -> float:
    """Going home is concept 0 by convention, so unlike the dashboard this allows it."""
    if table.endswith("_era") or stem in ("visit", "visit_detail") or stem.endswith("_type"):
        return 0
    return 0.05 if stem in _MOSTLY_MAPPED and table != "provider" else 1


def _unmapped_values(table: str, value: str, concept: str, survey: Survey) -> Count:
    values = survey.groups[value]
    unmapped = values.filter(survey.ids(concept) == 0)
    found = (len(each.drop_null().unique()) for each in (unmapped, values))
    most = 0.1 if concept.removesuffix("_concept_id") in _MOSTLY_KNOWN else 1
    violated, among = found
    return Count("sourceValueCompleteness", table, value, violated, among, most, f"{concept} = 0")


def _is_in(field: str, ids: list[int]) -> str:
    return f"{field} IN ({', '.join(map(str, ids))})" if ids else "false"
