"""What a FHIR site is told. cases/fhir.yaml has the rules for single resources."""

import json

import pytest

PATIENT = {"resourceType": "Patient", "id": "p", "gender": "male", "birthDate": "1950"}
SUBJECT = {"subject": {"reference": "urn:uuid:1"}}
STAY = {
    "resourceType": "Encounter",
    "id": "e",
    "class": {"code": "IMP"},
    "period": {"start": "2023-03-01", "end": "2023-03-04"},
    **SUBJECT,
}
LOCAL = [{"system": "urn:oid:1.2.3", "code": code} for code in ("GLU", "1234")]
RESULT = {
    "resourceType": "Observation",
    "code": {"coding": LOCAL},
    "issued": "2023-03-02",
    **SUBJECT,
}


@pytest.fixture
def write_bundle(hospital):
    def write(name, *resources):
        entries = [{"fullUrl": "urn:uuid:1", "resource": PATIENT}]
        entries += [{"resource": resource} for resource in (STAY, *resources)]
        hospital.write(name, json.dumps({"resourceType": "Bundle", "entry": entries}, indent=2))

    hospital.configure(source="fhir")
    return write


def test_every_resource_of_a_bundle_is_written_or_counted(hospital, write_bundle):
    broken = RESULT | {"code": "GLU"}
    odd = STAY | {"id": "f", "class": {"code": "13"}}
    write_bundle("Ada_Example.json", RESULT, broken, odd, {"resourceType": "Claim"})
    hospital.write("Bob_Example.txt", "Not FHIR.")
    ran = hospital.run()
    report = hospital.report()
    assert hospital.account("Observation") == {"written": 1, "ragged_row": 1}
    assert len(hospital.table("omop/measurement")) == 1
    assert (report["unread"], report["unused_files"]) == ({"Claim": 1}, ["Bob_Example.txt"])
    unknown = {(each["category"], each["value"], each["rows"]) for each in report["unknown_values"]}
    assert unknown == {("class", "13", 1), ("system", "urn:oid:1.2.3", 1)}
    assert ran.status == 3
    assert {"rows.quarantined", "categories.known"} <= hospital.failed()
    shared = "".join(path.read_text() for path in (hospital.out / "share").iterdir())
    assert "_Example" not in ran.out + ran.err + shared


def test_medications_that_disagree_stop_the_run_without_naming_a_patient(hospital, write_bundle):
    for name in ("Ada", "Bob"):
        drug = {"resourceType": "Medication", "id": "m", "code": {"text": f"{name}'s tablets"}}
        write_bundle(f"{name}_Example.json", drug)
    ran = hospital.run()
    assert ran.status == 1
    assert "File 1 (sorted by path) resource 3 and File 2 (sorted by path) resource 3" in ran.err
    assert "Ada" not in ran.out + ran.err
