"""What the verdict assumes of Great Expectations."""

import pytest

from contracts.checks.check import Check
from contracts.checks.verdict import judge
from contracts.limits import Limits
from etl.engine import embedded


def between(column, mostly):
    limits = {"min_value": 0, "max_value": 5, "mostly": mostly}
    return "ExpectColumnValuesToBeBetween", {"column": column, **limits}


def filled(least):
    return "ExpectColumnProportionOfNonNullValuesToBeBetween", {"column": "x", "min_value": least}


ON_ROWS = {
    "a null is neither in range nor out of it": (between("x", 0.5), "pass"),
    "nor does it help": (between("x", 0.51), "fail"),
    "it is missing": (filled(0.51), "fail"),
    "and nothing else is": (filled(0.5), "pass"),
    "NaN is out of range": (between("nan", 0.01), "fail"),
    "an error is no pass, and spoils no other check": (between("absent", 0.01), "could not run"),
}
ON_FIGURES = {
    "limits are inclusive": (1.0, "pass"),
    "to the last digit": (1 + 2**-52, "fail"),
    "a figure of NaN": (float("nan"), "fail"),
    "no figure": (None, "could not run"),
}


@pytest.fixture(scope="module")
def statuses():
    checks = [Check(name, name, 0, "number") for name in ON_ROWS]
    checks += [Check(name, name, seen, "number", most=1) for name, (seen, _) in ON_FIGURES.items()]
    expectations = {name: expectation for name, (expectation, _) in ON_ROWS.items()}
    with embedded() as engine:
        rows = engine.spark.range(4).selectExpr(
            "CASE id WHEN 0 THEN 5 WHEN 1 THEN 6 END AS x", "CAST('NaN' AS double) AS nan"
        )
        results = judge(checks, rows, expectations, Limits(), {})
    return {result.check.name: result.status for result in results}


def test_nulls_limits_and_errors(statuses):
    assert statuses == {name: status for name, (_, status) in (ON_ROWS | ON_FIGURES).items()}
