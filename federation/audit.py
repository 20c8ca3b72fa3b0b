"""Deciding, from what the sites publish, whether they may train together. One refusal stops all."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from contracts.contract import Contract
from contracts.release import Refusal
from federation.comparison import Finding, compare
from federation.engine import Transcript
from vocab.errors import InputError


@dataclass(frozen=True)
class Audit:
    manifests: dict[str, dict[str, Any]]
    with_budget: list[str]
    findings: list[Finding]  # An error among them is one that the coordinator accepted.
    compared: list[str]


def audit(
    introductions: Transcript,
    contract: Contract,
    waivers: Collection[str],
    differences: Collection[str],
) -> Audit:
    """The coordinator accepts the `waivers` of these sites, and these SITE:FEATURE differences."""
    sites = {each.site: each.content for each in introductions.on("site")}
    manifests = {site: each["manifest"] for site, each in sorted(sites.items())}
    reasons = [(each.site, each.content["reason"]) for each in introductions.on("refusal")]
    for site, manifest in manifests.items():
        if manifest["waivers"] and site not in waivers:
            listed = "; ".join(f"{check} ({why})" for check, why in manifest["waivers"].items())
            reasons.append(
                (site, f"it waives {listed}. To accept that, add: --accept-waivers {site}")
            )
    summaries = {each.site: each.content for each in introductions.on("summary")}
    findings = compare(dict(sorted(summaries.items())), contract)
    for each in findings:
        if each.error and (name := f"{each.site}:{each.feature}") not in differences:
            accept = f"If its patients really differ so, add: --accept-difference {name}"
            reasons.append((each.site, f"{each.text} {accept}"))
    if reasons:
        raise Refusal(_explained(reasons))
    if not manifests:
        raise InputError("There is no site to train on. Run `omopfed run` or `omopfed demo` first.")
    with_budget = sorted(site for site, each in sites.items() if each["has_budget"])
    return Audit(manifests, with_budget, findings, sorted(summaries))


def _explained(reasons: list[tuple[str, str]]) -> str:
    # A full stop after an option would be copied with it.
    lines = [
        f"Site {site} is refused: {reason}{'' if 'add: --' in reason else '.'}"
        for site, reason in sorted(reasons, key=lambda each: each[0])
    ]
    sites = " ".join(sorted({site for site, _ in reasons}))
    return "\n".join(
        [*lines, f"Nothing was trained. Mend and run these sites, or add: --leave-out {sites}"]
    )
