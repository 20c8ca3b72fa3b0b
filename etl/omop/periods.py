"""Observation periods, by OHDSI's convention for electronic health records."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.in_order import InOrder
from etl.omop.detail import Detail
from etl.settings import Covers

LONGEST_GAP_DAYS = 547
DAYS_AFTER = 60


def observation_periods(detail: Detail, covers: Covers) -> DataFrame:
    """Each person's periods. One with no care at all gets a single day."""
    in_order = InOrder("person_id", "first", "last")
    gap = F.unix_date("first") - in_order.greatest_before(F.unix_date("last"))
    marked = _spans(detail).withColumn("opens", F.coalesce(gap > LONGEST_GAP_DAYS, F.lit(True)))
    numbered = marked.withColumn("number", in_order.chain("opens"))
    periods = numbered.groupBy("person_id", "number").agg(
        F.min("first").alias("first"), F.max("last").alias("last")
    )
    everyone = detail.persons.join(periods, "person_id", "left")
    first = F.coalesce("first", F.greatest("birth_date", F.lit(covers.first)))
    after_care = F.coalesce(F.date_add("last", DAYS_AFTER), first)
    after_death = F.date_add(F.col("death").cast("date"), DAYS_AFTER)
    last = F.greatest(first, F.least(after_care, after_death, F.lit(covers.last)))
    return everyone.select("person_id", first.alias("first"), last.alias("last"))


def _spans(detail: Detail) -> DataFrame:
    """No gap inside 365 days is long enough to matter, so each such block is a single span."""
    events = detail.events.select("person_id", "time", F.col("time").alias("end"))
    visits = detail.visits.select("person_id", "start", F.coalesce("end", "start"))
    year = F.floor(F.unix_date(F.col("time").cast("date")) / 365).alias("year")
    years = events.union(visits).groupBy("person_id", year)
    first, last = F.min("time").cast("date"), F.max("end").cast("date")
    return years.agg(first.alias("first"), last.alias("last")).drop("year")
