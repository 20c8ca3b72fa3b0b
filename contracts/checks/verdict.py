"""Great Expectations judges the checks, on the site's engine."""

import logging
import os
import warnings
from collections.abc import Mapping
from functools import cache
from threading import Thread
from typing import Any

from pyspark.sql import DataFrame

from contracts.checks.check import Check, Result, Status
from contracts.limits import Limits

Expectation = tuple[str, dict[str, Any]]  # Its class and its arguments.


@cache
def great_expectations() -> Any:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"  # 1.25 has no client for them; others have had.
    logging.getLogger("great_expectations").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="great_expectations")
    import great_expectations as gx

    return gx


def import_ahead() -> None:
    """Spend the import's seconds while the engine works. Landing would have to wait for them."""
    Thread(target=great_expectations).start()


def judge(
    checks: list[Check],
    cohort: DataFrame,
    on_cohort: Mapping[str, Expectation],
    limits: Limits,
    waivers: Mapping[str, str],
) -> list[Result]:
    """One suite runs on the cohort's rows, and one on the figures that were counted elsewhere."""
    measured = [check for check in checks if check.applies and check.observed is not None]
    on_rows = {check.name: on_cohort[check.name] for check in measured if check.name in on_cohort}
    counted = {
        f"figure_{n}": check for n, check in enumerate(measured) if check.name not in on_rows
    }
    on_figures = {
        check.name: (
            "ExpectColumnMaxToBeBetween",
            {"column": column, "min_value": check.least, "max_value": check.most},
        )
        for column, check in counted.items()
    }
    figures = cohort.sparkSession.range(1).selectExpr(
        *(f"CAST('{float(c.observed or 0)!r}' AS double) AS {name}" for name, c in counted.items())
    )
    statuses = _run(cohort, on_rows) | _run(figures, on_figures)

    def result(check: Check) -> Result:
        # An expectation that raises an error can vanish from the results, so go by the checks.
        status = statuses.get(check.name, "could not run") if check.applies else "not applicable"
        only_warns = limits.only_warns(check.name)
        if status == "fail" and check.name in waivers and not only_warns:
            return Result(check, "waived", waiver=waivers[check.name])
        return Result(check, status, only_warns)

    return [result(check) for check in checks]


def as_suite(name: str, declared: Mapping[str, Expectation]) -> Any:
    gx = great_expectations()
    expectations = [
        getattr(gx.expectations, kind)(**arguments, meta={"check": check})
        for check, (kind, arguments) in declared.items()
    ]
    gx.get_context(mode="ephemeral")  # A suite cannot be made without one.
    return gx.ExpectationSuite(name, expectations=expectations)


def _run(frame: DataFrame, declared: Mapping[str, Expectation]) -> dict[str, Status]:
    if not declared:
        return {}
    suite = as_suite("contract", declared)
    context = great_expectations().get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    asset = context.data_sources.add_spark("site", persist=False).add_dataframe_asset("frame")
    batch = asset.add_batch_definition_whole_dataframe("whole").get_batch({"dataframe": frame})
    # Any richer format can list failing values.
    results = batch.validate(suite, result_format="BOOLEAN_ONLY").results
    return {each.expectation_config.meta["check"]: _status(each) for each in results}


def _status(result: Any) -> Status:
    errors = result.exception_info or {}
    if errors.get("raised_exception", bool(errors)):
        return "could not run"
    return "pass" if result.success else "fail"
