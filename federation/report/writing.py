"""The report's files, and the lines that end the command."""

from pathlib import Path

from contracts.pages import figure, write_page
from contracts.spreadsheets import as_csv
from federation.report.document import Json

TEMPLATE = Path(__file__).with_name("study.html")


def write_report(folder: Path, report: Json) -> None:
    write_page(folder, TEMPLATE, report)
    for table in ("metrics", "training"):
        rows = report[table]
        (folder / f"{table}.csv").write_text(as_csv(list(rows[0]), rows), encoding="utf-8")


def last_lines(report: Json, output: Path) -> str:
    private, lines = report["plan"]["private"], []
    site, where = ("all", "over all sites") if private else ("within", "within sites")
    for model in report["plan"]["models"]:
        scores = [
            f"{row['training']} {figure(row['auroc'], 'score')}"
            for row in report["metrics"]
            if (row["model"], row["site"]) == (model, site) and row["auroc"] is not None
        ]
        lines.append(f"  {model}: AUROC {where}: {', '.join(scores) or 'not published'}")
    stays = sum(each["stays"] or 0 for each in report["sites"])
    kind = "synthetic stays" if report["synthetic"] else "stays"
    how = f"on {kind} under a privacy budget" if private else f"on about {stays:,} {kind}"
    sites = f"{len(report['sites'])} site{'s' * (len(report['sites']) > 1)}"
    return "\n".join([*lines, f"Trained {how} at {sites}. Open {output}/index.html"])
