"""Diagnoses, procedures, results, medications and notes as one frame, each with its person."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from etl.frames import (
    distinct,
    first_reason,
    hashed,
    in_buckets,
    looked_up,
    null,
    save,
    save_parts,
    sharing,
    stacked,
)
from etl.landing.tables import ORIGIN
from etl.origins import table_number
from etl.people import with_person
from etl.records import EVENT_KINDS
from etl.site import Site
from etl.term_text import as_term

RENAMED = {"date": "time", "start": "time", "text": "value"}
OF_THE_EVENT = ("record_id", "status", "type", "value", "comment", "dose", "days_supply")
LINKS = ("patient_id", "visit_id", "time", "end", "reason")
FATE = ("kind", ORIGIN, "reason", "patient")


@dataclass(frozen=True)
class Events:
    kept: DataFrame
    rejected: DataFrame  # FATE


def settle_events(
    records: dict[str, DataFrame],
    people: DataFrame,
    visits: DataFrame,
    buckets: int,
    site: Site,
    scratch: Path,
) -> Events:
    """Decide which events are written. Mapping their codes and units cannot change that.

    The `visits` are looked up in this many `buckets`, one after another.
    """
    own, others = _by_relevance(records, site)
    events = _timed(own, site)
    key = F.col("visit_id")
    spread = F.coalesce(key, F.col(ORIGIN).cast("string"))
    pairs = zip(
        in_buckets(events, spread, buckets, scratch / "event-buckets"),
        in_buckets(visits, key, buckets, scratch / "visit-buckets"),
        strict=True,
    )
    linked = [_identified(_linked(some, people, index, site)) for some, index in pairs]
    events = save_parts(linked, scratch / "events")
    events = events.withColumn("reason", F.coalesce("reason", *_refusals(events, site)))
    kept, duplicates = _without_duplicates(events.where(F.col("reason").isNull()), scratch)
    rejected = events.where(F.col("reason").isNotNull()).select(*FATE)
    return Events(kept, stacked([rejected, *duplicates, *others]))


def _refusals(events: DataFrame, site: Site) -> list[Column]:
    """The reasons that a status or type calls for. Few do, so this spares every pass a join."""
    statuses, types = defaultdict(set), set()
    for each in distinct(events.where(F.col("reason").isNull()), ("status", "type")):
        judged = site.categories.judge(each | {"reason": None}, ["type"])
        if judged["reason"]:
            statuses[judged["reason"]].add(each["status"])
        elif each["type"] and not judged["type"]:
            types.add(each["type"])
    by_status = (F.when(F.col("status").isin(*own), why) for why, own in statuses.items())
    return [*by_status, F.when(F.col("type").isin(*types), "unknown_status") if types else null()]


def _by_relevance(
    records: dict[str, DataFrame], site: Site
) -> tuple[dict[str, DataFrame], list[DataFrame]]:
    """Where one table holds several kinds, most rows of each query only need to be counted."""
    driven = (set(t.drives) & set(EVENT_KINDS) for t in site.source.description.tables.values())
    mixed = sorted({kind for kinds in driven if len(kinds) > 1 for kind in kinds})
    is_other = F.col("reason").eqNullSafe("other_kind")
    # Below every pseudonym, so that it stands only for a row that no query wants.
    patient = (-1 - hashed(table_number(F.col(ORIGIN)), "patient_id")).alias("patient")
    others = [
        records[kind].where(is_other).select(F.lit(kind).alias("kind"), ORIGIN, "reason", patient)
        for kind in mixed
    ]
    return records | {kind: records[kind].where(~is_other) for kind in mixed}, others


def _timed(records: dict[str, DataFrame], site: Site) -> DataFrame:
    """All kinds in one frame. Reading a time costs a join, and most kinds have no end."""

    def of_kinds(with_end: bool) -> DataFrame:
        kinds = (kind for kind in EVENT_KINDS if ("end" in records[kind].columns) == with_end)
        return stacked(_as_events(records[kind], kind) for kind in kinds)

    no_end = {"end": null("timestamp_ntz"), "end_unreadable": F.lit(False)}
    events = [site.clock.read(of_kinds(True), "end"), of_kinds(False).withColumns(no_end)]
    return site.clock.read(stacked(events), "time")


def _as_events(records: DataFrame, kind: str) -> DataFrame:
    given = {RENAMED.get(name, name): F.col(name) for name in records.columns}
    columns = (given.get(name, null()).alias(name) for name in (*LINKS, *OF_THE_EVENT))
    has_code = F.coalesce(given.get("code", null()), given.get("other_codes", null())).isNotNull()
    return records.select(
        *(F.lit(kind).alias("kind"), *columns, has_code.alias("has_code"), F.col(ORIGIN)),
        as_term(given).alias("term"),
    )


def _linked(events: DataFrame, people: DataFrame, visits: DataFrame, site: Site) -> DataFrame:
    visited = looked_up(events, visits, "visit_id")
    owned = visited.withColumn("patient_id", F.coalesce("patient_id", "visit_patient"))
    linked = with_person(owned, people)
    time, is_note = F.coalesce("time", "visit_start"), F.col("kind") == "notes"
    why = first_reason(
        notes_off=is_note & F.lit(not site.settings.notes),
        no_text=is_note & F.col("value").isNull(),
        no_code=~is_note & ~F.col("has_code"),
        visit_of_another_patient=F.col("visit_person") != F.col("person_id"),
        unreadable_time=F.col("time_unreadable") | F.col("end_unreadable"),
        no_time=time.isNull(),
    )
    return linked.select(
        *("kind", ORIGIN, "patient", "person_id", "salt", "part_of", "end", "term", *OF_THE_EVENT),
        F.col("visit").alias("visit_id"),
        time.alias("time"),
        why.alias("reason"),
    )


def _identified(events: DataFrame) -> DataFrame:
    """An event's `identity` is its content, so it stays the same whatever else the extract holds.

    With `twin` it makes 128 bits, so that two events are never taken for one by chance.
    """
    parts = [F.col(name) for name in ("visit_id", *OF_THE_EVENT, "time", "end")]
    # A hash skips nulls, so the bits of `filled` keep each part in its place.
    filled = sum(part.isNotNull().cast("int") * (1 << bit) for bit, part in enumerate(parts))
    content = [F.col("kind"), F.col("term"), F.lit(filled), *parts]
    hashes = {"identity": F.xxhash64("salt", *content), "twin": F.xxhash64(*content, "salt")}
    return events.withColumns(hashes).drop("salt", "record_id")


def _without_duplicates(events: DataFrame, scratch: Path) -> tuple[DataFrame, list[DataFrame]]:
    alone, copies = sharing(events, "identity", scratch / "shared")
    if copies is None:
        return alone, []
    place = F.row_number().over(Window.partitionBy("identity", "twin").orderBy(ORIGIN))
    copies = save(copies.withColumn("reason", F.when(place > 1, "duplicate")), scratch / "copies")
    first, later = copies.where(F.col("reason").isNull()), copies.where(F.col("reason").isNotNull())
    return alone.unionByName(first), [later.select(*FATE)]
