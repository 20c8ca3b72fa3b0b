"""The contract's expectations on a cohort's rows, which any Great Expectations project can run."""

import json
from typing import Any

from contracts.checks.verdict import Expectation, as_suite
from contracts.contract import Contract
from contracts.features import Category


def cohort_expectations(contract: Contract) -> dict[str, Expectation]:
    """By the name of the check that each one decides."""

    def on(column: str, kind: str, **limits: Any) -> Expectation:
        return f"ExpectColumn{kind}ToBeBetween", {"column": column, **limits}

    low, high = contract.limits.label_rate
    expectations = {
        "cohort.size": on("person_id", "UniqueValueCount", min_value=contract.cohort.min_patients),
        "label.rate": on(contract.label.name, "Mean", min_value=low, max_value=high),
    }
    for name, feature in contract.features.items():
        filled = on(name, "ProportionOfNonNullValues", min_value=feature.min_complete)
        expectations[f"{name}.complete"] = filled
        if not isinstance(feature, Category):
            (low, high), mostly = feature.range, feature.min_in_range
            expectations[f"{name}.range"] = on(
                name, "Values", min_value=low, max_value=high, mostly=mostly
            )
        if not isinstance(feature, Category) and feature.centre:
            low, high = feature.centre
            expectations[f"{name}.centre"] = on(name, "Median", min_value=low, max_value=high)
    return expectations


def cohort_suite(contract: Contract) -> str:
    suite = as_suite(f"{contract.name} {contract.version}", cohort_expectations(contract))
    return json.dumps(suite.to_json_dict(), indent=2)
