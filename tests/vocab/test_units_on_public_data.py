"""The figures in docs/units.md must not get worse."""

import os

import pytest

from benchmarks import units, units_data, units_evidence, units_spellings

pytestmark = pytest.mark.skipif("OMOPFED_DATA" not in os.environ, reason="needs OMOPFED_DATA")


@pytest.fixture(scope="module")
def mimic():
    return units_data.codes(units_data.mimic_labs())


def test_ucum_functional_tests_pass_as_well_as_the_librarys_own():
    passed = units_spellings.functional_tests()
    assert sum(passed["validation"]) >= 528
    assert passed["conversion"] == [True] * 30


def test_mimics_units_get_their_meaning():
    read = units_spellings.mimic_spellings()
    assert read.loc[read["right"], "rows"].sum() / read["rows"].sum() >= 0.999


@pytest.mark.slow
def test_missing_units_are_inferred(mimic):
    rates = units.inference_rates(units_evidence.inferences(mimic))
    assert rates["right"].min() >= 0.999
    assert rates["given"].min() >= 0.92
    assert rates.query("own_unit and ranges")["given"].min() >= 0.97


@pytest.mark.slow
def test_wrong_labels_are_caught(mimic):
    caught = units.detection_rates(units_evidence.injections(mimic)).loc["held out", "caught"]
    measured = {
        ("all", True): 110 / 112,
        ("all", False): 105 / 112,
        ("period", True): 1,
        ("period", False): 1,
        ("share", True): 1,
        ("share", False): 49 / 54,
    }
    assert [case for case, floor in measured.items() if caught[case] < floor] == []


@pytest.mark.slow
def test_right_labels_raise_no_alarm(mimic):
    others = [
        *units_data.codes(units_data.mimic_vitals()),
        *units_data.codes(units_data.synthea_csv()),
    ]
    assert units.raised(units_evidence.alarms(mimic + others)).empty
    assert units.raised(units_evidence.alarms(mimic, converted=True)).empty


@pytest.mark.slow
def test_syntheas_real_unit_errors_are_found_and_nothing_else():
    alarms = units.raised(units_evidence.alarms(units_data.codes(units_data.synthea_bundles())))
    found = {(row.analyte, row.label, row.doubt.likely_unit) for row in alarms.itertuples()}
    assert found == {("total_protein", "g/dL", "g/L"), ("globulin", "g/L", "g/dL")}
