"""`omopfed export --to fhir`: a site's latest run as FHIR, beside its output."""

from contracts.publishing import publish, workspace
from etl.engine import Engine
from etl.export.fhir import export_fhir
from etl.site import Site
from etl.transform import Progress
from vocab.errors import InputError


def export(engine: Engine, site: Site, progress: Progress) -> str:
    require_output(site)
    target = site.output.with_name(f"{site.code}.fhir")
    # The site's own lock too, so that no run replaces the output while it is being read.
    with workspace(site.output), workspace(target) as work:
        progress("writing FHIR")
        built = work / "built"
        built.mkdir()
        counts = export_fhir(engine.spark, site.output, built, site.settings.timezone)
        publish(built, target)
    listed = ", ".join(f"{count:,} {resource}" for resource, count in counts.items())
    return f"Wrote {listed} to {target}/\nThese are patient-level data, under pseudonyms."


def require_output(site: Site) -> None:
    site.require_records()
    if not (site.output / "detail").exists():
        raise InputError(f"Site {site.code} has no output. Run `omopfed run --site {site.code}`.")
    _require_current_opt_outs(site)


def _require_current_opt_outs(site: Site) -> None:
    """A patient who was listed after the run is still in its output."""
    lists = [site.folder / path for path in site.settings.leave_out]
    ran = (site.output / "detail").stat().st_mtime
    for path in (*lists, site.settings_path) if lists else ():
        if path.exists() and path.stat().st_mtime > ran:
            raise InputError(
                f"{path} has changed since the last run, whose output may hold patients that are "
                f"now under `leave_out`. Run `omopfed run --site {site.code}` first."
            )
