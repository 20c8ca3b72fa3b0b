"""From `omopfed init`, through a real database, to a release; and a site's own adjustments."""

import json
import sqlite3

import pytest
import yaml

from etl.sources.source import BUILT_IN, built_in_sources
from tests.hospital import Hospital, omopfed

DATES = ("--from", "2021-01-01", "--to", "2025-01-31")


def export(database, site):
    """Do as the analyst is asked: run each query, and save it under the name above it."""
    for part in (site.folder / "queries.sql").read_text().split("\n\n")[1:]:
        name = part.split()[1]
        cursor = database.execute(part)
        header = ",".join(column[0] for column in cursor.description)
        site.write(name, [dict(row) for row in cursor] or f"{header}\n")


@pytest.fixture
def database(released):
    """The hospital's database, with more columns and older rows than the study needs."""
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    spec = yaml.safe_load((BUILT_IN / "plain" / "source.yaml").read_text())["tables"]
    for table, about in spec.items():
        rows = released.read(table) if (released.extract / f"{table}.csv").exists() else []
        if table == "results":
            rows.append(rows[0] | {"time": "2015-01-01 08:00:00"})
        columns = list(
            dict.fromkeys([*(rows[0] if rows else about["columns"]), *about.get("optional", [])])
        )
        database.execute(f"CREATE TABLE {table} ({', '.join(f'[{c}]' for c in columns)})")
        values = [[row.get(column) or None for column in columns] for row in rows]
        database.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(columns))})", values)
    return database


def test_from_init_to_a_release(released, database):
    assert omopfed(released.root, "init", "N", "--source", "plain", *DATES).status == 0
    site = Hospital(released.root, "N")
    assert "the setting `name` is required" in site.run().err
    site.configure(name="New", timezone="America/Chicago", governance={"irb": "1"})
    (site.folder / "mappings.csv").write_bytes((released.folder / "mappings.csv").read_bytes())
    export(database, site)
    assert not (site.extract / "notes.csv").exists()
    assert {"family_name", "street", "postcode"}.isdisjoint(site.read("patients")[0])
    assert min(row["time"] for row in site.read("results")) >= "2020-01-02"

    assert site.run().status == 0
    assert len(site.table("cohort")) == len(released.table("cohort"))

    site.write("results", site.read("results")[:-3])
    assert site.run().status == 3
    assert site.failed() == {"rows.complete"}


@pytest.mark.parametrize("source", [name for name in built_in_sources() if name != "table"])
def test_every_commented_setting_is_a_real_one(tmp_path, source):
    assert omopfed(tmp_path, "init", "B", "--source", source).status == 0
    site = Hospital(tmp_path)
    path = site.folder / "site.yaml"
    lines = path.read_text().splitlines()
    settings = (
        line[2:] if line[2:].lstrip().split(" ")[0].endswith(":") and line[0] == "#" else line
        for line in lines
        if line
    )
    path.write_text("\n".join(settings))
    assert {"vocabulary", "categories", "leave_out"} < yaml.safe_load(path.read_text()).keys()
    site.configure(name="x", timezone="UTC", governance={"irb": "1"}, database_time="utc")
    again = omopfed(tmp_path, "init", "B", "--source", source)
    assert (again.status, again.out[:4]) == (0, "Kept"), again.err


def test_each_vendor_is_asked_in_its_own_sql(tmp_path):
    for source in ("epic", "cerner"):
        omopfed(tmp_path, "init", source, "--source", source, *DATES)
    epic, cerner = (
        (tmp_path / "sites" / s / "queries.sql").read_text() for s in ("epic", "cerner")
    )
    assert "RECORDED_TIME < CAST('2025-02-01' AS date)" in epic
    assert "_C_NAME" not in epic
    assert "EVENT_END_DT_TM >= DATE '2020-01-02'" in cerner


def test_the_analyst_is_warned_of_tables_that_hold_more_than_the_study_needs(tmp_path):
    omopfed(tmp_path, "init", "B", "--source", "openmrs")
    queries = (tmp_path / "sites" / "B" / "queries.sql").read_text()
    assert "-- person_attribute.csv (optional)\n-- This table often holds telephone" in queries


def test_init_says_how_to_get_residence_before_the_analyst_is_asked(tmp_path):
    site = Hospital(tmp_path)
    assert "Set `postcodes`" in omopfed(tmp_path, "init", "B", "--source", "epic").out
    assert "ZIP" not in (site.folder / "queries.sql").read_text()
    site.configure(name="x", timezone="UTC", governance={"irb": "1"}, postcodes="postcodes.csv")
    assert omopfed(tmp_path, "init", "B", "--source", "epic").status == 0
    assert "ZIP" in (site.folder / "queries.sql").read_text()


def test_a_profile_misses_no_column_that_the_queries_did_not_ask_for(hospital):
    hospital.configure(source="epic")
    hospital.write("PATIENT", "PAT_ID,BIRTH_DATE,SEX_C\nZ1,1950-01-01,1\n")
    hospital.write(
        "PAT_ENC_HSP", "PAT_ENC_CSN_ID,HOSP_ADMSN_TIME,HOSP_DISCH_TIME,ADT_PAT_CLASS_C\n"
    )
    assert omopfed(hospital.root, "profile", "--site", "B").status == 0
    report = json.loads((hospital.root / "out" / "B.profile" / "report.json").read_text())
    assert report["tables"][0]["absent_columns"] == ["DEATH_DATE", "ETHNIC_GROUP_C"]


def test_a_limit_in_a_mapping_file_is_a_finite_number(released):
    (released.folder / "mappings.csv").write_text(
        "kind,code,vocabulary,concept_code,unit,below\nresults,G,LOINC,2345-7,mmol/L,nan\n"
    )
    assert "mappings.csv, row 2: `below` cannot be read" in released.run().err


def test_init_never_overwrites_and_takes_no_path_for_a_name(released):
    before = (released.folder / "site.yaml").read_bytes()
    assert omopfed(released.root, "init", "B", "--source", "epic").status == 1
    assert omopfed(released.root, "init", "../x", "--source", "epic").status == 1
    assert (released.folder / "site.yaml").read_bytes() == before


def test_renames_categories_and_an_override_give_the_same_cohort(released):
    before = sorted(map(str, released.table("cohort")))
    visits = [
        {"KIND" if k == "class" else k: v for k, v in row.items()}
        for row in released.read("visits")
    ]
    (released.extract / "visits.csv").unlink()
    released.write(
        "ENC", [row | {"KIND": row["KIND"].replace("inpatient", "01")} for row in visits]
    )
    (released.folder / "sql").mkdir()
    (released.folder / "sql" / "results.sql").write_text(
        "SELECT *, CASE WHEN code = 'WEIGHT' THEN 'site_rule' END AS reason FROM results;"
    )
    released.configure(tables={"visits": "ENC"}, columns={"visits": {"class": "KIND"}})
    assert released.run().status == 3
    assert "categories.known" in released.failed()
    assert [each["value"] for each in released.report()["unknown_values"]] == ["01"]

    assert released.configure(categories={"class": {"01": "inpatient"}}).run().status == 0
    assert sorted(map(str, released.table("cohort"))) == before
    assert released.account("results")["site_rule"] > 100
    omopfed(released.root, "init", "B", "--source", "plain")
    assert "  KIND,\n" in (released.folder / "queries.sql").read_text()


@pytest.fixture
def own_source(hospital):
    folder = hospital.folder / "ours"
    folder.mkdir()
    (folder / "source.yaml").write_text(
        "about: Ours\nreasons: {staff: {outcome: skipped, about: Staff.}}\ntables:\n"
        "  people: {drives: [patients], columns: [id, born, doctor], times: [born]}\n"
        "  doctors: {key: [doctor], columns: [doctor, sex]}\n"
    )
    (folder / "patients.sql").write_text(
        "SELECT p._origin, id AS patient_id, born AS birth_date, d.sex, "
        "CASE WHEN id = 's' THEN 'staff' END AS reason "
        "FROM people p LEFT JOIN doctors d ON d.doctor = p.doctor"
    )
    hospital.write(
        "people", "id,born,doctor\n1,1950-01-01,D1\ns,1950-01-01,D1\n2,1950-01-01,D1,x\n"
    )
    return hospital.configure(source="ours")


def test_a_source_folder_with_a_lookup_row_listed_twice(own_source):
    own_source.write("doctors", "doctor,sex,specialty\nD1,F,heart\nD1,F,lungs\n")
    assert len(own_source.published().table("omop/person")) == 1
    assert own_source.account("people") == {"written": 1, "staff": 1, "ragged_row": 1}
    assert own_source.account("doctors") == {"duplicate": 1, "lookup": 1}
    ragged = {"file": "people.csv", "row": 4, "outcome": "quarantined", "reason": "ragged_row"}
    assert ragged in own_source.table("quarantine")


def test_a_lookup_key_with_two_meanings_stops_the_run(own_source):
    own_source.write("doctors", "doctor,sex\nD1,F\nD2,F\nD1,M\n")
    ran = own_source.run()
    assert ran.status == 1
    assert ran.err.startswith("doctors.csv row 2 and doctors.csv row 4 have the same doctor")
