"""Which written persons, visits and events each row of the output rests on.

Each relation here is a frame of links, and is read in both directions.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts.checks.timeline import KIND_OF
from contracts.features import Feature
from etl.explain.output import Output, keys_of
from etl.frames import fetch, stacked
from etl.landing.tables import ORIGIN
from etl.omop.codes import TABLE_OF_DOMAIN
from etl.omop.eras import condition_spans, drug_spans
from etl.omop.mapping import event_id
from etl.omop.visit_parts import occurrence_id

DETAIL = ("persons", "visits", "events")
EVENT_TABLES = (*TABLE_OF_DOMAIN.values(), "observation", "note")
ID = "id"


@dataclass(frozen=True)
class Link:
    """How rows of `table` follow from those of one of DETAIL."""

    table: str
    detail: str
    # From the table's rows and the detail's, pairs with the former's ID and the latter's columns.
    pairs: Callable[[DataFrame, DataFrame], DataFrame]


def links(output: Output, feature: Feature | None = None) -> Iterator[Link]:
    """With a feature, a stay is linked only to the events that could bear on it."""
    if not output.has("omop"):
        yield _by_key("cohort", "visits", F.col("visit_id"))
        return
    for detail in DETAIL:
        yield _by_key(f"detail/{detail}", detail, F.col(keys_of(f"detail/{detail}")[0]))
    for table in EVENT_TABLES:
        own = F.when(F.col("omop_table") == table, F.col("event_id"))
        yield _by_key(f"omop/{table}", "events", own)
    yield from _of_persons_and_visits()
    for domain in ("condition", "drug"):
        yield Link(f"omop/{domain}_era", "events", partial(_in_era, output, domain))
    yield from _of_periods()
    yield from _of_stays(feature)


def _by_key(table: str, detail: str, key: Column) -> Link:
    def pairs(rows: DataFrame, records: DataFrame) -> DataFrame:
        ids = rows.select(F.col(keys_of(table)[0]).alias(ID))
        return records.withColumn(ID, key).join(ids, ID, "left_semi")

    return Link(table, detail, pairs)


def _of_persons_and_visits() -> Iterator[Link]:
    person, visit = F.col("person_id"), F.col("visit_id")
    yield _by_key("omop/person", "persons", person)
    yield _by_key("omop/location", "persons", F.col("location_id"))
    yield _by_key("omop/death", "persons", person)
    yield _by_key("omop/death", "visits", F.when(F.col("disposition") == "death", person))
    yield _by_key("omop/visit_occurrence", "visits", occurrence_id())
    yield _by_key("omop/visit_detail", "visits", visit)
    yield _by_key("omop/provider", "visits", F.col("provider_id"))
    yield _by_key("omop/care_site", "visits", F.col("care_site_id"))


def _by_person(table: str, detail: str, bounds: tuple[str, str], within: Column) -> Link:
    """The same person's records for which `within` holds, given the row's `_from` and `_to`."""

    def pairs(rows: DataFrame, records: DataFrame) -> DataFrame:
        first, last = (F.col(name).cast("date") for name in bounds)
        spans = rows.select(
            F.col(keys_of(table)[0]).alias(ID), "person_id", first.alias("_from"), last.alias("_to")
        )
        return records.join(spans, "person_id", "inner").where(within)

    return Link(table, detail, pairs)


def _between(time: str) -> Column:
    return F.col(time).cast("date").between(F.col("_from"), F.col("_to"))


def _of_periods() -> Iterator[Link]:
    bounds = ("observation_period_start_date", "observation_period_end_date")
    within = {"persons": F.lit(True), "visits": _between("start"), "events": _between("time")}
    for detail, condition in within.items():
        yield _by_person("omop/observation_period", detail, bounds, condition)


def _of_stays(feature: Feature | None) -> Iterator[Link]:
    """A contract may look at any visit and any earlier event, and at diagnoses coded later."""
    bounds = ("admitted", "discharged")
    yield _by_person("cohort", "persons", bounds, F.lit(True))
    yield _by_person("cohort", "visits", bounds, F.lit(True))
    known = (F.col("time").cast("date") <= F.col("_to")) | (F.col("kind") == "diagnoses")
    yield _by_person("cohort", "events", bounds, known & _bears_on(feature))


def _bears_on(feature: Feature | None) -> Column:
    if feature is None:
        return F.col("kind") != "notes"
    if analyte := getattr(feature, "analyte", None):
        return F.col("analyte") == str(analyte)
    return F.col("kind") == KIND_OF.get(type(feature), "")


def _in_era(output: Output, domain: str, rows: DataFrame, events: DataFrame) -> DataFrame:
    if domain == "condition":
        spans = condition_spans(output.read("omop/condition_occurrence"))
    else:
        exposures = output.read("omop/drug_exposure")
        drugs = [row["concept_id"] for row in fetch(output.read("detail/concepts"))]
        spans = drug_spans(exposures, drugs, output.site.vocabulary)
    eras = rows.select(
        F.col(f"{domain}_era_id").alias(ID),
        "person_id",
        F.col(f"{domain}_concept_id").alias("concept_id"),
        F.col(f"{domain}_era_start_date").alias("_from"),
        F.col(f"{domain}_era_end_date").alias("_to"),
    )
    members = spans.join(eras, ["person_id", "concept_id"], "inner").where(_between("first"))
    return events.join(members.select(ID, "event_id"), "event_id", "inner")


def with_merged(output: Output, detail: str) -> DataFrame:
    """Each record once for its own row, and with a `merged` reason for each that went into it."""
    own = output.read(f"detail/{detail}").withColumn("merged", F.lit(None).cast("string"))
    if not output.has("detail/merged"):
        return own
    merged = output.read("detail/merged").withColumnRenamed("reason", "merged")
    (key,) = keys_of(f"detail/{detail}")
    into = merged.where(F.col("into") == detail)
    if detail == "events":
        parts = own.select("part").distinct()
        into = into.withColumnRenamed(ID, "identity").crossJoin(parts).withColumn(ID, event_id())
    others = into.select(F.col(ID).alias(key), ORIGIN, "merged")
    records = stacked([own, own.drop(ORIGIN, "merged").join(others, key, "inner")])
    repeats = merged.where(F.col("into") == "rows").select(
        F.col(ID).alias("_first"), ORIGIN, "merged"
    )
    repeated = records.withColumnRenamed(ORIGIN, "_first").drop("merged")
    return stacked([records, repeated.join(repeats, "_first", "inner").drop("_first")])
