"""What changed between two of a site's own reports. A difference can tell of one patient."""

from collections.abc import Callable, Iterator
from typing import Any

from contracts.pages import figure

Json = dict[str, Any]
Facts = dict[str, str]


def changes(before: Json, after: Json) -> Json:
    return {"run": before["run"], "lines": list(_lines(before, after))}


def _lines(before: Json, after: Json) -> Iterator[Json]:
    for topic, facts_of in _TOPICS.items():
        old, new = facts_of(before), facts_of(after)
        for name in old | new:
            if old.get(name) != new.get(name):
                yield {
                    "topic": topic,
                    "name": name,
                    "before": old.get(name),
                    "after": new.get(name),
                }


def _of_the_run(report: Json) -> Facts:
    stamps = {name: report[name] for name in ("contract", "vocabulary")}
    named = {name: f"{each['version']} ({each['sha256'][:8]})" for name, each in stamps.items()}
    return {"verdict": report["verdict"], **named}


def _of_units(report: Json) -> Facts:
    return {
        f"{unit['analyte']}, code {unit['code']}, stated as {unit['stated'] or 'nothing'}": (
            f"{unit['unit'] or 'no unit'}{', in doubt' if unit['doubted'] else ''}"
        )
        for unit in report["units"]
        if unit["analyte"]
    }


def _of_features(report: Json) -> Facts:
    return {
        name: ", ".join(f"{level} {count:,}" for level, count in each["levels"].items())
        or f"mean {figure(each['mean'], 'number')} in {each['stays']:,} stays"
        for name, each in report["features"].items()
    }


def _of_the_account(report: Json) -> Facts:
    return {
        f"{table['table']}, {fate['reason'] or fate['outcome']}": figure(fate["rows"])
        for table in report["account"]
        for fate in table["fates"]
    }


_TOPICS: dict[str, Callable[[Json], Facts]] = {
    "Run": _of_the_run,
    "Check": lambda report: {check["name"]: check["status"] for check in report["checks"]},
    "Unit": _of_units,
    "Unmapped codes": lambda report: {
        each["kind"]: figure(each["codes"] - each["mapped_codes"]) for each in report["coverage"]
    },
    "Rows": _of_the_account,
    "Cohort": lambda report: {step["about"]: figure(step["count"]) for step in report["flow"]},
    "Feature": _of_features,
}
