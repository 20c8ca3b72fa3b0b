"""Inject faults into a demo site, and see what stops them: `python -m benchmarks.faults`."""

from etl.isolation import ensure_private

ensure_private()  # Before any import that starts a thread.

import argparse
import json
import shutil
import tempfile
from collections import Counter
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.fault_list import FAULTS, Extract
from contracts.contract import load_contract
from contracts.release import open_release
from federation.comparison import compare
from federation.summaries import summarise
from omopfed.cli import main
from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import write_site, write_study

SITE = "B"
FIRST_CLEAN_SEED = 100


def run(study: Path, *which: str) -> tuple[int, str]:
    errors = StringIO()
    with chdir(study), redirect_stdout(StringIO()), redirect_stderr(errors):
        return main(["run", *which]), errors.getvalue()


def checks(study: Path, site: str) -> list[dict[str, Any]]:
    return list(json.loads((study / "out" / site / "report" / "report.json").read_text())["checks"])


def audit_errors(releases: dict[str, Path], study: Path) -> list[str]:
    contract = load_contract(study)
    opened = {site: open_release(root / "out" / site, contract) for site, root in releases.items()}
    summaries = {site: summarise(each.tensors, contract) for site, each in opened.items()}
    return [f"{f.site}:{f.feature}" for f in compare(summaries, contract) if f.error]


def cohort(study: Path) -> pd.DataFrame:
    stays = pd.read_parquet(study / "out" / SITE / "cohort").drop(columns=["stay_id", "person_id"])
    return stays.sort_values(list(stays.columns), ignore_index=True)


def standard_failures(study: Path) -> set[str]:
    failed = (check for check in checks(study, SITE) if check["status"] == "fail")
    return {
        f"{check['name']} {place.partition(':')[0]}"
        for check in failed
        if check["name"].startswith("dqd.")
        for place in check["details"]
    }


def outcome(study: Path, clean: Path, others: list[str]) -> tuple[str, str, bool]:
    """What became of a faulty site, by what, and whether a standard check newly failed."""
    status, error = run(study, "--site", SITE)
    if "omopfed failed" in error:
        return "crashed", error, False
    if status == 1:
        return "blocked", "an input error", False
    standard = bool(standard_failures(study) - standard_failures(clean))
    if status == 3:
        blocking = [check["name"] for check in checks(study, SITE) if check["blocks"]]
        return "blocked", ", ".join(blocking[:3]), standard
    if cohort(study).equals(cohort(clean)):
        return "repaired", "", standard
    errors = audit_errors(dict.fromkeys(others, clean) | {SITE: study}, clean)
    return ("blocked", f"the audit: {errors[0]}", standard) if errors else ("missed", "", standard)


def measure_faults(scratch: Path, names: list[str]) -> None:
    clean, hospital = scratch / "clean", load_preset("five-hospitals")[SITE]
    others = [site for site in write_study(clean).sites if site != SITE]
    write_site(clean / "sites" / SITE, hospital, draw_population(hospital, 1, (0, 1)), "plain")
    assert run(clean, "--all")[0] == 0
    print("| Fault | Outcome | By | A standard check fails |\n|---|---|---|---|")
    outcomes, by_standard = Counter[str](), 0
    for name in names:
        study = scratch / "faulty"
        shutil.rmtree(study, ignore_errors=True)
        FAULTS[name](Extract(shutil.copytree(clean / "sites" / SITE, study / "sites" / SITE)))
        result, by, standard = outcome(study, clean, others)
        outcomes[result] += 1
        by_standard += standard
        print(f"| {name} | {result} | {by} | {'yes' if standard else ''} |", flush=True)
    print(f"{len(names)} faults: {dict(outcomes)}. A standard check fails for {by_standard}.")


def measure_clean(scratch: Path, seeds: int) -> None:
    false_blocks = 0
    for seed in range(FIRST_CLEAN_SEED, FIRST_CLEAN_SEED + seeds):
        study = scratch / f"seed-{seed}"
        sites = write_study(study, seed=seed).sites
        run(study, "--all")
        blocks = [f"{s}:{c['name']}" for s in sites for c in checks(study, s) if c["blocks"]]
        blocks = blocks or audit_errors(dict.fromkeys(sites, study), study)
        false_blocks += bool(blocks)
        print(f"Seed {seed}: {', '.join(blocks) or 'released'}", flush=True)
        shutil.rmtree(study)
    print(f"{false_blocks} of {seeds} clean studies of five sites were blocked.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", nargs="*", default=list(FAULTS), choices=FAULTS, metavar="NAME")
    parser.add_argument("--clean-seeds", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.faults:
            measure_faults(Path(folder), options.faults)
        measure_clean(Path(folder), options.clean_seeds)
