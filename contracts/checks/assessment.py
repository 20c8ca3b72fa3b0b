"""All of the contract's checks on one site, and the verdict on them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from pyspark.sql import DataFrame

from contracts.checks.check import Result
from contracts.checks.cohort import CohortSummary, cohort_checks
from contracts.checks.omop import OmopChecks
from contracts.checks.records import record_checks
from contracts.checks.suite import cohort_expectations
from contracts.checks.timeline import timeline_checks
from contracts.checks.verdict import judge
from contracts.contract import Contract
from contracts.findings import Findings
from contracts.release import digest


@dataclass(frozen=True)
class Evidence:
    findings: Findings
    cohort: CohortSummary
    omop: OmopChecks
    results: list[Result]
    definition: str  # The hash of what the contract says the cohort is.

    @property
    def passed(self) -> bool:
        return not any(result.blocks for result in self.results)


def evidence_of(
    findings: Findings,
    cohort: DataFrame,
    summary: CohortSummary,
    contract: Contract,
    unavailable: Collection[str],
    waivers: Mapping[str, str],
    omop: OmopChecks,
) -> Evidence:
    checks = [
        *record_checks(findings, contract, unavailable),
        *timeline_checks(findings, contract, unavailable),
        *cohort_checks(summary, contract, unavailable),
        *omop.checks,
    ]
    # The library's median is approximate on Spark and fails on Sail, so it judges the exact one.
    on_rows = {n: e for n, e in cohort_expectations(contract).items() if "Median" not in e[0]}
    results = judge(checks, cohort, on_rows, contract.limits, waivers)
    return Evidence(findings, summary, omop, results, definition_of(contract, unavailable))


_ONLY_JUDGE = {
    *("name", "version", "seed", "limits", "min_patients"),
    *("range", "min_in_range", "min_complete", "min_understood", "centre", "fill", "spread"),
}


def definition_of(contract: Contract, unavailable: Collection[str]) -> str:
    """Contracts that differ only in their limits give the same tables, and share this hash."""

    def without_limits(part: Mapping[str, object]) -> dict[str, object]:
        return {name: value for name, value in part.items() if name not in _ONLY_JUDGE}

    whole = contract.model_dump(mode="json")
    parts = {
        "cohort": without_limits(whole["cohort"]),
        "features": {name: without_limits(each) for name, each in whole["features"].items()},
    }
    return digest([without_limits(whole) | parts, sorted(unavailable)])
