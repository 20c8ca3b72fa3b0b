import json

import pytest

from tests.hospital import Hospital, omopfed

IDS = [f"MRN{number:03}" for number in range(40)]


def result(patient, code, unit="mg/dL", name="", time="2022-03-04", **more):
    about = {"system": "local", "code": code, "name": name, "unit": unit, "value": "123.456"}
    return {"patient_id": patient, "time": time, **about, **more}


@pytest.fixture(scope="module")
def profiled(tmp_path_factory):
    """A first extract. Each SECRET is free text or, like 2009, rests on ten patients at most."""
    site = Hospital(tmp_path_factory.mktemp("study")).configure(leave_out=["out.csv"], notes=True)
    (site.folder / "out.csv").write_text(f"patient_id\n{IDS[39]}\n")
    sexes = ["F"] * 20 + ["<b>2</b>"] * 15 + ["SECRET"] * 5
    people = zip(IDS, sexes, strict=True)
    site.write(
        "patients", [{"patient_id": p, "birth_date": "1931-07-19", "sex": s} for p, s in people]
    )
    stay = {"class": "inpatient", "start": "2022-03-04", "end": "2022-03-09"}
    visits = [{"visit_id": f"CSN{p}", "patient_id": p, **stay} for p in IDS]
    site.write("visits", [visits[0] | {"end": ""}, *visits[1:]])
    site.write("merges", f"record,from_id,to_id\npatient,{IDS[38]},{IDS[37]}\n")
    results = [
        *(result(p, "GLU", name="Glucose", comment="SECRET", low="70") for p in IDS[:22]),
        *(result("", "ODD", "blobs", f"SECRET{p}", visit_id=f"CSN{p}") for p in IDS[:11]),
        *(result(p, "SECRET-TEN", "SECRET") for p in IDS[:10]),
        *(result(IDS[0], "SECRET-ONE", time="2009-01-01", high=str(n)) for n in range(200)),
        *(result(p, "SECRET-MERGED") for p in IDS[28:39]),
        *(result(p, "SECRET-OPTED-OUT") for p in [*IDS[:10], IDS[39]]),
        *(result("", "SECRET-NOBODY") for _ in range(20)),
    ]
    site.write("results", results)
    site.write("notes", [{"patient_id": p, "time": "2022-03-04", "text": "SECRET"} for p in IDS])
    site.write(
        "diagnoses", "patient_id,system,code,date\n" + f"{IDS[0]},local,SECRET,2022-03-04\n" * 50
    )
    ran = omopfed(site.root, "profile", "--site", "B")
    assert ran.status == 0, ran.err
    return site.root / "out" / "B.profile", ran


@pytest.fixture
def report(profiled):
    return json.loads((profiled[0] / "report.json").read_text())


def by(rows, key):
    return {row[key]: row for row in rows}


def test_nothing_rare_identifying_or_written_is_shown(profiled):
    folder, ran = profiled
    assert sorted(path.name for path in folder.iterdir()) == ["index.html", "report.json"]
    shown = ran.out + "".join(path.read_text() for path in folder.iterdir())
    for hidden in ("SECRET", "MRN", "CSN", "1931", "2009", "03-04", "123.456"):
        assert hidden not in shown
    assert "GLU" not in ran.out
    assert [path for path in (folder, *folder.iterdir()) if path.stat().st_mode & 0o077] == []


def test_counts_are_rounded_or_hidden(report):
    tables, kinds = by(report["tables"], "table"), report["kinds"]
    assert (tables["results"]["rows"], kinds["results"]["rows"]) == (280, 280)
    assert (kinds["patients"]["rows"], kinds["patients"]["patients"]) == (40, 40)
    assert (tables["diagnoses"]["rows"], kinds["diagnoses"]["rows"]) == (None, None)
    assert kinds["diagnoses"]["columns"] == []
    assert (tables["procedures"]["found"], kinds["procedures"]["rows"]) == (False, 0)
    assert "race" in tables["patients"]["absent_columns"]


def test_a_column_is_hidden_if_few_patients_fill_it_or_leave_it_empty(report):
    columns = by(report["kinds"]["results"]["columns"], "column")
    filled = {name: (each["filled"], each["hidden"]) for name, each in columns.items()}
    assert filled["code"] == (1, None)
    assert filled["specimen"] == (0, None)
    assert filled["low"] == (0.071, None)
    assert filled["high"] == (None, "filled")
    assert by(report["kinds"]["visits"]["columns"], "column")["end"]["hidden"] == "empty"


def test_common_values_are_listed_with_what_they_are_read_as(report, profiled):
    results, patients = report["kinds"]["results"], report["kinds"]["patients"]
    assert [(each["value"], each["meaning"]) for each in patients["categories"]] == [
        ("F", "female"),
        ("<b>2</b>", None),
    ]
    codes = [(each["code"], each["name"], each["rows"]) for each in results["codes"]]
    assert codes == [("GLU", "Glucose", 20), ("ODD", None, 10)]
    assert {each["unit"]: each["ucum"] for each in results["units"]} == {
        "mg/dL": ["mg/dL"],
        "blobs": [],
    }
    assert [each["year"] for each in results["years"]] == ["2022"]
    page = (profiled[0] / "index.html").read_text()
    assert "&lt;b&gt;2" in page and "not understood" in page
    assert "not understood: 1" in profiled[1].out
