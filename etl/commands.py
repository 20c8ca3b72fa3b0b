"""Running sites from a terminal, on either engine."""

import argparse
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

from contracts.exits import DONE, REFUSED, UNUSABLE, guarded, reported
from contracts.report.terminal import verdict_lines
from contracts.study import Study
from etl.engine import Engine, apache_spark
from etl.job import Outcome, run_site
from etl.site import Site, load_sites

Start = Callable[[], AbstractContextManager[Engine]]


def submit_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "spark-submit etl/run_site.py", description="the job of `omopfed run`, on Apache Spark"
    )
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--site", help="the site's folder under sites/")
    which.add_argument("--all", action="store_true", help="every site, in one application")
    return parser


def submit() -> int:
    """What etl/run_site.py does."""
    options = submit_parser().parse_args()
    codes = None if options.all else [options.site]
    return guarded(lambda: run_sites(load_sites(Study(), codes), apache_spark))


def run_sites(sites: Sequence[Site], start: Start) -> int:
    """Run each site, even if an earlier one fails. Unusable input outweighs a refusal."""
    with start() as engine:
        statuses = {reported(partial(_run, engine, site)) for site in sites}
    return next(status for status in (UNUSABLE, REFUSED, DONE) if status in statuses)


def _run(engine: Engine, site: Site) -> int:
    started = time.monotonic()
    print(
        f"Site {site.code}, {site.settings.name} ({site.source.name}, on {engine.name})", flush=True
    )
    outcome = run_site(engine, site, lambda step: print(f"  {step}", flush=True))
    print(_summary(outcome, time.monotonic() - started), flush=True)
    return DONE if outcome.evidence.passed else REFUSED


def _summary(outcome: Outcome, seconds: float) -> str:
    site, evidence = outcome.site, outcome.evidence
    account, results = evidence.findings.account, evidence.results
    read, lost = sum(a.read for a in account), sum(a.rows("quarantined") for a in account)
    stays = evidence.cohort.stays.count
    lines = [f"  {read:,} rows read, {lost:,} quarantined, {stays:,} index stays, {seconds:.1f} s"]
    lines += verdict_lines(results)
    blocking = sum(result.blocks for result in results)
    verdict = (
        f"is NOT released: {blocking} of {len(results)} checks failed"
        if blocking
        else "is released"
    )
    return "\n".join([*lines, f"Site {site.code} {verdict}. Open {site.output}/report/index.html"])
