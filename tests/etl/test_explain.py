"""`omopfed explain`: from the output to the extract's rows, and back."""

import json
import re
import shutil

import pytest

from tests.etl.small_site import ACETAMINOPHEN, small_site
from tests.etl.test_table_source import table_site
from tests.hospital import Hospital, omopfed


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = small_site(tmp_path_factory.mktemp("explain"))
    with (site.extract / "results.csv").open("a") as file:
        file.write("ZQB,one,field,too,many,for,the,header\n")
    return site.published()


@pytest.fixture
def copy(site, tmp_path):
    return Hospital(shutil.copytree(site.root, tmp_path / "study"))


def ask(site, *question):
    """The terminal may show no id, date or value, whatever happens."""
    ran = omopfed(site.root, "explain", "--site", site.code, *question)
    assert not re.search(r"ZQ|20\d\d-\d\d|141\.7|\d{12}|The details are in", ran.out + ran.err)
    return ran


def explained(site, *question):
    ran = ask(site, *question)
    assert ran.status == 0, ran.err
    path = site.out.with_suffix(".explain.json")
    assert path.stat().st_mode & 0o077 == 0
    return ran.out, json.loads(path.read_text())["rows"]


def places(rows):
    sources = (source for row in rows for source in row["sources"])
    return sorted((s["file"].removesuffix(".csv"), s["row"], s["reason"] or "") for s in sources)


def sources_of(site, table, **values):
    folder = table if table == "cohort" else f"omop/{table}"
    (row,) = (r for r in site.table(folder) if all(str(r[n]) == str(values[n]) for n in values))
    key = row["stay_id"] if table == "cohort" else next(iter(row.values()))
    return explained(site, "--table", table, "--id", key)


def test_a_result_leads_to_its_row_and_the_duplicate(site):
    said, rows = sources_of(site, "measurement", value_source_value="5.5")
    assert places(rows) == [("results", 3, ""), ("results", 4, "duplicate")]
    assert [s["values"][0]["patient_id"] for s in rows[0]["sources"]] == ["ZQA", "ZQOLD"]
    assert "results.csv, row 4: merged (duplicate)" in said


def test_a_person_leads_to_the_merged_record_but_to_no_name(site):
    _, rows = sources_of(site, "person", year_of_birth=1960)
    assert places(rows) == [("patients", 2, ""), ("patients", 5, "merged_record")]
    assert "ZQOLD" in str(rows)
    assert "ZQNAME" not in str(rows)


def test_a_merged_visit_leads_to_every_part(site):
    _, rows = sources_of(site, "visit_occurrence", visit_concept_id=262)
    assert places(rows) == [*(("visits", n, "") for n in (2, 3, 4)), ("visits", 11, "duplicate")]


def test_an_era_leads_to_its_records_and_no_others(site):
    era = {"drug_concept_id": ACETAMINOPHEN, "drug_era_start_date": "2023-03-01"}
    assert places(sources_of(site, "drug_era", **era)[1]) == [
        ("medications", row, "") for row in (2, 3, 4)
    ]
    _, rows = sources_of(site, "condition_era", condition_occurrence_count=2)
    assert places(rows) == [("diagnoses", 2, ""), ("diagnoses", 3, "")]


def test_a_stay_leads_to_what_was_known_of_its_patient(site):
    _, rows = sources_of(site, "cohort", sex="male")
    assert places(rows) == [
        ("diagnoses", 6, ""),
        ("patients", 3, ""),
        ("results", 5, ""),
        *(("visits", row, "") for row in (7, 8, 9, 10)),
    ]


def test_a_source_row_leads_to_all_that_it_became(site):
    said, rows = explained(site, "--file", "medications.csv", "--row", 3)
    assert sorted(row["table"] for row in rows) == [
        *("cohort", "omop/drug_era", "omop/drug_era"),
        *("omop/drug_exposure", "omop/observation_period"),
    ]
    assert "omop/drug_era: 2 rows" in said
    _, rows = explained(site, "--file", "sites/B/extract/visits.csv", "--row", 11)
    assert {"quarantine", "omop/visit_detail", "omop/provider"} < {row["table"] for row in rows}
    assert set(places(rows)) == {("visits", 11, "duplicate")}


@pytest.mark.parametrize(
    ("file", "row", "words"),
    [
        ("results.csv", 6, "quarantined (unknown_patient)"),
        ("results.csv", 7, "quarantined (ragged_row)"),
        ("merges.csv", 2, "to merge other records"),
    ],
)
def test_a_row_that_was_not_written_says_why(site, file, row, words):
    assert words in explained(site, "--file", file, "--row", row)[0]


def test_a_failed_check_leads_to_its_rows(site):
    (name,) = (c["name"] for c in site.report()["checks"] if "quarantine" in str(c["traces"]))
    assert f"--check {name}" in ask(site).out
    said, rows = explained(site, "--check", name, "--limit", 1)
    assert "2 rows, of which 1 are followed" in said
    assert rows[0]["sources"][0]["values"][0]["patient_id"] == "ZQNOBODY"


def test_a_check_on_stays_leads_to_their_visits(site):
    _, rows = explained(site, "--check", "stays.medications")
    assert {file for file, *_ in places(rows)} == {"visits"}
    assert 0 < len(rows) < len(site.table("detail/visits"))


@pytest.mark.slow
def test_a_standard_check_leads_to_its_rows(copy):
    copy.write("procedures", "patient_id,system,code,date\nZQB,local,EARLY,1940-01-01\n")
    copy.published()
    _, rows = explained(copy, "--check", "dqd.plausibleAfterBirth")
    assert ("procedures", 2, "") in places(rows)
    assert {file for file, *_ in places(rows)} <= {"procedures", "patients"}


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (("--table", "person", "--id", 1234567890123), "No row of person has that person_id"),
        (("--table", "person", "--id", 10**30), "No row of person"),
        (("--table", "persons", "--id", 1), "closest: person"),
        (("--file", "result.csv", "--row", 2), "closest: results.csv"),
        (("--file", "results.csv", "--row", 1), "has no record in that row"),
        (("--check", "nothing"), "has no check"),
    ],
)
def test_a_question_about_nothing_is_refused(site, question, message):
    ran = ask(site, *question)
    assert ran.status == 1
    assert message in ran.err


def test_no_row_is_quoted_from_a_file_that_has_changed(copy):
    copy.write("patients", copy.read("patients")[::-1])
    said, rows = sources_of(copy, "person", year_of_birth=1950)
    assert "cannot be read as the run read them" in said
    assert [(s["row"], s["values"]) for s in rows[0]["sources"]] == [(3, [])]


@pytest.mark.slow
def test_a_fhir_file_is_printed_by_number_since_its_name_may_be_a_patients(hospital):
    patient = {
        "resourceType": "Patient",
        "id": "ZQ1",
        "birthDate": "1950",
        "name": [{"text": "ZQN"}],
    }
    visit = {"resourceType": "Encounter", "id": "ZQ2", "subject": {"reference": "Patient/ZQ1"}}
    visit |= {"class": {"code": "AMB"}, "period": {"start": "2023-01-02"}, "status": "finished"}
    hospital.write("ZQ Smith.ndjson", [patient, visit])
    hospital.configure(source="fhir").published()
    said, rows = explained(hospital, "--file", 1, "--row", 1)
    assert "File 1, row 1: written" in said
    assert rows[0]["sources"][0]["values"] == [{"id": "ZQ1", "birth_date": "1950"}]


@pytest.mark.slow
def test_a_repeated_row_of_a_keyed_table_is_found(hospital):
    stay = {"PAT_ENC_CSN_ID": "ZQ7", "PAT_ID": "ZQ1", "ADT_PAT_CLASS_C_NAME": "Inpatient"}
    stay |= {"HOSP_ADMSN_TIME": "2023-01-02 10:00", "HOSP_DISCH_TIME": "2023-01-04 10:00"}
    hospital.write("PATIENT", [{"PAT_ID": "ZQ1", "BIRTH_DATE": "1950-01-01", "SEX_C_NAME": "Male"}])
    hospital.write("PAT_ENC_HSP", [stay, stay])
    _, rows = sources_of(hospital.configure(source="epic").published(), "visit_occurrence")
    assert places(rows) == [("PAT_ENC_HSP", 2, ""), ("PAT_ENC_HSP", 3, "duplicate")]


def test_a_new_file_in_the_extract_hides_no_row(copy):
    copy.write("procedures", "patient_id,system,code,date\nZQB,local,NEW,2020-01-01\n")
    _, rows = sources_of(copy, "measurement", value_source_value="990")
    assert [s["values"][0]["visit_id"] for s in rows[0]["sources"]] == ["ZQ6"]


def test_a_check_on_a_feature_leads_to_that_features_events_alone(site):
    _, rows = explained(site, "--check", "glucose_mg_dl.centre")
    assert [row["values"]["glucose_mg_dl"] for row in rows] == [990]
    assert {file for file, *_ in places(rows)} == {"patients", "visits", "results"}
    assert ("results", 5, "") in places(rows)


def test_a_site_that_gives_a_table_of_stays(tmp_path):
    site = table_site(tmp_path).published()
    _, rows = sources_of(site, "cohort", salt=130.5)
    assert places(rows) == [("stays", 4, "")]
    assert rows[0]["sources"][0]["values"][0]["patient_id"] == "MRN#1"
    assert explained(site, "--file", "stays.csv", "--row", 4)[1] == rows
