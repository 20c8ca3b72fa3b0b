"""`omopfed export --to fhir`, and the hold on a site's output that every export needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from contracts.contents import require_current
from contracts.publishing import publish, workspace
from etl.engine import Engine
from etl.export.fhir import export_fhir
from etl.site import Site
from etl.transform import Progress


def export(engine: Engine, site: Site, progress: Progress) -> str:
    target = site.output.with_name(f"{site.code}.fhir")
    with reading_output(site), workspace(target) as work:
        progress("writing FHIR")
        built = work / "built"
        built.mkdir()
        counts = export_fhir(engine.spark, site.output, built, site.settings.timezone)
        publish(built, target)
    listed = ", ".join(f"{count:,} {resource}" for resource, count in counts.items())
    return f"Wrote {listed} to {target}/\nThese are patient-level data, under pseudonyms."


@contextmanager
def reading_output(site: Site) -> Iterator[Path]:
    """Hold the site's lock, so that no run replaces its output, and yield a folder to work in."""
    site.require_records()
    with workspace(site.output) as work:
        require_current(site.settings_path, site.output)
        yield work
