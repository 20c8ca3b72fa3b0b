"""Stays: which visits make one, and whether it is an index stay."""

from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from contracts.contract import Contract
from etl.cohort.rules import AWAITING, Rules, day, rules_of
from etl.frames import matched, save
from etl.in_order import InOrder
from etl.omop.detail import Detail
from etl.settings import Covers


@dataclass(frozen=True)
class Stays:
    visits: DataFrame  # visit_id, person_id, stay_id, start
    all: DataFrame  # `excluded` says why one is no index stay, and `moment` when it is predicted.
    rules: Rules

    @property
    def scored(self) -> DataFrame:
        """The index stays, and those that would be if they were not too recent for a label."""
        return self.all.where(F.col("excluded").isNull() | (F.col("excluded") == AWAITING))


def find_stays(detail: Detail, contract: Contract, covers: Covers, scratch: Path) -> Stays:
    persons = detail.persons.select("person_id", "birth_date", "sex", "residence", "death")
    visits = detail.visits.where(F.col("class").isin(*contract.cohort.classes)).select(
        "visit_id", "person_id", "start", "end", "disposition", "planned"
    )
    aged = matched(visits, persons, "person_id").withColumn("age", _years("birth_date", "start"))
    visits = save(
        _chained(aged.where(F.col("age") >= contract.cohort.min_age)), scratch / "stay-visits"
    )
    rules = rules_of(contract, covers)
    excluded = F.coalesce(*(F.when(step.holds, name) for name, step in rules.exclusions.items()))
    stays = _one_row_each(visits).withColumns({"moment": rules.moment, "positive": rules.positive})
    stays = save(stays.withColumn("excluded", excluded), scratch / "stays")
    return Stays(visits.select("visit_id", "person_id", "stay_id", "start"), stays, rules)


def _years(birth: str, time: str) -> Column:
    def anniversary(name: str) -> Column:
        return F.month(name) * 100 + F.dayofmonth(name)

    return F.year(time) - F.year(birth) - (anniversary(time) < anniversary(birth)).cast("int")


def _chained(visits: DataFrame) -> DataFrame:
    """A visit that overlaps an earlier one, or starts on the day it ended, continues its stay.

    An open visit reaches no further than its start. Otherwise one forgotten discharge would
    swallow all of a patient's later stays.
    """
    in_order = InOrder("person_id", "start", "end", "disposition", "visit_id")
    reached = in_order.greatest_before(F.unix_date(F.coalesce("end", "start").cast("date")))
    opens = F.coalesce(F.unix_date(day("start")) > reached, F.lit(True))
    chained = visits.withColumn("opens", opens).withColumn("stay_id", in_order.chain("opens"))
    first_visit = F.max(F.when(F.col("opens"), F.col("visit_id")))
    return chained.withColumn("stay_id", first_visit.over(Window.partitionBy("stay_id")))


def _one_row_each(visits: DataFrame) -> DataFrame:
    """A stay starts as its first visit does, and ends as its last one does."""
    latest_first = InOrder(
        "stay_id",
        F.col("end").desc_nulls_first(),
        F.col("start").desc(),
        F.col("disposition").asc_nulls_last(),
    )
    ends = visits.withColumn("closes", latest_first.is_first)

    def of(flag: str, name: str) -> Column:
        return F.max(F.when(F.col(flag), F.col(name)))

    return ends.groupBy("stay_id", "person_id", "sex", "residence", "death").agg(
        F.min("start").alias("admitted"),
        F.min("age").alias("age"),
        of("opens", "planned").alias("planned"),
        of("closes", "end").alias("discharged"),
        of("closes", "disposition").alias("disposition"),
        F.count("*").alias("visits"),
    )
