"""Observation periods, by OHDSI's convention for electronic health records."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from etl.omop.detail import Detail
from etl.settings import Covers

LONGEST_GAP_DAYS = 547
DAYS_AFTER = 60


def observation_periods(detail: Detail, covers: Covers) -> DataFrame:
    """Each person's periods, numbered from 1. One with no care at all gets a single day."""
    in_order = Window.partitionBy("person_id").orderBy("first", "last")
    seen_until = F.max("last").over(in_order.rowsBetween(Window.unboundedPreceding, -1))
    opens = F.coalesce(F.datediff("first", seen_until) > LONGEST_GAP_DAYS, F.lit(True))
    marked = _spans(detail).withColumn("opens", opens.cast("int"))
    numbered = marked.withColumn("number", F.sum("opens").over(in_order))
    periods = numbered.groupBy("person_id", "number").agg(
        F.min("first").alias("first"), F.max("last").alias("last")
    )
    everyone = detail.persons.join(periods, "person_id", "left")
    first = F.coalesce("first", F.greatest("birth_date", F.lit(covers.first)))
    after_care = F.coalesce(F.date_add("last", DAYS_AFTER), first)
    after_death = F.date_add(F.col("death").cast("date"), DAYS_AFTER)
    last = F.greatest(first, F.least(after_care, after_death, F.lit(covers.last)))
    return everyone.select("person_id", "number", first.alias("first"), last.alias("last"))


def _spans(detail: Detail) -> DataFrame:
    """No gap inside one calendar year is long enough to matter, so each year is a single span."""
    events = detail.events.select("person_id", "time", F.col("time").alias("end"))
    visits = detail.visits.select("person_id", "start", F.coalesce("end", "start"))
    years = events.union(visits).groupBy("person_id", F.year("time").alias("year"))
    first, last = F.min("time").cast("date"), F.max("end").cast("date")
    return years.agg(first.alias("first"), last.alias("last")).drop("year")
