"""Counting the way from visits to index stays, and admissions by month."""

from datetime import date, timedelta

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts.contract import Contract
from contracts.findings import FlowStep, Month
from etl.cohort.rules import Rules
from etl.cohort.stays import Stays
from etl.frames import fetch, stacked
from etl.settings import Covers


def flow(stays: Stays, contract: Contract) -> list[FlowStep]:
    return counted_steps(stays.all, _steps(stays.rules, contract))


def counted_steps(rows: DataFrame, steps: dict[str, tuple[str, Column]]) -> list[FlowStep]:
    """Each step has its description, and a number or flag that says what a row adds to it."""
    amounts = {name: amount.cast("bigint") for name, (_, amount) in steps.items()}
    counted = stacked(
        rows.where(amount > 0).select(
            F.lit(name).alias("step"), amount.alias("amount"), "person_id"
        )
        for name, amount in amounts.items()
    )
    totals = counted.groupBy("step").agg(
        F.sum("amount").alias("count"), F.count_distinct("person_id").alias("patients")
    )
    found = {row["step"]: (row["count"], row["patients"]) for row in fetch(totals)}
    return [FlowStep(name, about, *found.get(name, (0, 0))) for name, (about, _) in steps.items()]


def monthly_admissions(stays: Stays, covers: Covers) -> list[Month]:
    """The admissions of every whole month inside `covers`."""
    month = F.year("admitted") * 12 + F.month("admitted") - 1
    counts = fetch(stays.all.groupBy(month.alias("month")).agg(F.count("*").alias("admissions")))
    found = {row["month"]: row["admissions"] for row in counts}
    whole = range(_month(covers.first) + (covers.first.day > 1), _month(_day_after(covers.last)))
    return [Month(f"{n // 12:04}-{n % 12 + 1:02}", found.get(n, 0)) for n in whole]


def _month(day: date) -> int:
    return day.year * 12 + day.month - 1


def _day_after(day: date) -> date:
    return min(day, date.max - timedelta(1)) + timedelta(1)


def _steps(rules: Rules, contract: Contract) -> dict[str, tuple[str, Column]]:
    cohort, index = contract.cohort, F.col("excluded").isNull()
    return {
        "visits": (
            f"Visits ({', '.join(cohort.classes)}) at age {cohort.min_age} or over",
            F.col("visits"),
        ),
        "continuations": ("Continue an earlier visit", F.col("visits") - 1),
        **{
            name: (step.about, F.col("excluded") == name) for name, step in rules.exclusions.items()
        },
        "index_stays": ("Index stays", index),
        **{name: (step.about, index & step.holds) for name, step in rules.outcomes.items()},
    }
