"""The functions that a notebook needs. Those that do work run the commands themselves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from contracts.contents import newer_opt_outs
from contracts.contract import load_contract
from contracts.release import Refusal, Release, open_release
from contracts.study import FEDERATION, Study
from federation.plan import ModelName
from omopfed.child import run_command

Folder = str | PathLike[str]


@dataclass(frozen=True)
class SiteRun:
    """What a site's run published."""

    released: bool
    blocking: list[str]  # The names of the checks that stand in the way of a release.
    output: Path
    report: dict[str, Any] = field(repr=False)  # The exact one, which stays in the hospital.


@dataclass(frozen=True, eq=False)
class Training:
    """What a study published."""

    metrics: pd.DataFrame = field(repr=False)
    output: Path
    report: dict[str, Any] = field(repr=False)


def run_site(site: str, *, study: Folder = ".") -> SiteRun:
    """Map a site's extract to OMOP, check it, and release it if it passes: `omopfed run`.

    A run that fails the contract is returned too. Unusable input raises InputError.
    """
    folder = _study(study)
    released, _ = run_command(folder.root, "run", f"--site={site}")
    report = _report(folder.output(site) / "report")
    blocking = [check["name"] for check in report["checks"] if check["blocks"]]
    return SiteRun(released, blocking, folder.output(site), report)


def load_release(site: str, *, study: Folder = ".") -> Release:
    """Return a site's tensors, which are patient-level data, and their manifest.

    A release that is missing, altered, stale or made under another contract raises Refusal.
    """
    folder = _study(study)
    settings, output = folder.settings_path(site), folder.output(site)
    try:
        release = open_release(output, load_contract(folder.root))
    except Refusal as refusal:
        raise Refusal(f"Site {site} is refused: {refusal}.") from None
    if changed := newer_opt_outs(settings, output):
        raise Refusal(f"Site {site} is refused: {changed} has changed since its run. Run it again.")
    return release


def federate(
    *,
    study: Folder = ".",
    engine: Literal["local", "nvflare"] = "local",
    models: Sequence[ModelName] | None = None,
    rounds: int | None = None,
    local_epochs: int | None = None,
    seed: int | None = None,
    proximal: float | None = None,
    server_optimiser: Literal["average", "momentum", "adam"] | None = None,
    extras: Sequence[Literal["pooled", "unseen", "epsilon", "attack"]] | None = None,
    shadows: int | None = None,
    leave_out: Sequence[str] = (),
    accept_waivers: Sequence[str] = (),
    accept_difference: Sequence[str] = (),
) -> Training:
    """Audit the sites' releases, train on them, and report: `omopfed federate`.

    The arguments are that command's options, and None means its default. If the audit says no,
    it raises Refusal. Unusable input raises InputError.
    """
    folder = _study(study)
    options: dict[str, Sequence[object]] = {
        "engine": [engine],
        "models": [None if models is None else ",".join(_listed(models))],
        "rounds": [rounds],
        "local-epochs": [local_epochs],
        "seed": [seed],
        "proximal": [proximal],
        "server-optimiser": [server_optimiser],
        "extras": [None if extras is None else ",".join(_listed(extras)) or "none"],
        "shadows": [shadows],
        "leave-out": _listed(leave_out),
        "accept-waivers": _listed(accept_waivers),
        "accept-difference": _listed(accept_difference),
    }
    trained, why_not = run_command(folder.root, "federate", *_arguments(options))
    if not trained:
        raise Refusal(why_not)
    report = _report(folder.output(FEDERATION))
    return Training(pd.DataFrame(report["metrics"]), folder.output(FEDERATION), report)


def _study(folder: Folder) -> Study:
    return Study(Path(folder).expanduser().absolute())


def _listed(names: Sequence[str]) -> list[str]:
    """`leave_out="ABC"` names one site, and not the sites A, B and C."""
    return [names] if isinstance(names, str) else list(names)


def _arguments(options: dict[str, Sequence[object]]) -> list[str]:
    return [f"--{name}={x}" for name, values in options.items() for x in values if x is not None]


def _report(folder: Path) -> dict[str, Any]:
    report: dict[str, Any] = json.loads((folder / "report.json").read_bytes())
    return report
