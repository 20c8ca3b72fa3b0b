"""Blocking, warning and waiving; `validate`; and the contract as a suite of one's own."""

import json

import pandas as pd
import pytest
import yaml

from contracts.checks.suite import cohort_suite
from contracts.checks.verdict import great_expectations
from contracts.contract import BUILT_IN, load_contract
from tests.hospital import omopfed


def change_contract(site, limits=None, **features):
    contract = yaml.safe_load(BUILT_IN.read_text())
    contract["limits"] |= limits or {}
    for name, settings in features.items():
        contract["features"][name] |= settings
    (site.root / "contract.yaml").write_text(yaml.safe_dump(contract, sort_keys=False))


def validate(site):
    ran = omopfed(site.root, "validate", "--site", "B")
    assert ran.status in (0, 3), ran.err
    report = json.loads((site.root / "out" / "B.validate" / "report.json").read_text())
    return ran, {check["name"]: check for check in report["checks"]}


def test_validate_repeats_the_verdict_and_touches_nothing(released):
    before = released.snapshot()
    ran, checks = validate(released)
    assert ran.status == 0
    assert list(checks.values()) == released.report()["checks"]
    assert released.snapshot() == before


def test_the_contract_says_which_checks_block_and_a_site_may_waive(released):
    limits = {"warn": ["*.range"], "label_rate": [0.5, 0.7]}
    change_contract(
        released,
        limits,
        age={"range": [18, 65]},
        heart_rate={"min_complete": 1.0},
        glucose_mg_dl={"centre": [150, 250]},
    )
    released.configure(waivers={"glucose_mg_dl.centre": "Few have diabetes"})
    ran, checks = validate(released)

    def verdict(name):
        return checks[name]["status"], checks[name]["blocks"]

    assert ran.status == 3
    assert verdict("age.range") == ("fail", False)
    assert verdict("glucose_mg_dl.centre") == ("waived", False)
    for name in ("label.rate", "heart_rate.complete", "dqd.sourceConceptRecordCompleteness"):
        assert verdict(name) == ("fail", True)
        assert f"FAIL {name}" in ran.out


@pytest.mark.parametrize("check", ["dqd.isPrimaryKey", "glucose_mg_dl.label", "*"])
def test_schema_key_and_unit_checks_cannot_be_made_warnings(released, check):
    change_contract(released, {"warn": [check]})
    ran = released.run()
    assert (ran.status, "is not a check that may only warn" in ran.err) == (1, True)


def test_validate_refuses_a_cohort_that_the_contract_no_longer_describes(released):
    change_contract(released, diabetes={"days_before": 30})
    ran = omopfed(released.root, "validate", "--site", "B")
    assert (ran.status, "have changed since site B was run" in ran.err) == (1, True)


def test_the_suite_runs_in_plain_great_expectations(released):
    gx = great_expectations()
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    suite = gx.ExpectationSuite(**json.loads(cohort_suite(load_contract(released.root))))
    cohort = pd.read_parquet(released.out / "cohort")

    def failures(frame):
        batch = context.data_sources.pandas_default.read_dataframe(frame)
        return {
            r.expectation_config.meta["check"]
            for r in batch.validate(suite).results
            if not r.success
        }

    assert failures(cohort) == set()
    molar = cohort.assign(glucose_mg_dl=cohort.glucose_mg_dl / 18)
    assert failures(molar) == {"glucose_mg_dl.range", "glucose_mg_dl.centre"}
