"""Self-contained HTML pages, in which a site's text stays text."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

TEMPLATES = Path(__file__).with_name("templates")


def write_page(folder: Path, template: Path, report: dict[str, Any]) -> None:
    """Write a report as report.json and, through a template that extends page.html, index.html."""
    environment = Environment(
        loader=FileSystemLoader([template.parent, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["figure"] = figure
    page = environment.get_template(template.name).render(report)
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text(page, encoding="utf-8")
    (folder / "report.json").write_text(json.dumps(report, indent=1, allow_nan=False))


def figure(value: float | None, form: str = "count") -> str:
    if value is None:
        return "–"
    if form == "share":
        return f"{value:.1%}".replace(".0%", "%")
    if form == "score":
        return f"{value:.3f}"
    return f"{value:,.0f}" if form == "count" or abs(value) >= 1000 else f"{value:.4g}"
