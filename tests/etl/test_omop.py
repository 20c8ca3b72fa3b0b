"""OMOP's conventions, and the promises about ids."""

import random
from datetime import date

import pytest

from contracts.cdm import cdm_tables
from tests.hospital import Hospital

DRUG = {"patient_id": "A", "system": "RxNorm", "code": "313782", "start": "2023-03-01 08:00"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Hospital(tmp_path_factory.mktemp("omop")).configure()
    site.write(
        "patients",
        "patient_id,birth_date,sex,race,ethnicity,death_date\n"
        "A,1960-05-04,F,Asian,Hispanic or Latino,\nB,1950,M,Martian,,2021-06-10\nC,1970-02,U,,,\n",
    )
    site.write(
        "visits",
        "visit_id,patient_id,class,start,end,disposition\n"
        "1,A,outpatient,2020-01-01,,\n2,A,emergency,2021-07-01,2021-07-01,home\n"
        "3,A,inpatient,2025-12-20,,\n4,B,inpatient,2021-06-01,2021-06-30,facility\n",
    )
    site.write(
        "medications",
        [
            DRUG | {"dose": 1, "route": "PO"},
            DRUG | {"dose": 2, "days_supply": 10},
            DRUG | {"dose": 3, "type": "administration"},
            DRUG | {"dose": 4, "end": "2023-02-01"},
            DRUG | {"dose": 5, "end": "2023-03-04"},
        ],
    )
    return site.published()


def by_birth_year(site, table):
    years = {row["person_id"]: row["year_of_birth"] for row in site.table("omop/person")}
    found = {year: [] for year in years.values()}
    for row in site.table(f"omop/{table}"):
        found[years[row["person_id"]]].append(row)
    return found


def test_a_person_has_only_what_is_known(site):
    names = (
        "month_of_birth",
        "day_of_birth",
        "gender_concept_id",
        "race_concept_id",
        "ethnicity_concept_id",
    )
    found = {
        year: [row[n] for n in names] for year, (row,) in by_birth_year(site, "person").items()
    }
    assert found == {
        1960: [5, 4, 8532, 8515, 38003563],
        1950: [None, None, 8507, 0, 0],
        1970: [2, None, 0, 0, 0],
    }


def test_an_unknown_race_is_reported_but_blocks_nothing(site):
    assert site.report()["unknown_values"] == [{"category": "race", "value": "Martian", "rows": 1}]
    assert "categories.known" not in site.failed()


def test_observation_periods_split_at_548_days_and_end_by_convention(site):
    found = {
        year: sorted(
            (str(r["observation_period_start_date"]), str(r["observation_period_end_date"]))
            for r in rows
        )
        for year, rows in by_birth_year(site, "observation_period").items()
    }
    assert found == {
        1960: [
            ("2020-01-01", "2021-08-30"),
            ("2023-03-01", "2023-04-30"),
            ("2025-12-20", "2025-12-31"),
        ],
        1950: [("2021-06-01", "2021-08-09")],
        1970: [("2020-01-01", "2020-01-01")],
    }


def test_an_open_stay_ends_on_the_extract_date_and_is_marked(site):
    visits = sorted(
        by_birth_year(site, "visit_occurrence")[1960], key=lambda v: v["visit_start_date"]
    )
    assert [
        (v["visit_concept_id"], v["visit_end_date"], v["discharged_to_source_value"])
        for v in visits
    ] == [
        (9202, date(2020, 1, 1), None),
        (9203, date(2021, 7, 1), "home"),
        (9201, date(2025, 12, 31), "still_patient"),
    ]
    assert visits[2]["preceding_visit_occurrence_id"] == visits[1]["visit_occurrence_id"]


def test_a_drug_without_a_usable_end_gets_one_from_its_supply(site):
    drugs = sorted(site.table("omop/drug_exposure"), key=lambda row: row["quantity"])
    assert [row["drug_exposure_end_date"].day for row in drugs] == [30, 10, 1, 30, 4]
    assert [row["drug_type_concept_id"] for row in drugs[1:3]] == [32838, 32818]
    assert drugs[0]["route_concept_id"] == 4132161


def test_every_table_is_written_even_if_empty(site):
    assert {path.name for path in (site.out / "omop").iterdir()} == set(cdm_tables())
    assert site.table("omop/measurement") == []
    assert [row["death_date"] for row in site.table("omop/death")] == [date(2021, 6, 10)]
    assert site.table("omop/cdm_source")[0]["cdm_source_name"] == "Lakeside"


def test_the_order_and_partitioning_of_rows_change_nothing(released):
    before = released.rows()
    for path in list(released.extract.glob("*.csv")):
        rows = released.read(path.stem)
        random.Random(0).shuffle(rows)
        path.unlink()
        released.write(f"{path.stem}_1", rows[::2])
        released.write(f"{path.stem}_2", rows[1::2])
    assert released.published().rows() == before


def test_ids_stay_when_new_rows_arrive(released):
    after = released.rows()
    for table in ("results", "medications", "diagnoses"):
        released.write(table, released.read(table)[1::2])
    before = released.published().rows()
    for table in ("measurement", "drug_exposure", "condition_occurrence"):
        assert before[f"omop/{table}"] < after[f"omop/{table}"]
    assert max(dict(row)["measurement_id"] for row in after["omop/measurement"]) > 2**31


def test_a_hospital_whose_rows_are_all_alike(hospital):
    """Sail reads a column with one value as a constant, and cannot hash constants alone."""
    ids = [{"patient_id": f"p{n}", "visit_id": f"v{n}"} for n in range(3)]
    person = {"birth_date": "1950-01-01", "sex": "F", "region": "Ohio"}
    stay = {"class": "inpatient", "start": "2023-01-01", "end": "2023-01-03", "care_site": "Ward"}
    hospital.configure().write("patients", [each | person for each in ids])
    hospital.write("visits", [each | stay for each in ids])
    hospital.published()
    tables = ("visit_occurrence", "care_site", "location")
    assert [len(hospital.table(f"omop/{name}")) for name in tables] == [3, 1, 1]
