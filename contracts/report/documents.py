"""The content of the two reports. The shared one is built up from a list, never cut down."""

from dataclasses import asdict, dataclass
from typing import Any

from contracts.checks.check import Check, Result
from contracts.checks.cohort import CohortSummary, Summary
from contracts.disclosure import may_leave, public_count
from contracts.findings import Findings, TableAccount, Tally
from contracts.release import Manifest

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


@dataclass(frozen=True)
class Evidence:
    findings: Findings
    cohort: CohortSummary
    results: list[Result]
    tables: dict[str, int]  # The rows of each OMOP table.

    @property
    def passed(self) -> bool:
        return not any(result.blocks for result in self.results)


def own_report(manifest: Manifest, evidence: Evidence) -> Json:
    features = {
        name: {
            "stays": each.given.count,
            "mean": each.mean,
            "median": each.median,
            "levels": {level: tally.count for level, tally in _levels(each).items()},
        }
        for name, each in evidence.cohort.features.items()
    }
    checks = [
        _check(r) | {"observed": r.check.observed, "details": r.check.details}
        for r in evidence.results
    ]
    own = {"shared": False, "checks": checks, "features": features, "tables": evidence.tables}
    return _heading(manifest, evidence) | own | asdict(evidence.findings)


def shared_report(manifest: Manifest, evidence: Evidence) -> Json:
    """Only names from the contract and the source, and figures that pass the disclosure rules."""
    flow = [
        {"step": step.step, "about": step.about, "count": public_count(step.count, step.patients)}
        for step in evidence.findings.flow
    ]
    return _heading(manifest, evidence) | {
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


def _heading(manifest: Manifest, evidence: Evidence) -> Json:
    about = manifest.model_dump(mode="json", include=ABOUT_THE_RUN)
    return {"format": FORMAT, "verdict": "pass" if evidence.passed else "fail", **about}


def _check(result: Result) -> Json:
    check = result.check
    limits = {"form": check.form, "least": check.least, "most": check.most, "advice": check.advice}
    return {
        "name": check.name,
        "title": check.title,
        "status": result.status,
        "waiver": result.waiver,
    } | limits


def _shared_figure(check: Check) -> float | None:
    if check.observed is None or check.patients is None or not may_leave(check.patients):
        return None
    if check.form == "count":
        return public_count(int(check.observed), check.patients)
    return round(check.observed, 2) if check.form == "share" else _coarse(check.observed)


def _coarse(figure: float) -> float:
    """Two significant digits. More would let a median be some patient's own value."""
    return float(f"{figure:.2g}")


def _levels(summary: Summary) -> dict[str, Tally]:
    return summary.levels if summary.mean is None else {}


def _shared_feature(summary: Summary) -> Json:
    """A flag that few patients have, or that few lack, gives them away through its mean."""
    groups = (summary.given, *summary.levels.values())
    safe = summary.mean is not None and all(may_leave(each.patients) for each in groups)
    return {
        "stays": public_count(summary.given.count, summary.given.patients),
        "mean": _coarse(summary.mean) if safe and summary.mean is not None else None,
        "median": _coarse(summary.median) if safe and summary.median is not None else None,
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
