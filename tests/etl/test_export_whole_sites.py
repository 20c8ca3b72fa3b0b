"""Demo site B and MIMIC, with their vocabularies, in PostgreSQL under every key."""

import pyarrow.dataset as ds
import pytest

from contracts.cdm import cdm_tables
from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import write_site
from tests.etl.postgres import assert_every_key_is_enforced, server
from tests.etl.public.test_mimic import mimic  # noqa: F401
from tests.hospital import Hospital, omopfed

pytestmark = pytest.mark.slow


@pytest.fixture
def database():
    with server() as running:
        yield running


def load(site, database):
    """Return the rows of each of the site's tables, which must all have arrived."""
    ran = omopfed(site.root, "export", "--site", site.code, "--to", database.url)
    assert ran.status == 0, ran.err
    assert "Left out" not in ran.out
    assert_every_key_is_enforced(database)
    rows = {name: ds.dataset(site.out / "omop" / name).count_rows() for name in cdm_tables()}
    assert {name: database.ask(f"SELECT count(*) FROM {name}")[0][0] for name in rows} == rows
    return rows


def test_demo_site_b(tmp_path, database):
    site, preset = Hospital(tmp_path), load_preset("five-hospitals")["B"]
    write_site(site.folder, preset, draw_population(preset, 1), preset.source)
    rows = load(site.published(), database)
    assert all(rows[name] for name in ("visit_detail", "condition_era", "drug_era"))
    assert database.ask(
        "SELECT DISTINCT u.concept_code FROM measurement JOIN concept AS u "
        "ON u.concept_id = unit_concept_id WHERE unit_source_value = 'umol/L'"
    ) == [("mg/dL",)]


@pytest.mark.parametrize("mimic", ["sail"], indirect=True)
def test_mimic(mimic, public, database):  # noqa: F811
    rows = load(mimic, database)
    # Three of its 275 admissions continue another.
    assert (rows["person"], rows["visit_occurrence"], rows["visit_detail"]) == (100, 272, 6)
    for path in (public / "reference" / "athena").iterdir():
        lines = path.read_bytes().count(b"\n") - 1
        assert database.ask(f"SELECT count(*) FROM {path.stem}") == [(lines,)]
