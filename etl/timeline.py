"""Counting what the contract's timeline checks judge."""

from collections import Counter, defaultdict
from dataclasses import fields

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from contracts.checks.timeline import BRIEF_HOURS, IN_EVERY_STAY, OPEN_DAYS, STRAYS
from contracts.features import LastResult
from contracts.findings import StayTallies, Stream, Tally
from etl.cohort.rules import day
from etl.cohort.stays import Stays
from etl.frames import fetch, looked_up, matched, save
from etl.omop.detail import Detail
from etl.settings import Covers
from etl.site import Site
from etl.times import seconds


def timeline(detail: Detail, stays: Stays, site: Site) -> tuple[list[Stream], StayTallies]:
    """Keep each visit's stay and what is odd about it, where `omopfed explain` finds them too."""
    marked = _marked(detail, stays, site.settings.covers)
    visits = stays.visits.select("visit_id", "stay_id").join(marked, "stay_id", "inner")
    visits = save(visits, detail.folder / "stays")
    return _streams(detail.events, visits, site), _tallies(visits)


def _streams(events: DataFrame, visits: DataFrame, site: Site) -> list[Stream]:
    """Each kind of record but results, and the results of each feature's analyte."""
    analytes = {f.analyte for f in site.contract.features.values() if isinstance(f, LastResult)}
    is_wanted = F.col("analyte").isin(*analytes) & F.col("value").isNotNull()
    name = F.when(F.col("kind") != "results", F.col("kind")).when(is_wanted, F.col("analyte"))
    spans = visits.select("visit_id", "stay_id", "admitted", "discharged")
    named = events.select(name.alias("name"), "visit_id", "time").where("name IS NOT NULL")
    daily = looked_up(named, spans, "visit_id").groupBy("name", day("time").alias("day"))
    counts = {
        "rows": F.count("*"),
        "linked": F.count("stay_id"),
        "strays": F.count_if(F.expr(STRAYS)),
    }
    month = (F.year("day") * 100 + F.month("day")).alias("month")  # Too slow to ask of each row.
    monthly = daily.agg(*(each.alias(n) for n, each in counts.items())).groupBy("name", month)
    by_month: dict[str, dict[str, int]] = defaultdict(dict)
    linked, outside = Counter[str](), Counter[str]()
    for name_, number, rows, in_stays, straying in monthly.agg(*map(F.sum, counts)).collect():
        by_month[name_][f"{number // 100:04}-{number % 100:02}"] = rows
        linked[name_] += in_stays
        outside[name_] += straying
    return [
        Stream(each, dict(sorted(by_month[each].items())), linked[each], outside[each])
        for each in sorted(by_month)
    ]


def _marked(detail: Detail, stays: Stays, covers: Covers) -> DataFrame:
    """A stay is a copy if another patient with the same birth date has one at the same times."""
    born = stays.all.join(detail.persons.select("person_id", "birth_date"), "person_id", "inner")
    alike = Window.partitionBy("birth_date", "sex", "admitted", "discharged")
    second = seconds(F.col("admitted"))
    # Round times agree by chance, and midnight often stands for no time at all.
    is_exact, has_clock = second % 3600 != 0, second % 86400 != 0
    hours = (seconds(F.col("discharged")) - second) / 3600
    overdue = F.date_add(day("admitted"), OPEN_DAYS) < covers.last
    index = F.col("excluded").isNull()
    return born.join(_recorded(detail.events, stays), "stay_id", "left").select(
        *("stay_id", "person_id", "admitted", "discharged"),
        F.lit(True).alias("all"),
        index.alias("index"),
        (day("death") < day("admitted")).alias("after_death"),
        (is_exact & (F.count("*").over(alike) > 1)).alias("copies"),
        (F.col("discharged").isNull() & overdue).alias("left_open"),
        (has_clock & (hours < BRIEF_HOURS)).alias("brief"),
        *((index & ~F.col(kind).eqNullSafe(True)).alias(f"no_{kind}") for kind in IN_EVERY_STAY),
    )


def _tallies(visits: DataFrame) -> StayTallies:
    names = [field.name for field in fields(StayTallies)]
    marked = visits.where(F.col("visit_id") == F.col("stay_id"))
    each = marked.groupBy("person_id").agg(*(F.count_if(name).alias(name) for name in names))
    (row,) = fetch(each.agg(*(column for name in names for column in _tally(name))))
    return StayTallies(**{n: Tally(row[n] or 0, row[f"{n}_patients"] or 0) for n in names})


def _tally(name: str) -> tuple[Column, Column]:
    return F.sum(name).alias(name), F.count_if(F.col(name) > 0).alias(f"{name}_patients")


def _recorded(events: DataFrame, stays: Stays) -> DataFrame:
    """Whether each stay has each kind of record: of its own visits, or else dated inside it."""
    wanted = events.where(F.col("kind").isin(*IN_EVERY_STAY))
    linked = matched(wanted, stays.visits.select("visit_id", "stay_id"), "visit_id")
    unlinked = matched(wanted.where(F.col("visit_id").isNull()), stays.all, "person_id")
    during = unlinked.where(day("time").between(day("admitted"), day("discharged")))
    both = linked.select("stay_id", "kind").union(during.select("stay_id", "kind"))
    has = (F.bool_or(F.col("kind") == kind).alias(kind) for kind in IN_EVERY_STAY)
    return both.groupBy("stay_id").agg(*has)
