"""Federation against pooling on the two public sets."""

import pytest

from benchmarks.study_accuracy import figures

pytestmark = pytest.mark.slow


def overall(rows, figure):
    return rows[rows.site == "all"].groupby(["model", "training"])[figure].mean()


def test_heart_disease_over_twenty_seeds(public, tmp_path):
    rows = figures(tmp_path, "heart-disease", public / "data/uci_heart_disease", 20, ["pooled"])
    accuracy = overall(rows, "accuracy")
    for model in ("lr", "rf", "mlp"):
        assert accuracy[model, "federated"] == pytest.approx(accuracy[model, "pooled"], abs=0.005)
        assert accuracy[model, "federated"] > 0.75


def test_diabetes_130_on_one_seed(public, tmp_path):
    """The benchmark has five seeds, and all 50 rounds."""
    data = public / "data/uci_diabetes_130"
    rows = figures(tmp_path, "diabetes-130", data, 1, ["pooled"], rounds=15)
    auroc = overall(rows, "auroc")
    for model in ("lr", "rf", "mlp"):
        assert auroc[model, "federated"] == pytest.approx(auroc[model, "pooled"], abs=0.005)
        # One seed's figure varies by about 0.01. Above 0.70, suspect leakage.
        assert 0.65 < auroc[model, "federated"] < 0.70
        assert auroc[model, "federated"] > auroc[model, "local"]
