"""The tables that are derived from others: merged visits, eras, providers and places."""

import shutil

import pytest

from contracts.cdm import cdm_tables
from tests.etl.round_trip import assert_same_cohort
from tests.etl.small_site import ACETAMINOPHEN, OXYCODONE, small_site
from tests.hospital import Hospital


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return small_site(tmp_path_factory.mktemp("derived")).published()


def listed(site, table, *columns):
    rows = site.table(f"omop/{table}")
    return sorted(tuple(str(row[name]) for name in columns) for row in rows)


def by_start(site, table):
    column = "visit_start_datetime" if table == "visit_occurrence" else f"{table}_start_datetime"
    return {str(row[column])[:13]: row for row in site.table(f"omop/{table}")}


def test_visits_that_continue_one_another_become_one(site):
    columns = ("visit_start_date", "visit_end_date", "visit_concept_id")
    assert listed(site, "visit_occurrence", *columns, "discharged_to_source_value") == [
        ("2022-06-01", "2022-06-03", "9201", "facility"),
        ("2022-06-03", "2022-06-20", "42898160", "home"),  # Non-acute care is not the same stay.
        ("2023-03-01", "2023-03-09", "262", "facility"),
        ("2023-03-02", "2023-03-02", "9202", "None"),
        ("2023-03-09", "2023-03-09", "9203", "home"),  # A return on the day of discharge.
        ("2025-12-19", "2025-12-31", "9201", "still_patient"),
    ]


def test_each_part_is_a_visit_detail(site):
    whole, parts = (
        by_start(site, "visit_occurrence")["2023-03-01 08"],
        by_start(site, "visit_detail"),
    )
    own = [parts[start] for start in ("2023-03-01 08", "2023-03-01 12", "2023-03-04 15")]
    assert len(parts) == 5
    assert [part["visit_detail_concept_id"] for part in own] == [9203, 9201, 9201]
    assert {part["visit_occurrence_id"] for part in own} == {whole["visit_occurrence_id"]}
    ids = [part["visit_detail_id"] for part in own]
    assert [part["preceding_visit_detail_id"] for part in own] == [None, *ids[:2]]
    assert whole["visit_occurrence_id"] == ids[1]
    assert ids[1] in {stay["stay_id"] for stay in site.table("cohort")}
    assert [whole[name] for name in ("provider_id", "care_site_id")] == [
        own[1][name] for name in ("provider_id", "care_site_id")
    ]


def test_an_event_links_to_the_whole_and_to_its_part(site):
    visits, parts = by_start(site, "visit_occurrence"), by_start(site, "visit_detail")
    links = {
        row["value_source_value"]: (row["visit_occurrence_id"], row["visit_detail_id"])
        for row in site.table("omop/measurement")
    }
    whole = visits["2023-03-01 08"]["visit_occurrence_id"]
    assert links == {
        "141.7": (whole, parts["2023-03-01 08"]["visit_detail_id"]),
        "5.5": (whole, parts["2023-03-04 15"]["visit_detail_id"]),
        "990": (visits["2022-06-01 09"]["visit_occurrence_id"], None),
    }


def test_a_condition_era_bridges_30_days_and_not_31(site):
    columns = ("condition_era_start_date", "condition_era_end_date", "condition_occurrence_count")
    assert listed(site, "condition_era", *columns, "condition_concept_id") == [
        ("2023-03-01", "2023-03-31", "2", "320128"),
        ("2023-03-02", "2023-03-02", "1", "320128"),  # Another patient's.
        ("2023-05-01", "2023-05-01", "1", "320128"),
    ]


def test_a_drug_era_is_of_one_ingredient_and_counts_its_days_without(site):
    columns = ("drug_era_start_date", "drug_era_end_date", "drug_exposure_count", "gap_days")
    assert listed(site, "drug_era", *columns, "drug_concept_id") == [
        ("2023-03-01", "2023-04-20", "3", "29", str(ACETAMINOPHEN)),
        ("2023-03-05", "2023-03-06", "1", "0", str(OXYCODONE)),
        ("2023-05-21", "2023-05-21", "1", "0", str(ACETAMINOPHEN)),
    ]


def test_devices_providers_and_places(site):
    dates = ("device_exposure_start_date", "device_exposure_end_date")
    assert listed(site, "device_exposure", "device_concept_id", *dates) == [
        ("45767945", "2023-03-05", "2023-03-07")
    ]
    assert listed(site, "care_site", "care_site_name") == [("Emergency",), ("Ward 4",), ("Ward 5",)]
    (location,) = site.table("omop/location")
    assert {value for value in location.values() if isinstance(value, str)} == {"Ohio"}
    lives_in = [row["location_id"] for row in site.table("omop/person")]
    assert sorted(lives_in, key=bool) == [None, *[location["location_id"]] * 2]
    assert len(site.table("omop/provider")) == 2


def test_no_id_or_name_of_the_source_is_kept(site):
    folders = [*site.out.glob("omop/*"), *site.out.glob("detail/*/")]
    assert not [folder for folder in folders if "ZQ" in str(site.table(folder))]


def test_keys_and_concepts_pass_the_checks(site):
    status = {check["name"]: check["status"] for check in site.report()["checks"]}
    names = ("isPrimaryKey", "isForeignKey", "isRequired", "fkDomain", "fkClass", "cdmDatatype")
    assert {name: status[f"dqd.{name}"] for name in names} == dict.fromkeys(names, "pass")


def test_read_back_as_a_source_it_gives_the_same_stays_and_visits(site):
    copy = Hospital(site.root, "copy").configure(source="omop", extract=site.out / "omop")
    assert_same_cohort(site.table("cohort"), copy.published().table("cohort"))
    assert copy.account("visit_occurrence") == {"written": 4, "read_as_parts": 2}
    for table, columns in {
        "visit_occurrence": ("visit_start_datetime", "visit_end_datetime", "visit_concept_id"),
        "visit_detail": ("visit_detail_start_datetime", "discharged_to_source_value"),
        "care_site": ("care_site_id", "care_site_name"),
        "location": ("location_id", "state"),
        "device_exposure": ("device_concept_id", "device_exposure_end_date"),
    }.items():
        assert listed(copy, table, *columns) == listed(site, table, *columns)
    assert sum(bool(row["visit_detail_id"]) for row in copy.table("omop/measurement")) == 2


@pytest.mark.slow
@pytest.mark.spark
def test_apache_spark_gives_the_same_rows(site, tmp_path):
    copy = Hospital(shutil.copytree(site.root, tmp_path / "study")).published("spark")
    for table in ("detail/merged", *(f"omop/{name}" for name in cdm_tables())):
        assert sorted(map(str, copy.table(table))) == sorted(map(str, site.table(table))), table
