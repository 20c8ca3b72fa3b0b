"""The presets other than the default, and one preset after another in a folder."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from contracts.contract import BUILT_IN, load_contract
from contracts.release import open_release
from contracts.study import Study
from omopfed.demo import diabetes
from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from tests.hospital import Hospital, omopfed

HEART_SITES = ["cleveland", "hungary", "long-beach", "switzerland"]
THREE = ("--preset", "three-hospitals", "--scale", 0.05)


@pytest.fixture
def heart(tmp_path_factory):
    """The arguments for made-up files in the form of the Heart Disease set."""
    folder = tmp_path_factory.mktemp("download")
    for name in ("cleveland", "hungarian", "switzerland", "va"):
        rows = ["50,1,4,130,0,0,0,150,0,.5,?,?,?,2", "51,0,3,?,200,0,0,150,0,0,1,0,3,0"]
        (folder / f"processed.{name}.data").write_text("\n".join(rows))
    return "--preset", "heart-disease", "--data", folder


def write(root, *arguments):
    return omopfed(root, "demo", "--write-only", *arguments)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("site", "stays", "age", "shares", "days"),
    [
        ("ABC", 5800, 57.2, [0.52, 0.23, 0.46, 0.08], 5.2),
        ("FGH", 4700, 55.9, [0.50, 0.20, 0.42, 0.07], 4.9),
        ("XYZ", 4700, 58.7, [0.53, 0.25, 0.48, 0.09], 5.5),
    ],
)
def test_three_hospitals_have_their_stated_figures(site, stays, age, shares, days):
    """Within about three standard errors."""
    truth = draw_population(load_preset("three-hospitals")[site]).truth
    flags = truth.assign(sex=truth.sex == "female")[
        ["sex", "diabetes", "hypertension", "heart_failure"]
    ]
    assert len(truth) == stays
    assert truth.age.mean() == pytest.approx(age, abs=0.9)
    assert flags.mean().tolist() == pytest.approx(shares, abs=0.025)
    assert truth.length_of_stay_days.mean() == pytest.approx(days, abs=0.17)


def test_one_preset_replaces_another(tmp_path, heart):
    built_in = load_contract(tmp_path)
    assert write(tmp_path, *heart, "--seed", 3).status == 0
    contract = load_contract(tmp_path)
    assert (contract.name, contract.seed) == ("heart-disease", built_in.seed + 3)
    assert [row["patient_id"] for row in Hospital(tmp_path, "hungary").read("stays")] == ["1"]
    (tmp_path / "out/hungary/release").mkdir(parents=True)
    (tmp_path / "sites/hungary/notes.txt").write_text("mine")

    assert "Removed the earlier demo's sites cleveland" in write(tmp_path, *THREE).out
    assert Study(tmp_path).sites() == ["ABC", "FGH", "XYZ"]
    assert not (tmp_path / "contract.yaml").exists() and not (tmp_path / "out/hungary").exists()
    assert (tmp_path / "sites/hungary/notes.txt").read_text() == "mine"

    assert write(tmp_path, *heart).status == 0
    assert Study(tmp_path).sites() == HEART_SITES


def test_the_seed_changes_the_split_of_generated_hospitals_too(tmp_path):
    built_in = load_contract(tmp_path)
    write(tmp_path, *THREE, "--seed", 1)
    assert load_contract(tmp_path) == built_in.model_copy(update={"seed": built_in.seed + 1})


def own_contract(root, heart):
    (root / "contract.yaml").write_text(BUILT_IN.read_text())


def own_site(root, heart):
    Hospital(root, "ours").configure()


def own_rows_in_a_demo_site(root, heart):
    write(root, *heart)
    Hospital(root, "hungary").edit("stays", lambda row: {"age": 70})


@pytest.mark.parametrize("prepare", [own_contract, own_site, own_rows_in_a_demo_site])
def test_a_real_preset_leaves_someone_s_own_study_alone(tmp_path, heart, prepare):
    prepare(tmp_path, heart)
    before = files(tmp_path)
    ran = write(tmp_path, *heart)
    assert ran.status == 1
    assert "Run the demo in another folder" in ran.err
    assert files(tmp_path) == before


def test_an_edited_demo_contract_is_kept(tmp_path, heart):
    write(tmp_path, *heart)
    path = tmp_path / "contract.yaml"
    edited = path.read_text().replace("min_patients: 20", "min_patients: 30")
    path.write_text(edited)
    assert "Kept this folder's contract" in write(tmp_path, *heart, "--seed", 1).out
    assert write(tmp_path, *THREE).status == 1
    assert (path.read_text(), Study(tmp_path).sites()) == (edited, HEART_SITES)


def test_an_unusable_request_writes_nothing(tmp_path, heart):
    def refusal(*arguments):
        ran = write(tmp_path, *arguments)
        assert (ran.status, files(tmp_path)) == (1, {})
        return ran.err

    assert "name its folder with --data" in refusal(*heart[:2])
    assert "cannot be scaled" in refusal(*heart, "--scale", 2)
    assert "reads no --data" in refusal(*heart[2:])
    assert "has no diabetic_data.csv" in refusal("--preset", "diabetes-130", *heart[2:])
    (heart[3] / "processed.va.data").write_text("50,1,4,130,0,0,0,150,0,.5,?,?,?,2\n51,0,3")
    assert "processed.va.data is not the file that UCI publishes" in refusal(*heart)


def releases(root):
    contract, study = load_contract(root), Study(root)
    return {site: open_release(study.output(site), contract).tensors for site in study.sites()}


def pages(root):
    return [path.read_text().lower() for path in root.glob("out/**/index.html")]


@pytest.mark.slow
def test_three_hospitals_give_their_truth(tmp_path):
    write(tmp_path, *THREE)
    ran = omopfed(tmp_path, "run", "--all")
    assert ran.status == 0, ran.out + ran.err
    for site in Study(tmp_path).sites():
        truth = pd.read_parquet(tmp_path / "sites" / site / "truth.parquet")
        cohort = pd.read_parquet(tmp_path / "out" / site / "cohort")[truth.columns]
        found = cohort.sort_values("admitted", ignore_index=True)
        pd.testing.assert_frame_equal(found, truth.astype(found.dtypes), rtol=0, atol=1e-9)


@pytest.mark.slow
def test_heart_disease_from_the_download_to_a_report(tmp_path, public):
    data = public / "data/uci_heart_disease"
    ran = omopfed(tmp_path, "demo", "--preset", "heart-disease", "--data", data)
    assert ran.status == 0, ran.out + ran.err
    released = releases(tmp_path)
    assert [len(released[site].labels) for site in HEART_SITES] == [303, 261, 130, 46]
    assert released["switzerland"].labels.sum() == 45
    cholesterol = load_contract(tmp_path).columns.index("cholesterol_mg_dl")
    assert np.isnan(released["switzerland"].features[:, cholesterol]).all()
    assert np.nanmin(released["long-beach"].features[:, cholesterol]) > 0
    manifest = json.loads((tmp_path / "out/switzerland/release/manifest.json").read_text())
    assert list(manifest["waivers"]) == ["label.rate"]
    assert len(pages(tmp_path)) > 8 and not any("synthetic" in page for page in pages(tmp_path))


@pytest.mark.slow
def test_diabetes_sites_do_not_depend_on_the_label(tmp_path, public):
    data = public / "data/uci_diabetes_130"
    rows = pd.read_csv(data / "diabetic_data.csv.gz", dtype=str, keep_default_na=False)
    rows.assign(readmitted="NO").to_csv(tmp_path / "diabetic_data.csv", index=False)
    real, blind = diabetes.prepare(data), diabetes.prepare(tmp_path)
    for site in real:
        one, other = (each[site].stays.drop(columns="readmitted_30d") for each in (real, blind))
        assert one.equals(other)
    assert sum(site.stays.patient_id.nunique() for site in real.values()) == 69_990


@pytest.mark.slow
def test_scikit_learn_finds_the_usual_signal_in_the_diabetes_releases(tmp_path, public):
    """With -s, it prints the figures of docs/demo.md. Above 0.70, a feature would be leaking."""
    write(tmp_path, "--preset", "diabetes-130", "--data", public / "data/uci_diabetes_130")
    for site in Study(tmp_path).sites():
        Hospital(tmp_path, site).fix_key()
    assert omopfed(tmp_path, "run", "--all").status == 0
    assert len(pages(tmp_path)) == 10
    assert all("split into sites is artificial" in page for page in pages(tmp_path))
    assert not any("synthetic" in page for page in pages(tmp_path))

    released = releases(tmp_path).values()
    x = np.nan_to_num(np.vstack([each.features for each in released]).astype(np.float32))
    y = np.concatenate([each.labels for each in released])
    patients = np.concatenate([each.patient_keys[each.patients] for each in released])
    assert (x.shape, y.sum()) == ((99_343, 199), 11_314)
    models = {
        "logistic": make_pipeline(StandardScaler(), LogisticRegression(alpha=100)),
        "forest": RandomForestClassifier(40, min_samples_leaf=20, random_state=0),
    }
    for name, model in models.items():
        auroc = np.mean(
            [
                roc_auc_score(y[test], model.fit(x[train], y[train]).predict_proba(x[test])[:, 1])
                for train, test in GroupKFold(5).split(x, y, patients)
            ]
        )
        print(f"{name}: AUROC {auroc:.3f}")
        assert 0.655 < auroc < 0.70
