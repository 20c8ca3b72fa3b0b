"""Diagnoses, procedures, results, medications and notes as one frame, each with its person."""

from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from etl.frames import Values, decide, first_reason, looked_up, null, save, sharing, stacked
from etl.landing.tables import ORIGIN
from etl.people import with_person
from etl.records import EVENT_KINDS, KINDS
from etl.site import Site
from etl.times import seconds

RENAMED = {"date": "time", "start": "time", "text": "value"}
COLUMNS = tuple(
    dict.fromkeys(
        RENAMED.get(name, name)
        for kind in EVENT_KINDS
        for name in (*KINDS[kind].columns, *KINDS[kind].optional, "reason")
    )
)
CONTENT = tuple(n for n in COLUMNS if n not in ("patient_id", "visit_id", "time", "end", "reason"))
FATE = ("kind", ORIGIN, "reason", "patient")


@dataclass(frozen=True)
class Events:
    kept: DataFrame
    rejected: DataFrame  # FATE


def settle_events(
    records: dict[str, DataFrame], people: DataFrame, visits: DataFrame, site: Site, scratch: Path
) -> Events:
    """Decide which events are written. Mapping their codes and units cannot change that."""
    events = stacked(_as_events(records[kind], kind) for kind in EVENT_KINDS)
    events = _identified(_linked(events, people, visits, site))
    events = save(events, scratch / "events")

    def judge(values: Values) -> Values:
        judged = site.categories.judge(values, ["type"])
        if values["type"] and not judged["type"]:
            judged["reason"] = judged["reason"] or "unknown_status"
        return judged

    types = {"reason": "string", "type": "string"}
    events = decide(events, ("status", *types), judge, types)
    kept, duplicates = _without_duplicates(events.where(F.col("reason").isNull()), scratch)
    rejected = events.where(F.col("reason").isNotNull()).select(*FATE)
    return Events(kept, stacked([rejected, *duplicates]))


def _as_events(records: DataFrame, kind: str) -> DataFrame:
    given = {RENAMED.get(name, name): F.col(name) for name in records.columns}
    columns = (given.get(name, null()).alias(name) for name in COLUMNS)
    return records.select(F.lit(kind).alias("kind"), *columns, ORIGIN)


def _linked(events: DataFrame, people: DataFrame, visits: DataFrame, site: Site) -> DataFrame:
    visited = looked_up(events, visits, "visit_id")
    owned = visited.withColumn("patient_id", F.coalesce("patient_id", "visit_patient"))
    timed = site.clock.read(site.clock.read(with_person(owned, people), "time"), "end")
    time, is_note = F.coalesce("time", "visit_start"), F.col("kind") == "notes"
    why = first_reason(
        notes_off=is_note & F.lit(not site.settings.notes),
        no_text=is_note & F.col("value").isNull(),
        no_code=~is_note & F.col("code").isNull() & F.col("other_codes").isNull(),
        visit_of_another_patient=F.col("visit_person") != F.col("person_id"),
        unreadable_time=F.col("time_unreadable") | F.col("end_unreadable"),
        no_time=time.isNull(),
    )
    return timed.select(
        *("kind", ORIGIN, "patient", "person_id", "salt", "part_of", "end", *CONTENT),
        F.col("visit").alias("visit_id"),
        time.alias("time"),
        why.alias("reason"),
    )


def _identified(events: DataFrame) -> DataFrame:
    """An event's `identity` is its content, so it stays the same whatever else the extract holds.

    With `twin` it makes 128 bits, so that two events are never taken for one by chance.
    """
    times = (seconds(F.col(name)).cast("string") for name in ("time", "end"))
    parts = (F.col("kind"), F.col("visit_id").cast("string"), *times, *map(F.col, CONTENT))
    # Naming the columns that are filled keeps ids stable when the record schema gains one.
    names = ("kind", "visit_id", "time", "end", *CONTENT)
    named = (F.concat(F.lit(f"{name}="), part) for name, part in zip(names, parts, strict=True))
    described = events.withColumn("_content", F.concat_ws("\x1f", *named))
    hashes = {"identity": F.xxhash64("salt", "_content"), "twin": F.xxhash64("_content", "salt")}
    return described.withColumns(hashes).drop("_content", "salt", "record_id")


def _without_duplicates(events: DataFrame, scratch: Path) -> tuple[DataFrame, list[DataFrame]]:
    alone, copies = sharing(events, "identity", scratch / "shared")
    if copies is None:
        return alone, []
    place = F.row_number().over(Window.partitionBy("identity", "twin").orderBy(ORIGIN))
    copies = save(copies.withColumn("reason", F.when(place > 1, "duplicate")), scratch / "copies")
    first, later = copies.where(F.col("reason").isNull()), copies.where(F.col("reason").isNotNull())
    return alone.unionByName(first), [later.select(*FATE)]
