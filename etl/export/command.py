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
    site.require_current_opt_outs()
