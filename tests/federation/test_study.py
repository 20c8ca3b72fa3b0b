"""A whole study through the command: its files, its report in a browser, and its extras."""

import shlex
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from federation.models import load_model
from federation.splits import TEST, split
from tests.federation.releases import (
    CONTRACT,
    QUICK,
    column,
    draw,
    release,
    row,
    set_privacy,
    study,
    trained,
    with_column,
)
from tests.hospital import omopfed

NAME = "<img src=x onerror=alert(1)> & Sons"
SITES = {"A": draw(1800, 0), "B": draw(900, 1, log_odds=0), "=tiny": draw(60, 2)}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    root = tmp_path_factory.mktemp("study")
    for site, tensors in SITES.items():
        release(root, site, tensors, name=NAME, governance={"irb": NAME, "regulations": ["NDPR"]})
    return root, trained(root, "--rounds", 4, "--local-epochs", 2)


def test_the_tables_have_a_row_for_each_model_training_and_site(whole):
    folder = whole[0] / "out/federation"
    metrics, training = (pd.read_csv(folder / f"{name}.csv") for name in ("metrics", "training"))
    pairs = [(m, t) for m in ("lr", "rf", "mlp") for t in ("local", "pooled", "federated")]
    assert list(zip(training.model, training.training, strict=True)) == pairs
    assert list(metrics.site) == ["'=tiny", "A", "B", "within", "all"] * 9
    figures = metrics[["auroc", "pr_auc", "accuracy", "precision", "recall", "f1", "brier"]]
    assert figures[metrics.site != "'=tiny"].notna().all(axis=None)
    assert figures[metrics.site == "'=tiny"].isna().all(axis=None)
    mlp = training.iloc[-1]
    weights = sum(a.size for a in load_model(folder / "mlp.safetensors").model.arrays.values())
    assert (mlp.rounds, mlp.local_epochs, mlp.hidden) == (4, 2, "64-32")
    assert mlp.bytes_per_round == pytest.approx(3 * 2 * 8 * weights, rel=0.03)


def test_the_mean_within_sites_is_weighted_by_stays(whole):
    a, b, within = (row(whole[1], "rf", "federated", site) for site in ("A", "B", "within"))
    mean = np.average([a["auroc"], b["auroc"]], weights=[a["stays"], b["stays"]])
    assert within["auroc"] == pytest.approx(mean, abs=1e-4)
    assert a["auroc"] - a["auroc_low"] > within["auroc"] - within["auroc_low"] > 0


def test_feature_means_are_the_pooled_means(whole):
    glucose = np.concatenate([column(each.features, "glucose_mg_dl") for each in SITES.values()])
    assert whole[1]["feature_means"]["glucose_mg_dl"] == pytest.approx(
        np.nanmean(glucose), abs=1e-9
    )


def test_the_coordinators_models_hold_nothing_of_one_site(whole):
    shared = load_model(whole[0] / "out/federation/lr.safetensors")
    a, b = (load_model(whole[0] / f"sites/{site}/models/lr.safetensors") for site in "AB")
    assert shared.own == {}
    assert np.array_equal(shared.model.arrays["weight0"], b.model.arrays["weight0"])
    assert a.own["offset"] < 0 < b.own["offset"]


def test_a_model_carries_over_to_a_site_that_it_has_not_seen(whole):
    seen, unseen, moved = (row(whole[1], "lr", t, "A") for t in ("federated", "unseen", "moved"))
    assert unseen["auroc"] != seen["auroc"]
    assert moved["auroc"] < unseen["auroc"] == pytest.approx(seen["auroc"], abs=0.05)


def test_the_attack_succeeds_on_the_overfitted_control_and_hardly_on_a_regression(whole):
    found = {(each["model"], each["training"]): each for each in whole[1]["attack"]}
    assert {t for m, t in found if m == "mlp"} == {"pooled", "federated", "epsilon 8"}
    control, regression = found["control", "pooled"], found["lr", "federated"]
    assert control["auroc_low"] > 0.6 > regression["auroc_high"]
    assert control["at_1_percent"] > 0.04
    assert control["at_0_1_percent"] is None, "there are too few others for that rate"


def test_the_report_in_a_browser(whole, browser):
    root, report = whole
    page = browser(root / "out/federation/index.html")
    for link in page.locator("nav a").all():
        assert page.locator(link.get_attribute("href")).is_visible()
    text = page.inner_text("body")
    for words in (NAME, "NDPR", "Synthetic data", "TRIPOD+AI", "The attack succeeds on it"):
        assert words in text
    assert not {"None", "nan", "inf"} & set(text.split())
    for table, figures in (
        ("#headline", row(report, "mlp", "federated", "within")),
        ("#epsilon", row(report, "lr", "epsilon 3", "all")),
    ):
        assert f"{figures['auroc']:.3f}" in page.inner_text(table)
    assert f"{row(report, 'rf', 'federated', 'B')['gain']:+.3f}" in page.inner_text("#gains")
    for title in ("ROC", "Precision and recall", "Calibration"):
        for chart in page.get_by_role("img", name=title).all():
            frame, line = chart.bounding_box(), chart.locator(".federated").bounding_box()
            assert frame["width"] > line["width"] > 30
            assert (
                frame["y"] < line["y"] < line["y"] + line["height"] < frame["y"] + frame["height"]
            )
    assert page.locator(".chart").count() == 11
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_a_private_studys_report_in_a_browser(tmp_path, browser):
    trained(study(tmp_path, {"A": 600, "B": 600}, {"epsilon": 8}), "--rounds", 1)
    page = browser(tmp_path / "out/federation/index.html")
    assert page.inner_text("#budgets").count("1e-06") == 2
    assert "No site publishes figures on its cohort" in page.inner_text("body")


def test_the_reports_command_repeats_the_study(tmp_path):
    root = study(tmp_path, {"A": 400, "B": 400})
    first = trained(root, *QUICK, "--seed", 0, "--proximal", 0.5, "--server-optimiser", "adam")
    again = trained(root, *shlex.split(first["command"])[2:])
    assert (again["id"], again["metrics"]) == (first["id"], first["metrics"])
    assert first["plan"]["seed"] == 0
    assert trained(root, *QUICK, "--models", "lr")["id"] != first["id"]


def test_the_test_part_shapes_no_model_or_threshold(tmp_path):
    def models():
        trained(tmp_path, *QUICK)
        saved = map(load_model, sorted(tmp_path.glob("sites/A/models/*.safetensors")))
        arrays = (each.model.arrays | each.own for each in saved)
        return [np.concatenate([each[name].ravel() for name in sorted(each)]) for each in arrays]

    tensors = draw(500, 0)
    release(tmp_path, "A", tensors)
    before, tested = models(), split(tensors, CONTRACT.seed, tmp_path / "sites/A") == TEST
    changed = with_column(tensors, "glucose_mg_dl", lambda values: values + 50 * tested)
    release(tmp_path, "A", replace(changed, labels=tensors.labels ^ tested))
    assert [np.array_equal(*pair) for pair in zip(before, models(), strict=True)] == [True] * 3


def test_a_site_publishes_only_what_it_allows(tmp_path):
    root = study(tmp_path, {"A": 600, "B": 600, "C": 600})
    set_privacy(root, "B", {"publish": []})
    set_privacy(root, "C", {"publish": ["metrics"]})
    report = trained(root, "--models", "lr", "--extras", "pooled,unseen")
    said = {site: {m["topic"] for m in report["published"] if m["site"] == site} for site in "BC"}
    assert said == {"B": {"site"}, "C": {"site", "metrics"}}
    assert row(report, "lr", "federated", "B")["auroc"] is None


def test_a_wild_value_or_a_site_of_two_patients_spoils_no_model(tmp_path):
    release(tmp_path, "A", with_column(draw(900, 0), "age", lambda v: np.r_[1e12, v[1:]]))
    two = draw(2, 1)
    pair = {"labels": np.arange(2), "patients": np.arange(2), "patient_keys": np.arange(2)}
    release(tmp_path, "B", replace(two, **pair))
    report = trained(tmp_path, "--rounds", 8, "--extras", "pooled,unseen")
    assert all(row(report, m, "federated", "A")["auroc"] > 0.65 for m in ("lr", "rf", "mlp"))


def test_a_study_of_few_patients_trains_and_shows_no_figure(tmp_path):
    report = trained(study(tmp_path, {"A": 70}), "--rounds", 2, "--extras", "pooled,unseen,attack")
    assert {each["auroc"] for each in report["metrics"] + report["attack"]} == {None}
    assert (report["learning"], report["plots"]) == ({}, {})


@pytest.mark.slow
def test_fifty_sites(tmp_path):
    root = study(tmp_path, {f"S{number:02}": 300 for number in range(50)})
    ran = omopfed(root, "federate", "--rounds", 10, "--extras", "pooled")
    assert ran.out.endswith("at 50 sites. Open out/federation/index.html\n"), ran.err
    metrics = pd.read_csv(root / "out/federation/metrics.csv")
    auroc = metrics[metrics.site == "all"].set_index(["model", "training"]).auroc
    for model in ("lr", "rf", "mlp"):
        assert auroc[model, "federated"] == pytest.approx(auroc[model, "pooled"], abs=0.01)
        assert auroc[model, "federated"] > auroc[model, "local"] + 0.02
