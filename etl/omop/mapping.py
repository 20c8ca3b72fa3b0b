"""Mapping events to OMOP rows. Python decides each distinct term once, and a join applies it."""

from pathlib import Path

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from etl.frames import KEY, Values, apply, distinct, hashed, looked_up, save
from etl.landing.tables import ORIGIN
from etl.omop.clues import CLUES, matching_lines, text_clues
from etl.omop.labels import limited_lines
from etl.omop.samples import draw_samples
from etl.omop.terms import ANSWER, TERM, Terms
from etl.omop.values import plain_number, with_values
from etl.site import Site

SAMPLED = {name: ANSWER[name] for name in ("takes", "low", "high")} | {"series": "int"}


def map_events(
    events: DataFrame, persons: DataFrame, site: Site, scratch: Path
) -> tuple[DataFrame, Terms]:
    """Return a row for each OMOP row, and the decisions behind them."""
    events = with_values(events, site.vocabulary)
    events = events.withColumn("lines", matching_lines(limited_lines(site)))
    asked: tuple[str, ...] = TERM
    terms = Terms(distinct(events, asked), site)
    if unitless := terms.unitless():
        events = _with_clues(events, unitless, site, scratch)
        asked += CLUES
        terms = terms.refined(distinct(events, asked))
    _judge_units(events, asked, terms, persons)
    return _as_omop_rows(apply(events, asked, terms.answers(), ANSWER)), terms


def _with_clues(events: DataFrame, unitless: set[str], site: Site, scratch: Path) -> DataFrame:
    """Comments and notes are many, so they are read only for results that need them."""
    wanted = ({KEY: key, "wanted": True} for key in unitless)
    results = apply(events, TERM, wanted, {"wanted": "boolean"}).where(F.col("wanted"))
    notes = events.where(F.col("kind") == "notes") if site.settings.notes else None
    clues = text_clues(results, notes).where(F.concat_ws("", *CLUES) != "")
    return looked_up(events, save(clues, scratch / "clues"), "identity")


def _judge_units(
    events: DataFrame, asked: tuple[str, ...], terms: Terms, persons: DataFrame
) -> None:
    judged = {series.number: series for series in terms.series if series.can_be_judged}
    if not judged:
        return
    answers: list[Values] = [each for each in terms.as_written() if each["series"] in judged]
    is_exact = (F.col("numbers") > 0) & F.col("operator").isNull()
    exact = events.where((F.col("kind") == "results") & is_exact)
    results = apply(exact, asked, answers, SAMPLED).where(F.col("series").isNotNull())
    most_rows = max(series.rows for series in judged.values())
    samples = draw_samples(results.withColumn("value", _number()), persons, most_rows)
    for number, sample in samples.items():
        judged[number].judge(sample)


def _number() -> Column:
    return F.when(F.col("takes") == 1, F.col("number")).when(F.col("takes") == 2, F.col("second"))


def event_id() -> Column:
    """A record's `identity` names it, and `part` one of the OMOP rows that it becomes."""
    return hashed("identity", "part")


def _as_omop_rows(events: DataFrame) -> DataFrame:
    """Convert each value; one with no known conversion has a scale of 1."""
    has_number = F.col("takes") > 0
    return events.select(
        event_id().alias("event_id"),
        *("person_id", "visit_id", "part_of", "kind", "omop_table", "part", "time", "end"),
        *("source_code", "source_concept_id", "vocabulary", "code", "concept_id", "analyte"),
        (_number() * F.col("scale") + F.col("offset")).alias("value"),
        F.col("value").alias("value_text"),
        F.coalesce("value_concept_id", "answer_concept_id").alias("value_concept_id"),
        *(
            F.when(has_number, F.col(name)).alias(name)
            for name in ("operator", "operator_concept_id")
        ),
        *("unit", "unit_concept_id", "unit_text", "unit_origin", "low", "high"),
        *("type", "route", "route_concept_id"),
        plain_number(F.col("dose")).alias("dose"),
        plain_number(F.col("days_supply")).try_cast("int").alias("days_supply"),
        ORIGIN,
    )
