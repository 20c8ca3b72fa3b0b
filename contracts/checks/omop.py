"""The checks on a site's OMOP tables: the standard ones, and that units are canonical."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from pyspark.sql import SparkSession

from contracts.checks.check import Check, Trace, none_of
from contracts.checks.dqd.checks import standard_checks, standard_counts
from contracts.checks.dqd.concepts import ConceptJudge
from contracts.checks.dqd.counts import Count
from contracts.checks.dqd.survey import Surveyed, survey_tables
from contracts.checks.timeline import ENOUGH_EVENTS
from vocab.analytes import Analytes
from vocab.concepts import Vocabulary
from vocab.units import UnitConcepts, conversion, read_unit


@dataclass(frozen=True)
class OmopChecks:
    """Empty for a site that gives a ready table of stays."""

    checks: list[Check] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)
    concepts: set[int] = field(default_factory=set)  # All that are in use.


def check_omop(
    spark: SparkSession,
    folder: Path,
    covered_until: date,
    vocabulary: Vocabulary,
    analytes: Analytes,
) -> OmopChecks:
    """A set whose dates are shifted into the future says so by what it covers."""
    last_day = max(date.today() + timedelta(1), covered_until)
    surveyed = survey_tables(spark, folder, last_day)
    used = surveyed.concepts()
    judge = ConceptJudge(
        vocabulary, analytes, vocabulary.concepts(i for i in used if 0 < i < 2**31)
    )
    counts = standard_counts(surveyed, judge)
    checks = [*standard_checks(counts, surveyed), _canonical_units(surveyed, judge), _sex(counts)]
    return OmopChecks(checks, counts, {n: each.rows for n, each in surveyed.stored.items()}, used)


def _sex(counts: list[Count]) -> Check:
    """The standard check warns of a few such records. When most are, the sexes were swapped."""
    own = [count for count in counts if count.type == "plausibleGender"]
    among = sum(count.among for count in own)
    return Check(
        name="sex.agrees",
        title="Most codes that belong to one sex are recorded for that sex",
        observed=sum(count.violated for count in own) / among if among else None,
        form="share",
        most=0.5,
        advice="Female and male look swapped. See `categories:` in site.yaml.",
        traces=[Trace(f"omop/{count.table}", count.where) for count in own if count.where],
        applies=among >= ENOUGH_EVENTS,
    )


def _canonical_units(surveyed: Surveyed, judge: ConceptJudge) -> Check:
    unit_ids, wrong, traces = UnitConcepts(judge.vocabulary.units), {}, []
    for table in sorted({"measurement", "observation"} & surveyed.surveys.keys()):
        for test, unit, analyte in judge.unit_pairs(table, surveyed.surveys[table]):
            if unit.id == unit_ids.concept_id(analyte.unit):
                is_wrong = analyte.canonical_code(test.code) != test.code
            else:
                is_wrong = bool(
                    (ucum := read_unit(unit.code, analyte)) and conversion(analyte, ucum)
                )
            if is_wrong:
                wrong[f"{analyte.name} in {unit.code} under LOINC {test.code}"] = 1
                where = f"{table}_concept_id = {test.id} AND unit_concept_id = {unit.id}"
                traces.append(Trace(f"omop/{table}", where))
    return none_of(
        "units.canonical",
        "Convertible results have their analyte's canonical unit, and a concept to match",
        wrong,
        "The vocabulary may lack the LOINC code or unit that the contract calls for.",
        traces,
    )
