"""The demo's generator, and how it treats a study folder."""

import pandas as pd
import pytest
import yaml

from contracts.contract import load_contract
from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import WRITERS, write_site, write_study
from vocab.errors import InputError

HOSPITALS = load_preset("five-hospitals")
MMOL_L = 18.0182
SMALL = 0.02


@pytest.fixture(scope="module")
def truths():
    return {site: draw_population(hospital).truth for site, hospital in HOSPITALS.items()}


@pytest.fixture(scope="module")
def smallest():
    return draw_population(HOSPITALS["E"], 20 / HOSPITALS["E"].index_stays)


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    ("site", "stays", "readmitted", "mean", "sd"),
    [
        ("A", 4200, 462, 104, 22),
        ("B", 3100, 279, 5.8 * MMOL_L, 1.3 * MMOL_L),
        ("C", 5600, 1008, 118, 30),
        ("D", 1800, 738, 8.9 * MMOL_L, 2.4 * MMOL_L),
        ("E", 2300, 161, 99, 19),
    ],
)
def test_a_hospital_has_its_stated_figures(truths, site, stays, readmitted, mean, sd):
    truth = truths[site]
    assert (len(truth), truth.readmitted_30d.sum()) == (stays, readmitted)
    glucose = truth.glucose_mg_dl
    assert (glucose.mean(), glucose.std()) == pytest.approx((mean, sd), abs=0.1)
    assert truth.admitted.is_unique


def test_the_truth_has_every_feature_and_the_label(truths, tmp_path):
    contract = load_contract(tmp_path)
    assert set(truths["A"]) == {"admitted", "discharged", contract.label.name, *contract.features}


def test_admissions_stay_level(truths):
    by_year = truths["C"].admitted.dt.year.value_counts()[[2021, 2022, 2023, 2024]]
    assert by_year.min() > 0.8 * by_year.max()


def test_readmission_depends_on_the_features(truths):
    rates = truths["C"].groupby("heart_failure").readmitted_30d.mean()
    assert rates[1] > 1.2 * rates[0]


@pytest.mark.slow
def test_the_seed_decides_every_byte(tmp_path):
    for folder, seed in (("one", 1), ("same", 1), ("other", 2)):
        assert write_study(tmp_path / folder, scale=SMALL, seed=seed).sites == list("ABCDE")
    assert files(tmp_path / "one") == files(tmp_path / "same") != files(tmp_path / "other")


@pytest.mark.parametrize("source", WRITERS)
def test_the_smallest_hospital_can_be_written(source, smallest, tmp_path):
    write_site(tmp_path, HOSPITALS["E"], smallest, source)
    assert len(pd.read_parquet(tmp_path / "truth.parquet")) == 20
    assert yaml.safe_load((tmp_path / "site.yaml").read_text())["synthetic"] is True


def test_rewriting_replaces_the_extract_and_keeps_the_key(smallest, tmp_path):
    write_site(tmp_path, HOSPITALS["E"], smallest, "plain")
    (tmp_path / "pseudonym.key").write_text("kept")
    write_site(tmp_path, HOSPITALS["E"], smallest, "cerner")
    assert (tmp_path / "pseudonym.key").read_text() == "kept"
    assert not (tmp_path / "extract" / "patients.csv").exists()


@pytest.mark.parametrize(
    "own",
    [
        {"site.yaml": "name: Ours\n"},
        {"site.yaml": "synthetic: true\n"},
        {"extract/patients.csv": "patient_id\n"},
        {"site.yaml": "name: Once a demo\n", ".demo": ""},
    ],
)
def test_nothing_is_written_if_a_site_is_someone_else_s(own, tmp_path):
    (tmp_path / "sites/E/extract").mkdir(parents=True)
    for name, text in own.items():
        (tmp_path / "sites/E" / name).write_text(text)
    before = files(tmp_path)
    with pytest.raises(InputError, match="sites/E is not a demo site"):
        write_study(tmp_path, scale=SMALL)
    assert files(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"preset": "five-hospital"}, "closest: five-hospitals"), ({"scale": 0.01}, "larger scale")],
)
def test_an_unusable_request_writes_nothing(arguments, message, tmp_path):
    with pytest.raises(InputError, match=message):
        write_study(tmp_path, **arguments)
    assert not files(tmp_path)


def test_fhir_is_the_same_when_written_in_many_batches(smallest, tmp_path, monkeypatch):
    write_site(tmp_path / "whole", HOSPITALS["E"], smallest, "fhir")
    monkeypatch.setattr("omopfed.demo.json_text.BATCH_ROWS", 40)
    write_site(tmp_path / "batches", HOSPITALS["E"], smallest, "fhir")
    assert files(tmp_path / "batches") == files(tmp_path / "whole")
