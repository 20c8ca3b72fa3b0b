from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from vocab.analytes import Analytes
from vocab.unit_evidence import Doubt, Sample, doubt_label, infer_unit

ANALYTES = Analytes.load()
GLUCOSE = ANALYTES["glucose"]
MG_PER_MMOL = 18.0182


def results(mean, sd, patients=600, each=3, normal=(np.nan, np.nan), age=60.0, seed=0):
    """Skewed results over four years, in which a patient's own are alike."""
    rng = np.random.default_rng(seed)
    patient = np.repeat(np.arange(patients), each)
    spread = np.sqrt(np.log1p((sd / mean) ** 2))
    score = 0.95 * rng.normal(size=patients)[patient] + 0.31 * rng.normal(size=len(patient))
    days = rng.integers(0, 1460, patients)[patient] + np.tile(np.arange(each), patients)
    value = mean * np.exp(spread * score - spread**2 / 2)
    low, high, age = (np.full(len(patient), float(x)) for x in (*normal, age))
    return Sample(
        patient, np.datetime64("2021-01-01") + days.astype("timedelta64[D]"), value, low, high, age
    )


def scaled(sample, factor, rows=True):
    by = np.where(rows, factor, 1.0)
    return replace(sample, value=sample.value * by, low=sample.low * by, high=sample.high * by)


def some(sample, share):
    return np.random.default_rng(1).random(len(sample)) < share


ORDINARY = [
    ("glucose", "mg/dL", 104, 22),
    ("glucose", "mmol/L", 5.8, 1.3),
    ("glucose", "mg/dL", 118, 30),
    ("glucose", "mmol/L", 8.9, 2.4),
    ("glucose", "mg/dL", 99, 19),
    ("creatinine", "mg/dL", 1.2, 0.7),
    ("creatinine", "umol/L", 95, 45),
    ("systolic_bp", "mm[Hg]", 132, 19),
    ("diastolic_bp", "mm[Hg]", 77, 12),
    ("heart_rate", "/min", 80, 14),
    ("body_temperature", "Cel", 36.9, 0.5),
    ("body_temperature", "[degF]", 98.4, 0.9),
    ("body_weight", "kg", 80, 19),
    ("body_weight", "[lb_av]", 180, 42),
    ("body_height", "[in_i]", 66, 4),
    ("hba1c", "mmol/mol", 48, 14),
]


@pytest.mark.parametrize(("key", "unit", "mean", "sd"), ORDINARY)
def test_ordinary_sites_are_not_doubted_and_their_unit_is_inferred(key, unit, mean, sd):
    for seed, patients in enumerate((60, 1800, 6000)):
        sample = results(mean, sd, patients, seed=seed)
        assert doubt_label(ANALYTES[key], unit, sample) is None
        assert infer_unit(ANALYTES[key], sample) == unit


@pytest.mark.parametrize(
    ("key", "label", "unit", "mean", "sd"),
    [
        ("glucose", "mg/dL", "mmol/L", 5.8, 1.3),
        ("glucose", "mg/dL", "mmol/L", 8.9, 2.4),
        ("glucose", "mmol/L", "mg/dL", 99, 19),
        ("glucose", "g/dL", "mg/dL", 99, 19),
        ("creatinine", "mg/dL", "umol/L", 95, 45),
        ("body_temperature", "Cel", "[degF]", 98.6, 0.9),
        ("body_temperature", "[degF]", "Cel", 37, 0.5),
        ("body_weight", "kg", "[lb_av]", 180, 42),
        ("total_protein", "g/dL", "g/L", 70, 6),
    ],
)
def test_a_whole_code_with_the_wrong_label(key, label, unit, mean, sd):
    assert doubt_label(ANALYTES[key], label, results(mean, sd)) == Doubt(unit, "all")


def test_absurd_values_are_doubted_even_if_no_unit_fits():
    sample = results(90_000, 9_000)
    assert doubt_label(GLUCOSE, "mg/dL", sample) == Doubt(None, "all")
    assert infer_unit(GLUCOSE, sample) is None


@pytest.mark.parametrize(
    ("since", "until"),
    [
        ("2024-06-01", None),
        ("2021-06-01", None),
        (None, "2022-01-31"),
        ("2022-03-01", "2022-04-30"),
    ],
)
def test_a_period_is_found_to_the_day(since, until):
    sample = results(110, 30, patients=6000)
    wrong = (sample.day >= np.datetime64(since or "2000")) & (
        sample.day <= np.datetime64(until or "2100")
    )
    doubt = doubt_label(GLUCOSE, "mg/dL", scaled(sample, 1 / MG_PER_MMOL, wrong))
    dates = [day and date.fromisoformat(day) for day in (since, until)]
    assert doubt == Doubt("mmol/L", "period", *dates, share=wrong.mean())


@pytest.mark.parametrize("share", [0.02, 0.2, 0.5, 0.8])
@pytest.mark.parametrize("each", [1, 4])
def test_a_share_is_found_with_the_threshold_that_separates_it(share, each):
    sample = results(110, 30, patients=2000, each=each)
    wrong = some(sample, share)
    mixed = scaled(sample, 1 / MG_PER_MMOL, wrong)
    doubt = doubt_label(GLUCOSE, "mg/dL", mixed)
    assert (doubt.likely_unit, doubt.extent, doubt.above) == ("mmol/L", "share", None)
    assert ((mixed.value < doubt.below) == wrong).all()
    assert doubt.share == wrong.mean()
    assert infer_unit(GLUCOSE, mixed) is None


def test_a_share_in_fahrenheit():
    sample = results(37, 0.5)
    wrong = some(sample, 0.1)
    mixed = replace(sample, value=np.where(wrong, sample.value * 1.8 + 32, sample.value))
    doubt = doubt_label(ANALYTES["body_temperature"], "Cel", mixed)
    assert doubt.likely_unit == "[degF]"
    assert ((mixed.value > doubt.above) == wrong).all()


@pytest.mark.parametrize("normal", [(0, 5), (np.nan, np.nan)], ids=["by ranges", "by jumps"])
def test_a_share_whose_values_overlap_has_no_threshold(normal):
    sample = results(30, 45, normal=normal)
    doubt = doubt_label(ANALYTES["crp"], "mg/L", scaled(sample, 0.1, some(sample, 0.2)))
    assert (doubt.likely_unit, doubt.extent) == ("mg/dL", "share")
    assert (doubt.below, doubt.above) == (None, None)


def test_a_few_typing_errors_are_not_a_second_unit():
    sample = results(110, 30, patients=6000)
    assert doubt_label(GLUCOSE, "mg/dL", scaled(sample, 1 / 18, some(sample, 0.003))) is None


def test_a_dialysis_ward_is_not_a_second_unit():
    sample = results(1.0, 0.3, patients=6000)
    with_dialysis = scaled(sample, 8, sample.patient % 6 == 0)
    assert doubt_label(ANALYTES["creatinine"], "mg/dL", with_dialysis) is None


def test_urea_that_falls_in_dialysis_is_not_a_second_unit():
    sample = results(58, 15, each=4)
    before_and_after = scaled(sample, 0.35, np.arange(len(sample)) % 2 == 1)
    assert doubt_label(ANALYTES["urea_nitrogen"], "mg/dL", before_and_after) is None


def test_ranges_clear_very_ill_patients():
    dialysis = results(8, 2.5, normal=(0.6, 1.2))
    assert doubt_label(ANALYTES["creatinine"], "mg/dL", dialysis) is None


def test_ranges_cannot_vouch_for_impossible_values_or_condemn_ordinary_ones():
    sample = results(5.8, 1.3, normal=(70, 110))
    assert doubt_label(GLUCOSE, "mg/dL", sample) == Doubt("mmol/L", "all")
    assert doubt_label(GLUCOSE, "mmol/L", sample) is None


def test_ranges_decide_what_values_cannot():
    crp = ANALYTES["crp"]
    assert infer_unit(crp, results(6, 9)) is None
    assert infer_unit(crp, results(6, 9, normal=(0, 0.5))) == "mg/dL"
    assert infer_unit(crp, results(6, 9, normal=(0, 5))) == "mg/L"


def test_children_have_their_own_expectations():
    weight = ANALYTES["body_weight"]
    assert doubt_label(weight, "kg", results(19, 3, age=5)) is None
    assert doubt_label(weight, "[lb_av]", results(75, 15, age=10)) is None
    assert doubt_label(weight, "kg", results(75, 15, age=10)) == Doubt("[lb_av]", "all")
    assert doubt_label(ANALYTES["bilirubin"], "mg/dL", results(10, 4, age=0)) is None


def test_many_results_of_few_patients_decide_nothing():
    sample = results(5.8, 1.3, patients=4, each=500)
    assert infer_unit(GLUCOSE, sample) is None
    assert doubt_label(GLUCOSE, "mg/dL", sample) is None
    assert infer_unit(GLUCOSE, results(104, 22, patients=5, each=1)) == "mg/dL"


@pytest.mark.parametrize("value", [np.nan, np.inf, 0.0])
def test_results_without_information(value):
    sample = results(100, 20)
    blank = replace(sample, value=np.full(len(sample), value))
    for rows in (blank, sample[sample.patient < 0]):
        assert infer_unit(GLUCOSE, rows) is None
        assert doubt_label(GLUCOSE, "mg/dL", rows) is None


def test_row_order_and_patient_numbers_change_nothing():
    sample = results(30, 45, each=6)
    sample = replace(sample, day=sample.day.astype("datetime64[M]").astype("datetime64[D]"))
    mixed = scaled(sample, 0.1, some(sample, 0.2))
    shuffled = mixed[np.random.default_rng(2).permutation(len(mixed))]
    doubt = doubt_label(ANALYTES["crp"], "mg/L", mixed)
    assert doubt is not None
    assert (
        doubt_label(ANALYTES["crp"], "mg/L", replace(shuffled, patient=-shuffled.patient)) == doubt
    )


def test_evidence_follows_a_contract_into_si_units():
    glucose = Analytes.load({"glucose": {"unit": "mmol/L"}})["glucose"]
    assert doubt_label(glucose, "mg/dL", results(5.8, 1.3)) == Doubt("mmol/L", "all")
    assert infer_unit(glucose, results(104, 22)) == "mg/dL"
