"""Checks on the cohort: its size, and each feature's completeness, range and centre."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts.checks.check import Check, smallest_group
from contracts.contract import Contract
from contracts.features import Category, Feature, LastResult
from contracts.findings import Tally


@dataclass(frozen=True)
class Summary:
    """One feature over the index stays."""

    given: Tally
    missing: Tally
    outside: Tally  # Of its plausible range.
    levels: dict[str, Tally]  # A category's levels, or a number's `nonzero`.
    mean: float | None
    median: float | None


@dataclass(frozen=True)
class CohortSummary:
    stays: Tally
    features: dict[str, Summary]


def summarise(cohort: DataFrame, contract: Contract) -> CohortSummary:
    flags = {("", "stays"): F.lit(True)}
    centres: dict[tuple[str, str], Column] = {}
    for name, feature in contract.features.items():
        flags |= {(name, key): flag for key, flag in _flags(F.col(name), feature).items()}
        if not isinstance(feature, Category):
            centres |= {
                (name, "mean"): F.avg(name),
                (name, "median"): F.median(F.col(name).cast("double")),
            }
    tallies = _tallies(cohort, flags)
    figures = dict(
        zip(centres, cohort.agg(F.count("*"), *centres.values()).collect()[0][1:], strict=True)
    )

    def summary(name: str) -> Summary:
        own = {key: tally for (feature, key), tally in tallies.items() if feature == name}
        levels = {key[1:]: tally for key, tally in own.items() if key.startswith("=")}
        centre = figures.get((name, "mean")), figures.get((name, "median"))
        return Summary(own["given"], own["missing"], own.get("outside", Tally()), levels, *centre)

    return CohortSummary(tallies["", "stays"], {name: summary(name) for name in contract.features})


def cohort_checks(
    summary: CohortSummary, contract: Contract, unavailable: Collection[str]
) -> list[Check]:
    patients = summary.stays.patients
    size = Check(
        *("cohort.size", "Enough patients have an index stay", patients, "count"),
        least=contract.cohort.min_patients,
        patients=patients,
        advice="See the cohort's flow for where the stays went, and check `covers` in site.yaml.",
        on_cohort=(
            "ExpectColumnUniqueValueCountToBeBetween",
            {"column": "person_id", "min_value": contract.cohort.min_patients},
        ),
    )
    features = {name: each for name, each in contract.features.items() if name not in unavailable}
    # With no stays at all, each feature's failure would only hide the cause.
    asked = features.items() if patients else ()
    return [
        size,
        *(check for n, f in asked for check in _feature_checks(n, f, summary.features[n])),
    ]


def _flags(value: Column, feature: Feature) -> dict[str, Column]:
    flags = {"given": value.isNotNull(), "missing": value.isNull()}
    if isinstance(feature, Category):
        return flags | {f"={level}": value == level for level in feature.levels}
    return flags | {
        "outside": ~value.between(*feature.range),
        "=zero": value == 0,
        "=nonzero": value != 0,
    }


def _tallies(cohort: DataFrame, flags: dict[Any, Column]) -> dict[Any, Tally]:
    names = [f"_{number}" for number in range(len(flags))]
    counts = (
        F.count_if(flag).alias(name) for name, flag in zip(names, flags.values(), strict=True)
    )
    each = cohort.groupBy("person_id").agg(*counts)
    row = each.agg(
        *(F.sum(n) for n in names), *(F.count_if(F.col(n) > 0) for n in names)
    ).collect()[0]
    return {key: Tally(row[i] or 0, row[len(names) + i] or 0) for i, key in enumerate(flags)}


def _feature_checks(name: str, feature: Feature, summary: Summary) -> Iterator[Check]:
    given, missing, outside = summary.given, summary.missing, summary.outside
    yield Check(
        *(f"{name}.complete", f"Enough stays have {name}"),
        observed=given.count / (given.count + missing.count),
        form="share",
        least=feature.min_complete,
        patients=smallest_group(given.patients, missing.patients),
        advice="Map its codes and units, or list it under `unavailable` if it is not recorded.",
        on_cohort=(
            "ExpectColumnProportionOfNonNullValuesToBeBetween",
            {"column": name, "min_value": feature.min_complete},
        ),
    )
    if isinstance(feature, Category) or not given.count:
        return
    low, high = feature.range
    yield Check(
        *(f"{name}.range", f"{name} lies between {low:g} and {high:g}"),
        observed=1 - outside.count / given.count,
        form="share",
        least=feature.min_in_range,
        patients=smallest_group(outside.patients, given.patients - outside.patients),
        advice="Look for a wrong unit, a wrong mapping or placeholder values.",
        on_cohort=(
            "ExpectColumnValuesToBeBetween",
            {"column": name, "min_value": low, "max_value": high, "mostly": feature.min_in_range},
        ),
    )
    if isinstance(feature, LastResult) and feature.centre:
        # Great Expectations' own median is approximate on Spark, and does not run on Sail.
        yield Check(
            *(f"{name}.centre", f"The median of {name} is usual", summary.median, "number"),
            least=feature.centre[0],
            most=feature.centre[1],
            patients=given.patients,
            advice="Look for a wrong unit or mapping. If the patients really differ so, waive it.",
        )
