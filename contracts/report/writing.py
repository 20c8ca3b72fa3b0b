"""Writing a site's two reports."""

from pathlib import Path

from contracts.pages import write_page
from contracts.release import Manifest
from contracts.report.documents import Evidence, own_report, shared_report

TEMPLATE = Path(__file__).with_name("site.html")


def write_reports(
    built: Path, earlier: Path, manifest: Manifest, evidence: Evidence, seal: str | None
) -> None:
    """`earlier` is the site's last output, if it has one, and `seal` the hash of the manifest."""
    write_page(built / "report", TEMPLATE, own_report(manifest, evidence))
    shared = shared_report(manifest, evidence) | {"manifest_sha256": seal}
    write_page(built / "share", TEMPLATE, shared)
    if proposed := evidence.findings.proposed_mappings:
        (built / "report" / "proposed_mappings.csv").write_text(proposed, encoding="utf-8")
