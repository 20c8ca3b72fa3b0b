"""One site's whole job, built aside and published in one step."""

import os
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from contracts.checks.assessment import Evidence
from contracts.checks.omop import OmopChecks
from contracts.checks.verdict import import_ahead
from contracts.contents import record_contents
from contracts.disclosure import public_count
from contracts.findings import Findings
from contracts.publishing import publish, publish_file, workspace
from contracts.release import LATEST_RUN, Manifest, Stamp, digest, last_pass, latest_run_marker
from contracts.report.documents import shared_checks
from contracts.report.writing import write_reports
from etl.assess import assess, judge_output
from etl.cohort.tensors import release_cohort
from etl.engine import Engine
from etl.landing.tables import Landing
from etl.pseudonyms import site_key
from etl.site import Site
from etl.table.assess import assess_table
from etl.transform import Progress, link, transform
from etl.watching import Watch, own_files


@dataclass(frozen=True)
class Outcome:
    site: Site
    evidence: Evidence


def run_site(engine: Engine, site: Site, progress: Progress) -> Outcome:
    """If this raises, nothing is published. If the contract says no, all but the release is."""
    with workspace(site.output) as work:
        scratch, built = work / "scratch", work / "built"
        scratch.mkdir()
        watch = Watch.start(site)
        build = assess_table if site.contract.reads_table else _assess_records
        landing, findings, omop = build(engine, site, scratch, built, progress)
        evidence = judge_output(engine, site, built, findings, omop)
        manifest, seal = _manifest(site, landing, evidence), None
        if evidence.passed:
            seal = engine.elsewhere(release_cohort, built, site.contract, manifest)
        write_reports(built, site.output, manifest, evidence, seal)
        opt_outs = (site.folder / path for path in site.settings.leave_out)
        record_contents(built, opt_outs, site_key(site))
        watch.require_unchanged(landing)
        _publish(work, built, site.output, manifest.run, evidence.passed)
    return Outcome(site, evidence)


def _assess_records(
    engine: Engine, site: Site, scratch: Path, into: Path, progress: Progress
) -> tuple[Landing, Findings, OmopChecks]:
    linked = link(engine, site, scratch, progress)
    import_ahead()
    data = transform(engine, linked, site, scratch, into / "detail", progress)
    return data.records.landing, *assess(data, site, scratch, into, progress)


def _manifest(site: Site, landing: Landing, evidence: Evidence) -> Manifest:
    settings, contract, vocabulary = site.settings, site.contract, site.vocabulary
    # File names can hold patients' names, so only this one hash of all inputs leaves the site.
    inputs = sorted(file.sha256 for file in landing.files)
    inputs += [digest(path.read_bytes()) for path in own_files(site)]
    stays = evidence.cohort.stays
    return Manifest(
        site=site.code,
        name=settings.name,
        source=site.source.name,
        synthetic=settings.synthetic,
        governance=settings.governance.model_dump(mode="json"),
        run=datetime.now(UTC),
        contract=Stamp(name=contract.name, version=contract.version, sha256=contract.sha256),
        vocabulary=Stamp(
            name=vocabulary.name, version=vocabulary.version, sha256=vocabulary.sha256
        ),
        inputs_sha256=digest([*inputs, site.analytes.sha256]),
        verdict_sha256=digest(shared_checks(evidence.results)),
        columns=contract.columns,
        stays=public_count(stays.count, stays.patients),
        unavailable=list(settings.unavailable),
        waivers={r.check.name: r.waiver for r in evidence.results if r.waiver},
    )


def _publish(work: Path, built: Path, output: Path, run: datetime, passed: bool) -> None:
    """All that needs room on the disk comes first, and the last pass is never without a name."""
    marker, kept = work / "latest", work / "last-pass"
    marker.write_bytes(LATEST_RUN.as_json({"run": run.isoformat()}))
    if not passed and (output / "release").exists():
        publish(shutil.copytree(output, kept, copy_function=_link), last_pass(output))
    publish(built, output)
    publish_file(marker, latest_run_marker(output))
    if passed and last_pass(output).exists():
        last_pass(output).rename(kept)  # In one step. It is removed with the work folder.


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # Some network shares have no hard links.
        shutil.copy2(source, target)
