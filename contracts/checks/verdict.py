"""Great Expectations judges the checks, on the site's engine."""

import logging
import os
import warnings
from collections.abc import Mapping
from functools import cache
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from contracts.checks.check import Check, Result, Status


@cache
def great_expectations() -> Any:
    """Import the library, which takes seconds. A job starts this early, on another thread."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    logging.getLogger("great_expectations").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="great_expectations")
    import great_expectations as gx

    return gx


def judge(checks: list[Check], cohort: DataFrame, waivers: Mapping[str, str]) -> list[Result]:
    """One suite runs on the cohort's rows, and one on the figures that were counted elsewhere."""
    counted = [check for check in checks if not check.on_cohort and check.observed is not None]
    columns = {check.name: f"figure_{number}" for number, check in enumerate(counted)}
    figures = (F.lit(check.observed).cast("double").alias(columns[check.name]) for check in counted)
    on_figures = {
        check.name: (
            "ExpectColumnMaxToBeBetween",
            {"column": columns[check.name], "min_value": check.least, "max_value": check.most},
        )
        for check in counted
    }
    on_cohort = {check.name: check.on_cohort for check in checks if check.on_cohort}
    statuses = _run(cohort, on_cohort) | _run(
        cohort.sparkSession.range(1).select(*figures), on_figures
    )
    # An expectation that raises an error can vanish from the results, so go by what was declared.
    return [_result(check, statuses.get(check.name, "could not run"), waivers) for check in checks]


def _result(check: Check, status: Status, waivers: Mapping[str, str]) -> Result:
    if status == "fail" and check.name in waivers:
        return Result(check, "waived", waivers[check.name])
    return Result(check, status)


def _run(frame: DataFrame, declared: Mapping[str, tuple[str, dict[str, Any]]]) -> dict[str, Status]:
    if not declared:
        return {}
    gx = great_expectations()
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    asset = context.data_sources.add_spark("site", persist=False).add_dataframe_asset("frame")
    batch = asset.add_batch_definition_whole_dataframe("whole").get_batch({"dataframe": frame})
    expectations = [
        getattr(gx.expectations, kind)(**arguments, meta={"check": name})
        for name, (kind, arguments) in declared.items()
    ]
    suite = gx.ExpectationSuite("contract", expectations=expectations)
    # Any richer format can list failing values.
    results = batch.validate(suite, result_format="BOOLEAN_ONLY").results
    return {each.expectation_config.meta["check"]: _status(each) for each in results}


def _status(result: Any) -> Status:
    errors = result.exception_info or {}
    if errors.get("raised_exception", bool(errors)):
        return "could not run"
    return "pass" if result.success else "fail"
