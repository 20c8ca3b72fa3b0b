"""The MIMIC-IV demo: real records, whose figures were counted without omopfed."""

import csv
import statistics

import pytest

from tests.hospital import ENGINES, Hospital

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=ENGINES)
def mimic(request, public, tmp_path_factory):
    hospital = Hospital(tmp_path_factory.mktemp("mimic")).configure(
        source="mimic",
        extract=public / "data" / "mimic_iv_demo",
        covers={"from": "2100-01-01", "to": "2250-01-01"},
        timezone="America/New_York",
        vocabulary=public / "reference" / "athena",
        mappings=["labs.csv"],
        unavailable=["systolic_bp", "diastolic_bp", "heart_rate", "residence", "medications_count"],
    )
    with (public / "data" / "mimic_mappings" / "d_labitems_to_loinc.csv").open() as published:
        lines = [
            f"results,{row['itemid (omop_source_code)']},LOINC,{row['omop_concept_code']}\n"
            for row in csv.DictReader(published)
            if row["omop_vocabulary_id"] == "LOINC"
        ]
    (hospital.folder / "labs.csv").write_text(
        "kind,code,vocabulary,concept_code\n" + "".join(lines)
    )
    return hospital.published(request.param)


def test_it_is_released(mimic):
    assert mimic.failed() == set()
    assert (mimic.out / "release" / "features.safetensors").exists()
    assert len(mimic.table("omop/person")) == 100


def test_the_cohort(mimic):
    cohort = mimic.table("cohort")
    assert (len(cohort), sum(stay["readmitted_30d"] for stay in cohort)) == (251, 50)
    flow = {step["step"]: step["count"] for step in mimic.report()["flow"]}
    steps = ("visits", "continuations", "death", "hospice", "acute_transfer")
    assert [flow[step] for step in steps] == [275, 3, 15, 5, 1]


@pytest.mark.parametrize(
    ("item", "count", "mean", "digits"), [("50931", 2711, 144.03, 2), ("50912", 3003, 1.5416, 4)]
)
def test_glucose_and_creatinine(mimic, item, count, mean, digits):
    rows = [
        row for row in mimic.table("omop/measurement") if row["measurement_source_value"] == item
    ]
    numeric = [row for row in rows if row["value_as_number"] is not None]
    assert {row["unit_concept_id"] for row in numeric} == {8840}  # mg/dL
    assert len(numeric) == count
    assert round(statistics.fmean(row["value_as_number"] for row in numeric), digits) == mean


def test_every_lab_row_is_accounted_for(mimic):
    assert mimic.account("labevents") == {"written": 107_727}


def test_no_unit_label_is_doubted(mimic):
    assert [unit["code"] for unit in mimic.report()["units"] if unit["doubted"]] == []
