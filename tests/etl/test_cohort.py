"""The study's rules, one patient for each."""

import pytest

from contracts.contract import BUILT_IN
from tests.etl.patients import (
    ADMITTED,
    OWN,
    assert_as_expected,
    born,
    coded,
    glucose,
    later,
    stays_by_rule,
    visit,
    write_patients,
)
from tests.hospital import ENGINES, Hospital

RULES = {
    "a plain stay": ([visit()], [{"length_of_stay_days": 4, "readmitted_30d": 0, "diabetes": 0}]),
    "readmitted on day 1": ([visit(), later(1)], [{"readmitted_30d": 1}]),
    "readmitted on day 30": ([visit(), later(30)], [{"readmitted_30d": 1}]),
    "not on day 31": ([visit(), later(31)], [{"readmitted_30d": 0}]),
    "observation counts": (
        [visit(), later(3, **{"class": "observation"})],
        [{"readmitted_30d": 1}],
    ),
    "emergency does not": ([visit(), later(3, **{"class": "emergency"})], [{"readmitted_30d": 0}]),
    "rehabilitation does not": (
        [visit(), later(3, **{"class": "non_acute"})],
        [{"readmitted_30d": 0}],
    ),
    "a planned stay counts": ([visit(), later(3, planned="yes")], [{"readmitted_30d": 1}]),
    "the same day continues": (
        [
            visit(disposition="acute_transfer"),
            visit("2023-03-05 20:00", "2023-03-09 09:00", disposition="ama"),
        ],
        [{"length_of_stay_days": 8, "discharge_disposition": "ama", "readmitted_30d": 0}],
    ),
    "a visit inside another does not end it": (
        [
            visit(end="2023-03-20 09:00"),
            visit("2023-03-02", "2023-03-03", disposition="ama"),
            visit("2023-03-10", "2023-03-11"),
        ],
        [{"length_of_stay_days": 19, "discharge_disposition": "home"}],
    ),
    "a forgotten discharge swallows nothing": ([visit("2021-01-01", None), visit()], [{"age": 63}]),
    "a fatal readmission counts": (
        [visit(), visit("2023-03-10", "2023-03-12", disposition="death")],
        [{"readmitted_30d": 1}],
    ),
    "hospice": ([visit(disposition="hospice")], []),
    "transfer": ([visit(disposition="acute_transfer")], []),
    "a death that the disposition misses": (
        [born("1960-01-01", death_date="2023-03-05"), visit()],
        [],
    ),
    "no disposition": ([visit(disposition=None)], [{"discharge_disposition": "unknown"}]),
    "29 days after covers begins": ([visit("2020-01-30", "2020-02-02")], []),
    "30 days after": ([visit("2020-01-31", "2020-02-02")], [{"length_of_stay_days": 2}]),
    "30 days before covers ends": (
        [visit("2025-11-30", "2025-12-01")],
        [{"length_of_stay_days": 1}],
    ),
    "29 days before": ([visit("2025-11-30", "2025-12-02")], []),
    "a recent discharge, coded": (
        [
            visit("2025-12-10", "2025-12-12"),
            glucose("2025-12-11", 140),
            coded("diagnoses", "ICD10CM", "I10", "2025-12-20", **OWN),
        ],
        [],
    ),
    "a recent discharge, with older diagnoses only": (
        [visit("2025-12-10", "2025-12-14"), coded("diagnoses", "ICD10CM", "I10", "2025-11-20")],
        [],
    ),
    "a recent death": ([visit("2025-12-10", "2025-12-15", disposition="death")], []),
    "a day short of 18": ([born("2005-03-02"), visit()], []),
    "18 today": ([born("2005-03-01"), visit()], [{"age": 18}]),
    "age is capped": ([born("1920-01-01"), visit()], [{"age": 90}]),
    "prior stays": (
        [
            visit("2023-01-28", "2023-01-29"),
            visit("2023-01-30", "2023-01-30", disposition="acute_transfer"),
            visit(),
        ],
        [{"prior_admissions_30d": 0}, {"prior_admissions_30d": 1}],
    ),
    "the last result before discharge": (
        [
            visit(),
            glucose("2023-03-02", 200),
            glucose("2023-03-05 12:00", 110),
            glucose("2023-03-05 12:01", 90, **OWN),
        ],
        [{"glucose_mg_dl": 110}],
    ),
    "before admission, if linked": (
        [visit(), glucose("2023-03-01 07:00", 150, **OWN)],
        [{"glucose_mg_dl": 150}],
    ),
    "before admission, if not": (
        [visit(), glucose("2023-03-01 07:00", 150)],
        [{"glucose_mg_dl": None}],
    ),
    "never urine, an unknown unit or an impossible value": (
        [
            *(visit(), glucose("2023-03-02", 120), glucose("2023-03-03", 500, code="2350-7")),
            *(glucose("2023-03-04", 7, unit="?"), glucose("2023-03-05", 99999)),
        ],
        [{"glucose_mg_dl": 120}],
    ),
    "a condition 365 days before": (
        [visit(), coded("diagnoses", "ICD10CM", "I10", "2022-03-01")],
        [{"hypertension": 1}],
    ),
    "366 days before": (
        [visit(), coded("diagnoses", "ICD10CM", "I10", "2022-02-28")],
        [{"hypertension": 0}],
    ),
    "coded after discharge": (
        [
            visit(),
            coded("diagnoses", "ICD9CM", "4280", "2023-03-20", **OWN),
            coded("diagnoses", "ICD10CM", "I10", "2023-03-20"),
        ],
        [{"heart_failure": 1, "hypertension": 0}],
    ),
    "a prefix needs no concept, but its own system": (
        [
            visit(),
            coded("diagnoses", "ICD10CM", "E1342", ADMITTED),
            coded("diagnoses", "local", "J44", ADMITTED),
        ],
        [{"diabetes": 1, "copd": 0}],
    ),
    "a listed concept": (
        [visit(), coded("diagnoses", "SNOMED", "44054006", ADMITTED)],
        [{"diabetes": 1}],
    ),
    "an operation": (
        [visit(), coded("procedures", "ICD9Proc", "3615", "2023-03-01")],
        [{"procedure_flag": 1}],
    ),
    "imaging": (
        [visit(), coded("procedures", "ICD10PCS", "BW03ZZZ", "2023-03-02")],
        [{"procedure_flag": 0}],
    ),
    "ingredients count once, and home medication not at all": (
        [
            visit(),
            coded("medications", "RxNorm", "313782", "2023-03-02"),  # acetaminophen
            coded("medications", "RxNorm", "857005", "2023-03-03"),  # the same, with hydrocodone
            coded("medications", "RxNorm", "243670", "2023-03-03", type="statement"),
        ],
        [{"medications_count": 2}],
    ),
}


@pytest.fixture(scope="module", params=ENGINES)
def site(request, tmp_path_factory):
    site = Hospital(tmp_path_factory.mktemp("rules")).configure()
    write_patients(site, RULES)
    return site.published(request.param)


@pytest.fixture(scope="module")
def stays(site):
    return stays_by_rule(site, RULES)


@pytest.mark.parametrize("rule", RULES)
def test_rule(stays, rule):
    assert_as_expected(stays[rule], RULES[rule][1])


def test_scoring_is_the_cohort_and_the_discharges_that_await_a_label(site):
    scoring = {row["stay_id"]: row for row in site.table("detail/scoring")}
    for stay in site.table("cohort"):
        assert scoring.pop(stay["stay_id"]).items() > stay.items()
    awaiting = sorted(scoring.values(), key=lambda row: row["discharged"])
    known = {"readmitted_30d": None, "age": 65}
    assert_as_expected(
        awaiting,
        [
            known | {"length_of_stay_days": 2, "coded": False},
            known | {"glucose_mg_dl": 140, "hypertension": 1, "coded": True},
            known | {"hypertension": 1, "coded": False},
        ],
    )


def test_another_contract_changes_the_study_without_python(hospital):
    text = BUILT_IN.read_text().replace("count_planned: true", "count_planned: false")
    text = text.replace("coded_after_discharge: true", "coded_after_discharge: false")
    text = text.replace("glucose_mg_dl", "glucose").replace("unit: mg/dL", "unit: mmol/L", 1)
    (hospital.root / "contract.yaml").write_text(text + "analytes: {glucose: {unit: mmol/L}}\n")
    write_patients(hospital, RULES)
    found = {
        rule: own[0] for rule, own in stays_by_rule(hospital.published(), RULES).items() if own
    }
    assert found["a planned stay counts"]["readmitted_30d"] == 0
    assert found["coded after discharge"]["heart_failure"] == 0
    assert found["the last result before discharge"]["glucose"] == pytest.approx(110 / 18.0182)
    assert "units.canonical" not in hospital.failed()


def test_an_absent_table_means_missing_and_not_zero(hospital):
    hospital.write("patients", [{"patient_id": 1, "birth_date": "1960", "sex": "F"}])
    hospital.write(
        "visits", "visit_id,patient_id,class,start,end\n1,1,inpatient,2023-03-01,2023-03-02\n"
    )
    (stay,) = hospital.published().table("cohort")
    absent = (
        "diabetes",
        "procedure_flag",
        "medications_count",
        "discharge_disposition",
        "residence",
    )
    assert [stay[name] for name in absent] == [None] * 5
    assert {f"{name}.complete" for name in absent} < hospital.failed()
