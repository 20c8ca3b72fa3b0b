"""What each kind of label makes of a stay: when it is predicted, its outcome, and exclusions."""

from dataclasses import dataclass

from pyspark.sql import Column
from pyspark.sql import functions as F

from contracts.contract import Cohort, Contract
from contracts.labels import LongStay, Readmission
from etl.in_order import InOrder
from etl.settings import Covers

AWAITING = "too_late"  # The exclusion of stays that lack nothing but a label.


@dataclass(frozen=True)
class Step:
    """A line of the cohort's flow."""

    about: str
    holds: Column


@dataclass(frozen=True)
class Rules:
    at_discharge: bool  # Otherwise the prediction is made while the stay goes on.
    moment: Column
    positive: Column
    exclusions: dict[str, Step]  # A stay is counted under the first that holds.
    outcomes: dict[str, Step]  # Counted among the index stays.


def day(name: str) -> Column:
    return F.col(name).cast("date")


def rules_of(contract: Contract, covers: Covers) -> Rules:
    match contract.label:
        case Readmission() as label:
            return _readmission(label, contract.cohort, covers)
        case LongStay() as label:
            return _long_stay(label, contract.cohort, covers)
    raise TypeError("A table has no stays to find.")


def _readmission(label: Readmission, cohort: Cohort, covers: Covers) -> Rules:
    days, readmitted = label.within_days, F.col("positive")
    counts = F.lit(label.count_planned) | ~F.col("planned").eqNullSafe("yes")
    latest_first = InOrder("person_id", F.col("admitted").desc())
    next_admission = -latest_first.greatest_before(F.when(counts, -F.unix_date(day("admitted"))))

    def soon(day_number: Column) -> Column:
        return F.coalesce(day_number - F.unix_date(day("discharged")) <= days, F.lit(False))

    too_late = F.date_add(day("discharged"), days) > covers.last
    return Rules(
        at_discharge=True,
        moment=F.col("discharged"),
        positive=soon(next_admission),
        exclusions={
            "open": _open(),
            **_of_cohort(cohort, covers),
            AWAITING: Step(f"Less than {days} days covered after discharge", too_late),
        },
        outcomes={
            "positive": Step(f"Readmitted here within {days} days", readmitted),
            "died": Step(
                f"Died within {days} days, not readmitted",
                ~readmitted & soon(F.unix_date(day("death"))),
            ),
        },
    )


def _long_stay(label: LongStay, cohort: Cohort, covers: Covers) -> Rules:
    """Near the end of `covers` only short stays have ended, so none there gets a label."""
    days, hours, long = label.over_days, label.predicted_after_hours, F.col("positive")
    left = F.col("discharged") <= F.col("moment")
    too_late = F.date_add(day("admitted"), days + 1) > covers.last
    return Rules(
        at_discharge=False,
        moment=F.col("admitted") + F.expr(f"INTERVAL {hours} HOURS"),
        positive=F.datediff(day("discharged"), day("admitted")) > days,
        exclusions={
            "left_early": Step(f"Ended within {hours} hours", left),
            **_of_cohort(cohort, covers),
            "too_new": Step(f"First {hours} hours not covered", day("moment") > covers.last),
            AWAITING: Step(f"Less than {days + 1} days covered after admission", too_late),
            "open": _open(),
        },
        outcomes={
            "positive": Step(f"Lasted over {days} days", long),
            "died": Step(f"Died in hospital within {days} days", ~long & _died()),
        },
    )


def _open() -> Step:
    return Step("Not yet discharged", F.col("discharged").isNull())


def _died() -> Column:
    return F.col("disposition").eqNullSafe("death") | (day("death") <= day("discharged"))


def _of_cohort(cohort: Cohort, covers: Covers) -> dict[str, Step]:
    ending = F.when(_died(), "death").otherwise(F.coalesce("disposition", F.lit("unknown")))
    too_early = F.date_sub(day("admitted"), cohort.days_before) < covers.first
    return {
        **{
            name: Step(f"Ended in: {name.replace('_', ' ')}", ending == name)
            for name in cohort.not_ending_in
        },
        "too_early": Step(
            f"Less than {cohort.days_before} days covered before admission", too_early
        ),
    }
