"""The five hospitals at full size, from the command that `make federate` runs."""

import json
import shutil

import pandas as pd
import pyarrow.parquet as pq
import pytest

from contracts.cdm import cdm_tables
from tests.hospital import Hospital, omopfed, spark_submit

pytestmark = pytest.mark.slow

STAYS = {"A": 4200, "B": 3100, "C": 5600, "D": 1800, "E": 2300}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    root = tmp_path_factory.mktemp("demo")
    for site in STAYS:
        Hospital(root, site).fix_key()
    ran = omopfed(root, "demo")
    assert ran.status == 0, ran.out + ran.err
    assert ran.out.splitlines()[-1].endswith("at 5 sites. Open out/federation/index.html")
    return root


@pytest.fixture
def copy(demo, tmp_path):
    return shutil.copytree(demo, tmp_path / "study")


@pytest.mark.parametrize("site", STAYS)
def test_the_cohort_equals_the_truth(demo, site):
    truth = pd.read_parquet(demo / "sites" / site / "truth.parquet")
    cohort = pd.read_parquet(demo / "out" / site / "cohort").drop(columns=["stay_id", "person_id"])
    assert len(cohort) == STAYS[site]
    found, true = (
        f[cohort.columns].sort_values("admitted", ignore_index=True) for f in (cohort, truth)
    )
    true = true.astype(found.dtypes)
    pd.testing.assert_frame_equal(found, true, rtol=0, atol=1e-9)


@pytest.mark.parametrize("site", STAYS)
def test_no_unit_raises_an_alarm(demo, site):
    assert [unit for unit in Hospital(demo, site).report()["units"] if unit["problem"]] == []


def test_the_size_weighted_glucose_mean_is_the_pooled_mean(demo):
    cohorts = [pd.read_parquet(demo / "out" / site / "cohort") for site in STAYS]
    report = json.loads((demo / "out" / "federation" / "report.json").read_text())
    weighted = report["feature_means"]["glucose_mg_dl"]
    assert weighted == pytest.approx(pd.concat(cohorts).glucose_mg_dl.mean(), abs=1e-9)
    assert weighted == pytest.approx(114, abs=1.5)


def test_federation_is_as_good_as_pooling(demo):
    metrics = pd.read_csv(demo / "out" / "federation" / "metrics.csv")
    auroc = metrics[metrics.site == "within"].set_index(["model", "training"]).auroc
    for model in ("lr", "mlp"):
        assert auroc[model, "federated"] == pytest.approx(auroc[model, "pooled"], abs=0.025)
        assert auroc[model, "federated"] > 0.6


def test_molar_glucose_labelled_as_mass_stops_the_study(copy):
    site = Hospital(copy)
    relabelled = {"mmol/L": "mg/dL"}
    site.edit("CODE_VALUE", lambda row: {"DISPLAY": relabelled.get(row["DISPLAY"], row["DISPLAY"])})
    assert site.run().status == 3
    assert {"glucose_mg_dl.label"} <= site.failed()
    for report in ("report", "share"):
        assert "No unit label on glucose" in (site.out / report / "index.html").read_text()

    refused = omopfed(copy, "federate")
    assert refused.status == 3
    assert refused.err.startswith("Site B is refused: its last run failed the contract")
    assert (
        omopfed(copy, "federate", "--leave-out", "B", "--rounds", 1, "--extras", "none").status == 0
    )
    assert "B" not in set(pd.read_csv(copy / "out" / "federation" / "metrics.csv").site)


@pytest.mark.spark
def test_apache_spark_gives_the_same_rows(demo, copy):
    ran = spark_submit(copy, "--site", "B", options=())
    assert ran.status == 0, ran.err
    assert "on Apache Spark" in ran.out
    for table in ("cohort", "quarantine", "detail/events", *(f"omop/{n}" for n in cdm_tables())):
        sail, spark = (pq.read_table(root / "out" / "B" / table) for root in (demo, copy))
        assert sail.schema.types == spark.schema.types, table
        order = [(name, "ascending") for name in sail.column_names]
        assert sail.sort_by(order).to_pydict() == spark.sort_by(order).to_pydict(), table
    tensors = "out/B/release/features.safetensors"
    assert (demo / tensors).read_bytes() == (copy / tensors).read_bytes()
    assert Hospital(demo).report("share")["checks"] == Hospital(copy).report("share")["checks"]
