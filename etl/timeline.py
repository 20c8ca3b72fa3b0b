"""Counting what the contract's timeline checks judge."""

from collections import Counter, defaultdict

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from contracts.checks.timeline import DAYS_FROM_STAY
from contracts.features import LastResult
from contracts.findings import StayTallies, Stream, Tally
from etl.cohort.stays import Stays, day
from etl.frames import fetch
from etl.omop.detail import Detail
from etl.site import Site


def streams(events: DataFrame, stays: Stays, site: Site) -> list[Stream]:
    """Each kind of record but results, and the results of each feature's analyte."""
    analytes = {f.analyte for f in site.contract.features.values() if isinstance(f, LastResult)}
    is_wanted = F.col("analyte").isin(*analytes) & F.col("value").isNotNull()
    name = F.when(F.col("kind") != "results", F.col("kind")).when(is_wanted, F.col("analyte"))
    spans = stays.visits.select("visit_id", "stay_id").join(
        stays.all.select("stay_id", "admitted", "discharged"), "stay_id", "inner"
    )
    named = events.select(name.alias("name"), "visit_id", "time").where("name IS NOT NULL")
    early = day("time") < F.date_sub(day("admitted"), DAYS_FROM_STAY)
    late = day("time") > F.date_add(day("discharged"), DAYS_FROM_STAY)
    month = (F.year("time") * 100 + F.month("time")).alias("month")
    counted = named.join(spans, "visit_id", "left").groupBy("name", month)
    by_month: dict[str, dict[str, int]] = defaultdict(dict)
    linked, outside = Counter[str](), Counter[str]()
    counts = F.count("*"), F.count("stay_id"), F.count_if(early | late)
    for name_, number, rows, in_stays, straying in counted.agg(*counts).collect():
        by_month[name_][f"{number // 100:04}-{number % 100:02}"] = rows
        linked[name_] += in_stays
        outside[name_] += straying
    return [
        Stream(each, dict(sorted(by_month[each].items())), linked[each], outside[each])
        for each in sorted(by_month)
    ]


def stay_tallies(detail: Detail, stays: Stays) -> StayTallies:
    """A stay is a copy if another patient with the same birth date has one at the same times."""
    born = stays.all.join(detail.persons.select("person_id", "birth_date"), "person_id", "inner")
    alike = Window.partitionBy("birth_date", "sex", "admitted", "discharged")
    # Times without a clock, and births without a day, agree by chance.
    timed = F.col("admitted") != F.date_trunc("hour", "admitted").cast("timestamp_ntz")
    diagnoses = detail.events.where(F.col("kind") == "diagnoses").select(
        "person_id", "visit_id", "time"
    )
    marked = born.join(_coded(diagnoses, stays), "stay_id", "left").select(
        "person_id",
        F.lit(True).alias("all"),
        F.col("excluded").isNull().alias("index"),
        (day("death") < day("admitted")).alias("after_death"),
        (timed & (F.count("*").over(alike) > 1)).alias("copies"),
        (F.col("excluded").isNull() & F.col("coded").isNull()).alias("uncoded"),
    )
    names = marked.columns[1:]
    each = marked.groupBy("person_id").agg(*(F.count_if(name).alias(name) for name in names))
    (row,) = fetch(each.agg(*(column for name in names for column in _tally(name))))
    return StayTallies(**{n: Tally(row[n] or 0, row[f"{n}_patients"] or 0) for n in names})


def _tally(name: str) -> tuple[Column, Column]:
    return F.sum(name).alias(name), F.count_if(F.col(name) > 0).alias(f"{name}_patients")


def _coded(diagnoses: DataFrame, stays: Stays) -> DataFrame:
    """The stays with a diagnosis of their own visits, or else one that is dated inside them."""
    linked = stays.visits.join(diagnoses, "visit_id", "left_semi").select("stay_id")
    unlinked = diagnoses.where(F.col("visit_id").isNull()).join(stays.all, "person_id", "inner")
    during = unlinked.where(day("time").between(day("admitted"), day("discharged")))
    return (
        linked.union(during.select("stay_id")).groupBy("stay_id").agg(F.count("*").alias("coded"))
    )
