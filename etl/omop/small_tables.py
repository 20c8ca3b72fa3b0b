"""The CDM's tables that have few rows, which are made without the engine."""

from importlib.metadata import version

from etl.arrow_files import distinct_rows
from etl.frames import Values
from etl.omop.detail import Detail
from etl.omop.named_concepts import fixed
from etl.site import Site


def small_tables(detail: Detail, site: Site) -> dict[str, list[Values]]:
    persons, visits = detail.folder / "persons", detail.folder / "visits"
    return {
        "cdm_source": [_source(site)],
        "location": [
            row | dict.fromkeys(("state", "location_source_value"), row["region"])
            for row in distinct_rows(persons, ["location_id", "region"])
        ],
        "care_site": [
            row | dict.fromkeys(("care_site_name", "care_site_source_value"), row["care_site"])
            for row in distinct_rows(visits, ["care_site_id", "care_site"])
        ],
        "provider": [
            row | {"provider_source_value": str(row["provider_id"])}
            for row in distinct_rows(visits, ["provider_id"])
        ],
    }


def _source(site: Site) -> Values:
    settings = site.settings
    about = "Synthetic data" if settings.synthetic else site.source.description.about
    return {
        "cdm_source_name": settings.name,
        "cdm_source_abbreviation": site.code,
        "cdm_holder": settings.name,
        "source_description": about,
        "cdm_etl_reference": f"omopfed {version('omopfed')}",
        # Both dates are the extract's, so that the same input gives the same rows on any day.
        "source_release_date": settings.covers.last,
        "cdm_release_date": settings.covers.last,
        "cdm_version": "5.4",
        "cdm_version_concept_id": fixed("cdm"),
        "vocabulary_version": site.vocabulary.version,
    }
