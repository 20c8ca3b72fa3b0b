"""The content of the two reports. The shared one is built up from a list, never cut down."""

from dataclasses import asdict
from typing import Any

from contracts.checks.assessment import Evidence
from contracts.checks.check import Check, Result
from contracts.checks.cohort import Summary
from contracts.checks.dqd.counts import Count
from contracts.disclosure import coarse, may_leave, public_count
from contracts.findings import TableAccount, Tally
from contracts.release import Manifest
from contracts.report.plots import unit_plot

FORMAT = 1
ABOUT_THE_RUN = {
    "site",
    "name",
    "source",
    "synthetic",
    "governance",
    "run",
    "contract",
    "vocabulary",
    "unavailable",
}

Json = dict[str, Any]


def about_the_run(manifest: Manifest) -> Json:
    return manifest.model_dump(mode="json", include=ABOUT_THE_RUN) | {"checks_only": False}


def own_report(about: Json, evidence: Evidence) -> Json:
    features = {
        name: {
            "stays": each.given.count,
            "mean": each.mean,
            "median": each.median,
            "levels": {level: tally.count for level, tally in _levels(each).items()},
        }
        for name, each in evidence.cohort.features.items()
    }
    findings = evidence.findings
    return (
        _heading(about, evidence)
        | asdict(findings)
        | {
            "shared": False,
            "definition": evidence.definition,
            "checks": [_own_check(result) for result in evidence.results],
            "standard_checks": [_own_count(count) for count in evidence.omop.counts],
            "features": features,
            "tables": evidence.omop.rows,
            "units": [asdict(unit) | {"plot": unit_plot(unit)} for unit in findings.units],
        }
    )


def _own_check(result: Result) -> Json:
    check = result.check
    exact = {"observed": check.observed, "details": check.details}
    return _check(result) | exact | {"traces": [asdict(trace) for trace in check.traces]}


def _own_count(count: Count) -> Json:
    figures = {"violated": count.violated, "among": count.among, "most": count.most}
    return {"type": count.type, "place": count.place, **figures}


def shared_report(about: Json, evidence: Evidence) -> Json:
    """Only names from the contract and the source, and figures that pass the disclosure rules."""
    flow = [
        {"step": step.step, "about": step.about, "count": public_count(step.count, step.patients)}
        for step in evidence.findings.flow
    ]
    return _heading(about, evidence) | {
        "shared": True,
        "checks": shared_checks(evidence.results),
        "features": {
            name: _shared_feature(each) for name, each in evidence.cohort.features.items()
        },
        "flow": flow,
        "account": [_shared_account(a) for a in evidence.findings.account if not a.rows("lookup")],
    }


def shared_checks(results: list[Result]) -> list[Json]:
    return [_check(result) | {"observed": _shared_figure(result.check)} for result in results]


def _heading(about: Json, evidence: Evidence) -> Json:
    return {"format": FORMAT, "verdict": "pass" if evidence.passed else "fail", **about}


def _check(result: Result) -> Json:
    check = result.check
    limits = {"form": check.form, "least": check.least, "most": check.most, "advice": check.advice}
    return {
        "name": check.name,
        "title": check.title,
        "status": result.status,
        "blocks": result.blocks,
        "only_warns": result.only_warns,
        "waiver": result.waiver,
    } | limits


def _shared_figure(check: Check) -> float | None:
    if check.observed is None or check.patients is None or not may_leave(check.patients):
        return None
    if check.form == "count":
        return public_count(int(check.observed), check.patients)
    return round(check.observed, 2) if check.form == "share" else coarse(check.observed)


def _levels(summary: Summary) -> dict[str, Tally]:
    return summary.levels if summary.mean is None else {}


def _shared_feature(summary: Summary) -> Json:
    """A flag that few patients have, or that few lack, gives them away through its mean."""
    groups = (summary.given, *summary.levels.values())
    safe = summary.mean is not None and all(may_leave(each.patients) for each in groups)
    return {
        "stays": public_count(summary.given.count, summary.given.patients),
        "mean": coarse(summary.mean) if safe and summary.mean is not None else None,
        "median": coarse(summary.median) if safe and summary.median is not None else None,
        "levels": {
            level: public_count(t.count, t.patients) for level, t in _levels(summary).items()
        },
    }


def _shared_account(account: TableAccount) -> Json:
    """Rows whose patients are unknown might all be one patient's."""
    fates = [
        asdict(fate) | {"rows": public_count(fate.rows, max(fate.patients, 1)), "patients": None}
        for fate in account.fates
    ]
    patients = max((max(fate.patients, 1) for fate in account.fates), default=0)
    return {"table": account.table, "read": public_count(account.read, patients), "fates": fates}
