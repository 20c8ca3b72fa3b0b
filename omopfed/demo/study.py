"""Writing demo sites: settings, maps, an extract, and the cohort that it must give."""

import shutil
from pathlib import Path

import yaml

from contracts.documents import read_yaml
from contracts.study import Study
from omopfed.demo import cerner, epic, fhir, meditech, openmrs, plain
from omopfed.demo.frames import stack, write_csv
from omopfed.demo.hospitals import Hospital, load_preset
from omopfed.demo.people import POSTCODES
from omopfed.demo.population import Population, draw_population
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

_MARK = ".demo"  # In every site folder that the demo wrote.
_MAPPINGS, _POSTCODES = "mappings.csv", "postcodes.csv"


def write_study(
    root: Path, preset: str = "five-hospitals", scale: float = 1, seed: int = 0
) -> list[str]:
    """Write a preset's sites under `root`, and return their names."""
    hospitals, study = load_preset(preset), Study(root)
    for site, hospital in hospitals.items():  # Fail before anything is written.
        hospital.stays_at(scale)
        _refuse_if_foreign(study.site_folder(site))
    for number, (site, hospital) in enumerate(hospitals.items()):
        population = draw_population(hospital, scale, (seed, number))
        write_site(study.site_folder(site), hospital, population, hospital.source)
    return list(hospitals)


def write_site(folder: Path, hospital: Hospital, population: Population, source: str) -> None:
    """Write a population with one of WRITERS. The site's key and other files are left alone."""
    _refuse_if_foreign(folder)
    extract = folder / "extract"
    if extract.exists():
        shutil.rmtree(extract)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    (folder / _MARK).touch()
    extract.mkdir()
    setup = WRITERS[source](extract, hospital, population)
    settings = _settings(hospital, setup)
    if setup.mappings:
        write_csv(folder / _MAPPINGS, stack(*setup.mappings))
        settings["mappings"] = [_MAPPINGS]
    if setup.postcodes:
        write_csv(folder / _POSTCODES, POSTCODES)
        settings["postcodes"] = _POSTCODES
    population.truth.to_parquet(folder / "truth.parquet")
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


def _refuse_if_foreign(folder: Path) -> None:
    """A demo site that someone has since turned into a real one counts as theirs."""
    settings = folder / "site.yaml"
    held = {path.name for path in folder.glob("*")} - {"pseudonym.key"}
    real = settings.exists() and dict(read_yaml(settings) or {}).get("synthetic") != "true"
    if real or (held and _MARK not in held):
        raise InputError(
            f"{folder} is not a demo site, and the demo would overwrite it. "
            "Run the demo in another folder, or move this site."
        )
