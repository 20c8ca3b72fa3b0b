"""Writing demo sites: settings, maps, an extract, and the cohort that it must give."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from contracts.contract import BUILT_IN, built_in_contracts
from contracts.study import Study
from omopfed.demo import cerner, diabetes, epic, fhir, heart, meditech, openmrs, plain
from omopfed.demo.folder import (
    MAPPINGS,
    POSTCODE_LIST,
    TABLE,
    TRUTH,
    empty_extract,
    make_room,
    seal,
)
from omopfed.demo.frames import stack, write_csv
from omopfed.demo.hospitals import Hospital, load_preset, preset_path
from omopfed.demo.people import POSTCODES
from omopfed.demo.population import Population, draw_population
from omopfed.demo.public import Preparer
from omopfed.demo.writing import Setup, Writer
from vocab.errors import InputError

WRITERS: dict[str, Writer] = {
    "plain": plain.write,
    "epic": epic.write_clarity,
    "epic-ehi": epic.write_ehi,
    "cerner": cerner.write,
    "meditech-npr": meditech.write_npr,
    "meditech-mat": meditech.write_mat,
    "openmrs": openmrs.write,
    "fhir": fhir.write,
}
PUBLIC: dict[str, Preparer] = {"diabetes-130": diabetes.prepare, "heart-disease": heart.prepare}


@dataclass(frozen=True)
class Written:
    sites: list[str]
    with_waivers: list[str]
    notes: list[str]  # For the terminal.


def write_study(
    root: Path,
    preset: str = "five-hospitals",
    scale: float = 1,
    seed: int = 0,
    data: Path | None = None,
) -> Written:
    """Write a preset's sites and contract under `root`. If it cannot be, nothing is written."""
    preset_path(preset)
    if preset in PUBLIC:
        return _write_public(Study(root), preset, scale, seed, data)
    if data:
        raise InputError(f"The preset {preset} is generated, and reads no --data.")
    hospitals, study = load_preset(preset), Study(root)
    for hospital in hospitals.values():
        hospital.stays_at(scale)
    notes = make_room(study, list(hospitals), BUILT_IN, seed)
    for number, (site, hospital) in enumerate(hospitals.items()):
        population = draw_population(hospital, scale, (seed, number))
        write_site(study.site_folder(site), hospital, population, hospital.source)
    notes.append(f"Wrote the synthetic sites {', '.join(hospitals)} to sites/")
    return Written(list(hospitals), [], notes)


def _write_public(study: Study, preset: str, scale: float, seed: int, data: Path | None) -> Written:
    if data is None:
        raise InputError(
            f"The preset {preset} is real data. Download it from UCI, as docs/demo.md describes, "
            "and name its folder with --data."
        )
    if scale != 1:
        raise InputError(f"The preset {preset} is real data, which cannot be scaled.")
    sites = PUBLIC[preset](data)
    notes = make_room(study, list(sites), built_in_contracts()[preset], seed)
    for code, site in sites.items():
        folder = study.site_folder(code)
        write_csv(empty_extract(folder) / TABLE, site.stays)
        settings = {"source": "table", "extract": "extract", **site.settings}
        (folder / "site.yaml").write_text(yaml.safe_dump(settings, sort_keys=False))
        seal(folder)
    notes.append(f"Wrote the sites {', '.join(sites)} to sites/, from {data}")
    return Written(
        list(sites), [c for c, site in sites.items() if "waivers" in site.settings], notes
    )


def write_site(folder: Path, hospital: Hospital, population: Population, source: str) -> None:
    """Write a population with one of WRITERS. The site's key and other files are left alone."""
    extract = empty_extract(folder)
    setup = WRITERS[source](extract, hospital, population)
    settings = _settings(hospital, setup)
    if setup.mappings:
        write_csv(folder / MAPPINGS, stack(*setup.mappings))
        settings["mappings"] = [MAPPINGS]
    if setup.postcodes:
        write_csv(folder / POSTCODE_LIST, POSTCODES)
        settings["postcodes"] = POSTCODE_LIST
    population.truth.to_parquet(folder / TRUTH)
    (folder / "site.yaml").write_text(yaml.safe_dump(settings, sort_keys=False))


def _settings(hospital: Hospital, setup: Setup) -> dict[str, object]:
    first, last = hospital.covers
    return {
        "name": hospital.name,
        "synthetic": True,
        "extract": "extract",
        "covers": {"from": first, "to": last},
        "timezone": hospital.timezone,
        "governance": {"irb": "FICTIONAL-0000", "location": "Invented", "beds": hospital.beds},
        **setup.settings,
    }
