"""Writing a site's two reports, and reading its own one back."""

import json
from pathlib import Path

from contracts.checks.assessment import Evidence
from contracts.pages import write_page
from contracts.release import Manifest
from contracts.report.changes import changes
from contracts.report.documents import FORMAT, Json, about_the_run, own_report, shared_report

TEMPLATE = Path(__file__).with_name("site.html")


def write_reports(
    built: Path, earlier: Path, manifest: Manifest, evidence: Evidence, seal: str | None
) -> None:
    """`earlier` is the site's last output, if it has one, and `seal` the hash of the manifest."""
    about = about_the_run(manifest)
    write_own_report(built / "report", own_report(about, evidence), read_own_report(earlier))
    shared = shared_report(about, evidence) | {"manifest_sha256": seal}
    write_page(built / "share", TEMPLATE, shared)
    if proposed := evidence.findings.proposed_mappings:
        (built / "report" / "proposed_mappings.csv").write_text(proposed, encoding="utf-8")


def write_own_report(folder: Path, report: Json, earlier: Json | None) -> None:
    write_page(folder, TEMPLATE, report | {"changes": earlier and changes(earlier, report)})


def read_own_report(output: Path) -> Json | None:
    """None if there is none that this version can read, which must not stop a new run."""
    try:
        report: Json = json.loads((output / "report" / "report.json").read_bytes())
        return report if report["format"] == FORMAT and "definition" in report else None
    except OSError, ValueError, LookupError, TypeError:
        return None
