"""Checks on the cohort: its size, and each feature's completeness, range and centre."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from contracts.checks.check import Check, Trace, smallest_group
from contracts.contract import Contract
from contracts.features import Category, Feature
from contracts.findings import Tally

_TO_FILL = {"residence": "Give a table under `postcodes`", "last_result": "Map its codes and units"}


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
    labelled: tuple[Tally, Tally]  # With 0, and with 1.
    features: dict[str, Summary]


def summarise(cohort: Path, contract: Contract) -> CohortSummary:
    """A cohort has to fit in memory to be trained on, so it is summed up there."""
    table = pq.read_table(cohort, columns=["person_id", contract.label.name, *contract.features])
    _, patients = np.unique(table["person_id"].to_numpy(), return_inverse=True)

    def tally(rows: pa.ChunkedArray) -> Tally:
        chosen = patients[rows.fill_null(False).to_numpy()]
        return Tally(len(chosen), int(np.count_nonzero(np.bincount(chosen))))

    def summary(values: pa.ChunkedArray, feature: Feature) -> Summary:
        filled = tally(values.is_valid()), tally(values.is_null())
        if isinstance(feature, Category):
            levels = {level: tally(pc.equal(values, level)) for level in feature.levels}
            return Summary(*filled, Tally(), levels, None, None)
        values, (low, high) = values.cast(pa.float64()), feature.range
        outside = tally(pc.or_(pc.less(values, low), pc.greater(values, high)))
        levels = {"zero": tally(pc.equal(values, 0)), "nonzero": tally(pc.not_equal(values, 0))}
        ordered = values.drop_null().sort()  # So that a sum does not depend on the row order.
        centre = pc.mean(ordered).as_py(), pc.quantile(ordered, 0.5)[0].as_py()
        return Summary(*filled, outside, levels, *centre)

    label = table[contract.label.name]
    return CohortSummary(
        tally(table["person_id"].is_valid()),
        (tally(pc.equal(label, 0)), tally(pc.equal(label, 1))),
        {name: summary(table[name], each) for name, each in contract.features.items()},
    )


def cohort_checks(
    summary: CohortSummary, contract: Contract, unavailable: Collection[str]
) -> list[Check]:
    patients = summary.stays.patients
    size = Check(
        name="cohort.size",
        title="Enough patients have an index stay",
        observed=patients,
        form="count",
        least=contract.cohort.min_patients,
        patients=patients,
        advice="See the cohort's flow for where the stays went, and check `covers` in site.yaml.",
    )
    if not patients:  # Every other failure would only hide the cause.
        return [size]
    checks = [size, _label_rate(summary, contract)]
    for name, feature in contract.features.items():
        if name not in unavailable:
            checks += _feature_checks(name, feature, summary.features[name])
    return checks


def _label_rate(summary: CohortSummary, contract: Contract) -> Check:
    (negative, positive), (low, high) = summary.labelled, contract.limits.label_rate
    return Check(
        name="label.rate",
        title=f"The rate of {contract.label.name} is possible",
        observed=positive.count / summary.stays.count,
        form="share",
        least=low,
        most=high,
        patients=smallest_group(negative.patients, positive.patients),
        advice="Look for patient ids that change between visits, and visits of the wrong class.",
    )


def _feature_checks(name: str, feature: Feature, summary: Summary) -> Iterator[Check]:
    given, missing, outside = summary.given, summary.missing, summary.outside
    remedy = _TO_FILL.get(feature.kind, "Export it and map its codes")
    yield Check(
        name=f"{name}.complete",
        title=f"Enough stays have {name}",
        observed=given.count / (given.count + missing.count),
        form="share",
        least=feature.min_complete,
        patients=smallest_group(given.patients, missing.patients),
        advice=f"{remedy}, or list it under `unavailable` if it is not recorded.",
        traces=[Trace("cohort", f"`{name}` IS NULL")],
    )
    if isinstance(feature, Category):
        return
    low, high = feature.range
    yield Check(
        name=f"{name}.range",
        title=f"{name} lies between {low:g} and {high:g}",
        observed=1 - outside.count / given.count if given.count else None,
        form="share",
        least=feature.min_in_range,
        patients=smallest_group(outside.patients, given.patients - outside.patients),
        advice="Look for a wrong unit, a wrong mapping or placeholder values.",
        traces=[Trace("cohort", f"`{name}` NOT BETWEEN {low} AND {high}")],
        applies=bool(given.count),
    )
    if centre := feature.centre:
        yield Check(
            name=f"{name}.centre",
            title=f"The median of {name} is usual",
            observed=summary.median,
            form="number",
            least=centre[0],
            most=centre[1],
            patients=given.patients,
            advice="Look for a wrong unit or mapping. If the patients really differ so, waive it.",
            traces=[Trace("cohort", f"`{name}` NOT BETWEEN {centre[0]} AND {centre[1]}")],
            applies=bool(given.count),
        )
