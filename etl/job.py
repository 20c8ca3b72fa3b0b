"""One site's whole job, built aside and published in one step."""

import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread

from contracts.checks.assessment import Evidence
from contracts.checks.omop import OmopChecks
from contracts.checks.verdict import great_expectations
from contracts.disclosure import public_count
from contracts.findings import Findings
from contracts.publishing import publish, workspace
from contracts.release import Manifest, Stamp, digest, latest_run_marker
from contracts.report.documents import shared_checks
from contracts.report.writing import write_reports
from etl.assess import assess, judge_output
from etl.cohort.tensors import release_cohort
from etl.engine import Engine
from etl.landing.tables import Landing
from etl.site import Site
from etl.table.assess import assess_table
from etl.transform import Progress, transform


@dataclass(frozen=True)
class Outcome:
    site: Site
    evidence: Evidence


def run_site(engine: Engine, site: Site, progress: Progress) -> Outcome:
    """If this raises, nothing is published. If the contract says no, all but the release is."""
    Thread(target=great_expectations).start()
    with workspace(site.output) as work:
        scratch, built = work / "scratch", work / "built"
        scratch.mkdir()
        build = assess_table if site.contract.reads_table else _assess_records
        landing, findings, omop = build(engine, site, scratch, built, progress)
        evidence = judge_output(engine, site, built, findings, omop)
        manifest, seal = _manifest(site, landing, evidence), None
        if evidence.passed:
            seal = engine.elsewhere(release_cohort, built, site.contract, manifest)
        write_reports(built, site.output, manifest, evidence, seal)
        _publish(built, site.output, manifest.run, evidence.passed)
    return Outcome(site, evidence)


def _assess_records(
    engine: Engine, site: Site, scratch: Path, into: Path, progress: Progress
) -> tuple[Landing, Findings, OmopChecks]:
    data = transform(engine, site, scratch, into / "detail", progress)
    return data.records.landing, *assess(data, site, scratch, into, progress)


def _manifest(site: Site, landing: Landing, evidence: Evidence) -> Manifest:
    settings, contract, vocabulary = site.settings, site.contract, site.vocabulary
    own_files = [*settings.mappings, *settings.leave_out, *filter(None, [settings.postcodes])]
    paths = [site.settings_path, *(site.folder / path for path in own_files)]
    paths += [*site.source.queries.values(), *site.source.views.values()]
    # File names can hold patients' names, so only this one hash of all inputs leaves the site.
    inputs = sorted(file.sha256 for file in landing.files) + [digest(p.read_bytes()) for p in paths]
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


def _publish(built: Path, output: Path, run: datetime, passed: bool) -> None:
    """A run that fails the contract does not cost the site its last passing one."""
    last_pass = output.with_name(f"{output.name}.last-pass")
    publish(built, output)
    if not passed and (built / "release").exists():
        publish(built, last_pass)
    latest_run_marker(output).write_text(run.isoformat())
    if passed and last_pass.exists():
        shutil.rmtree(last_pass)
