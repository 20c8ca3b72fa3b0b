"""A site exported to FHIR is valid, and gives the same cohort when it is read back."""

import json

import pytest

from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import write_site
from tests.etl.round_trip import assert_same_cohort, exported, read_back, validated
from tests.hospital import Hospital

# On either side of both changes of Chicago's clocks, and in a year that some engines get wrong.
TIMES = {
    "2023-03-12T01:30:00": "-06:00",
    "2023-03-12T03:00:00": "-05:00",
    "2023-11-05T00:30:00": "-05:00",
    "2023-11-05T02:00:00": "-06:00",
    "2150-07-01T12:00:00": "-05:00",
}
UCUM = "http://unitsofmeasure.org"


@pytest.mark.slow
def test_a_demo_hospital_survives_the_round_trip(hospital):
    demo = load_preset("five-hospitals")["B"]
    site = Hospital(hospital.root, "demo")
    write_site(site.folder, demo, draw_population(demo, scale=0.1), "plain")
    copy = exported(site.published())
    resources = validated(copy.extract)
    assert len(resources["Patient"]) == len(site.table("omop/person"))
    assert read_back(copy).status == 0
    assert len(site.table("cohort")) == 310
    assert_same_cohort(site.table("cohort"), copy.table("cohort"))


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    hospital = Hospital(tmp_path_factory.mktemp("export")).configure(notes=True)
    of = {"patient_id": "MRN-1", "visit_id": "CSN-1"}
    glucose = of | {"system": "LOINC", "code": "14749-6", "time": "2023-03-02"}
    local = glucose | {"system": "local"}
    drug = of | {"system": "RxNorm", "code": "243670", "start": "2023-03-02", "end": "2023-03-01"}
    stay = {"class": "inpatient", "start": "2023-03-01", "end": "", "disposition": "acute_transfer"}
    tables = {
        "patients": [{"patient_id": "MRN-1", "birth_date": "1950-02", "sex": "F"}],
        "visits": [of | stay],
        "diagnoses": [of | {"system": "ICD10CM", "code": "I10", "date": time} for time in TIMES],
        "results": [
            glucose | {"value": "<1", "unit": "mmol/L"},
            local | {"code": 'a  "b" \\ é', "value": "[cloudy]\nsample"},
            local | {"code": "ODD", "value": "2", "unit": "scoops"},
        ],
        "medications": [drug | {"type": kind} for kind in ("statement", "immunization")],
        "notes": [of | {"time": "2023-03-02", "text": "NOTE-1"}],
    }
    for name, rows in tables.items():
        hospital.write(name, rows)
    return validated(exported(hospital.published()).extract)


def test_no_source_id_and_no_note_is_exported(resources):
    assert set(resources) == {
        *("Patient", "Encounter", "Condition", "Observation"),
        *("MedicationStatement", "Immunization"),
    }
    assert not any(word in json.dumps(resources) for word in ("MRN-1", "CSN-1", "NOTE-1"))


def test_times_carry_the_offset_then_in_force(resources):
    times = {condition["recordedDate"] for condition in resources["Condition"]}
    assert times == {time + offset for time, offset in TIMES.items()}


def test_nothing_is_made_up(resources):
    assert resources["Patient"][0]["birthDate"] == "1950-02"
    assert resources["Encounter"][0]["status"] == "in-progress"
    assert list(resources["Encounter"][0]["period"]) == ["start"]
    assert list(resources["MedicationStatement"][0]["effectivePeriod"]) == ["start"]


def test_a_diagnosis_has_its_standard_and_its_own_coding(resources):
    codings = [
        (each["system"], each["code"]) for each in resources["Condition"][0]["code"]["coding"]
    ]
    assert codings == [
        ("http://snomed.info/sct", "59621000"),
        ("http://hl7.org/fhir/sid/icd-10-cm", "I10"),
    ]


def test_results_are_in_ucum_or_as_written(resources):
    by_text = {each["code"].get("text"): each for each in resources["Observation"]}
    assert [coding["code"] for coding in by_text[None]["code"]["coding"]] == ["2345-7"]
    converted = {"value": pytest.approx(18.0182), "comparator": "<", "system": UCUM}
    assert by_text[None]["valueQuantity"] == converted | {"unit": "mg/dL", "code": "mg/dL"}
    assert by_text["ODD"]["valueQuantity"] == {"value": 2, "unit": "scoops"}
    assert by_text['a  "b" \\ é']["valueString"] == "[cloudy]\nsample"
