"""`omopfed validate`: the contract's checks alone, on a site's output as it now lies on disk."""

from datetime import UTC, datetime

from pydantic import TypeAdapter

from contracts.checks.assessment import Evidence, definition_of
from contracts.checks.omop import OmopChecks
from contracts.contents import require_current
from contracts.exits import DONE, REFUSED
from contracts.findings import Findings
from contracts.publishing import publish, workspace
from contracts.report.documents import ABOUT_THE_RUN, Json, own_report
from contracts.report.terminal import verdict_lines
from contracts.report.writing import read_own_report, write_own_report
from etl.assess import check_tables, judge_output
from etl.engine import Engine
from etl.site import Site
from vocab.errors import InputError


def validate(engine: Engine, site: Site) -> int:
    """It makes and withdraws no release: that is tied to the verdict of its own run."""
    target = site.output.with_name(f"{site.code}.validate")
    with workspace(site.output), workspace(target) as work:
        earlier = _last_report(site)
        evidence = _judged_again(engine, site, earlier)
        contract = site.contract
        about = {name: earlier[name] for name in ABOUT_THE_RUN} | {
            "run": datetime.now(UTC).isoformat(),
            "contract": {n: getattr(contract, n) for n in ("name", "version", "sha256")},
            "checks_only": True,
        }
        write_own_report(work / "built", own_report(about, evidence), earlier)
        publish(work / "built", target)
    print("\n".join(verdict_lines(evidence.results)))
    verdict = "passes" if evidence.passed else "FAILS"
    print(f"Site {site.code} {verdict} the contract. Open {target}/index.html")
    if evidence.passed and earlier["verdict"] != "pass":
        print(f"To release it, run `omopfed run --site {site.code}`.")
    return DONE if evidence.passed else REFUSED


def _last_report(site: Site) -> Json:
    again = f"Run `omopfed run --site {site.code}`."
    require_current(site.settings_path, site.output, edited=True)
    report = read_own_report(site.output)
    if report is None or not any((site.output / "cohort").glob("*.parquet")):
        raise InputError(f"Site {site.code} has no output to check. {again}")
    if report["definition"] != definition_of(site.contract, site.settings.unavailable):
        raise InputError(
            f"The cohort, label or features have changed since site {site.code} was run. {again}"
        )
    return report


def _judged_again(engine: Engine, site: Site, earlier: Json) -> Evidence:
    """What the run found in the extract is taken from its report. The tables are read afresh."""
    findings = TypeAdapter(Findings).validate_python(earlier)
    omop = check_tables(engine.spark, site.output, site) if earlier["tables"] else OmopChecks()
    return judge_output(engine, site, site.output, findings, omop)
