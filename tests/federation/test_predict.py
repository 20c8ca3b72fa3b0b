"""`omopfed predict`, on sites whose job has really run."""

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from contracts.contract import BUILT_IN
from tests.federation.releases import QUICK, trained
from tests.hospital import omopfed


def predict(site, *options):
    return omopfed(site.root, "predict", "--site", site.code, *options)


def risks(site, *options):
    ran = predict(site, *options)
    assert ran.status == 0, ran.err
    return pd.read_parquet(site.out / "predictions/risks.parquet")


def test_risks_are_calibrated_to_the_site_and_cover_stays_with_no_label(released):
    trained(released.root, *QUICK)
    scoring = pd.read_parquet(released.out / "detail/scoring")
    by_model = {model: risks(released, "--model", model) for model in ("lr", "rf", "mlp")}
    for table in by_model.values():
        assert set(table.stay_id) == set(scoring.stay_id)
        assert table.risk.between(0, 1, inclusive="neither").all()
        assert table.risk[table.flagged].min() >= table.risk[~table.flagged].max()
        known = table.dropna(subset="readmitted_30d")
        assert len(known) < len(table)
        # The other site's rate is over four times this one's.
        assert known.risk.mean() == pytest.approx(known.readmitted_30d.mean(), abs=0.015)
    assert roc_auc_score(known.readmitted_30d, by_model["lr"].risk[known.index]) > 0.65
    assert risks(released).equals(by_model["lr"])
    assert not by_model["lr"].equals(by_model["rf"])


def test_a_stay_that_is_not_yet_coded_is_flagged(released):
    trained(released.root, *QUICK, "--models", "lr")
    before = risks(released)
    stays = [row for row in released.read("visits") if row["class"] == "inpatient"]
    recent = {row["visit_id"] for row in sorted(stays, key=lambda row: row["start"])[-8:]}
    released.write(
        "diagnoses", [r for r in released.read("diagnoses") if r["visit_id"] not in recent]
    )
    assert released.run().status == 0
    after = risks(released)
    assert (~after.coded).sum() > (~before.coded).sum()
    assert f"{(~after.coded).sum()} are not yet coded" in predict(released).out
    sheet = pd.read_csv(released.out / "predictions/risks.csv")
    assert list(sheet.stay_id) == [f"'{each}" for each in after.stay_id]


def test_what_predict_refuses(released):
    def fails(status, words, *options):
        ran = predict(released, *options)
        assert (ran.status, words in ran.err) == (status, True), ran.err
        assert not (released.out / "predictions").exists()

    fails(1, "Run `omopfed federate` first")
    trained(released.root, *QUICK, "--models", "lr")
    fails(1, "The last study trained no rf", "--model", "rf")
    contract = released.root / "contract.yaml"
    contract.write_text(BUILT_IN.read_text().replace("min_age: 18", "min_age: 21"))
    fails(1, "was trained under another contract")
    contract.unlink()
    (released.out / "release/manifest.json").write_text("{}")
    fails(3, "Site B is refused")
    model = released.folder / "models/lr.safetensors"
    model.write_bytes(model.read_bytes()[:-9])
    fails(1, "lr.safetensors is damaged")
