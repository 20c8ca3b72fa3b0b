import csv
import re
import shutil

import pytest

from tests.download import write_download
from tests.hospital import Hospital, omopfed

RESULTS = {  # code: rows, name, specimen, unit, value
    "007": (6, "Glucose", "Serum", "mmol/L", "5.6"),
    "100.0030": (5, "Créatinine", "Urine", "mg/dL", "90"),
    "7": (4, "BP", "", "mmHg", "66"),
    "K": (3, "", "", "mmol/L", "4.1"),
    "=1+1": (2, '=HYPERLINK("x")\nZzyzx', "", "", "seen"),
    "mapped": (9, "Sodium", "", "mmol/L", "140"),
    "settled": (9, "Sodium comment", "", "", "none"),
}
OTHERS = {
    "diagnoses": [("local", "D1", "UTI"), ("ICD10CM", "Q99.9", "")],
    "procedures": [("local", "P1", "Sigmoid colon excision")],
    "medications": [("local", "M1", "ASPIRIN 81MG TAB")],
}
HEADER = "kind,code,vocabulary,concept_code\n"


@pytest.fixture(scope="module")
def suggested(tmp_path_factory):
    site = Hospital(tmp_path_factory.mktemp("study")).configure(mappings=["labs.csv"])
    (site.folder / "labs.csv").write_text(
        f"{HEADER}results,mapped,LOINC,2951-2\nresults,settled,,0\n"
    )
    site.write("patients", "patient_id,birth_date,sex\np,1950-01-01,F\n")
    site.write(
        "visits", "visit_id,patient_id,class,start,end\nv,p,inpatient,2022-01-01,2022-01-11\n"
    )
    columns = ("name", "specimen", "unit", "value")
    results = [
        {"patient_id": "p", "system": "local", "code": code, "time": f"2022-01-0{day + 1}"}
        | dict(zip(columns, seen, strict=True))
        for code, (rows, *seen) in RESULTS.items()
        for day in range(rows)
    ]
    site.write("results", results)
    for kind, codes in OTHERS.items():
        time = "start" if kind == "medications" else "date"
        rows = "".join(f"p,{','.join(each)},2022-01-02\n" for each in codes)
        site.write(kind, f"patient_id,system,code,name,{time}\n{rows}")
    ran = suggest(site)
    assert ran.status == 0, ran.err
    return site, ran


@pytest.fixture
def site(suggested, tmp_path):
    return Hospital(shutil.copytree(suggested[0].root, tmp_path / "copy"))


def suggest(site):
    return omopfed(site.root, "suggest", "--site", "B")


def path_of(site, name="suggestions.csv"):
    return site.root / "out" / "B.suggest" / name


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save_as_a_spreadsheet_does(rows, path):
    def converted(cell):
        if re.fullmatch(r"[0-9]+([.][0-9]+)?", cell):
            return f"{float(cell):.12g}"
        return "Jul-45" if re.fullmatch("[0-9]{4}-[1-9]", cell) else cell

    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerows([rows[0].keys(), *(map(converted, row.values()) for row in rows)])


def test_unmapped_codes_come_by_rows_with_their_best_candidate_first(site):
    best = [row for row in read(path_of(site)) if row["rank"] in ("1", "")]
    assert [(row["code"], row["rows"], row["concept_code"]) for row in best[:5]] == [
        ("'007", "6", "'14749-6"),
        ("'100.0030", "5", "'2161-8"),
        ("'7", "4", "'8462-4"),
        ("K", "3", "'2823-3"),
        ("'=1+1", "2", ""),
    ]
    assert best[4]["name"].startswith("'=HYPERLINK")
    others = {row["code"]: row for row in best[5:]}
    assert others.keys() == {"'D1", "'Q99.9", "'P1", "'M1"}
    assert others["'D1"]["concept_name"].startswith("Urinary tract infect")
    assert others["'P1"]["concept_code"] == "'0DBN0ZZ"
    assert others["'M1"]["concept_code"] == "'243670"
    assert "NO MAP FOR ICD10CM Q99.9" in others["'Q99.9"]["why"]


def test_the_files_are_private_and_the_terminal_has_only_counts(suggested):
    site, ran = suggested
    folder = path_of(site).parent
    assert [path for path in (folder, *folder.iterdir()) if path.stat().st_mode & 0o077] == []
    assert [path.name for path in (site.root / "out").iterdir() if path.is_dir()] == ["B.suggest"]
    assert "9 unmapped codes in 24 rows; 7 have candidates" in ran.out
    assert not re.search("Glucose|007|Q99", ran.out + ran.err)


def test_usagi_gets_one_unchecked_line_for_each_code(site):
    path = path_of(site, "usagi.csv")
    rows = read(path)
    assert path.read_bytes().startswith(b"sourceCode,sourceName,sourceFrequency,")
    assert len(path.read_text().splitlines()) == 1 + len(rows) == 10
    assert {row["mappingStatus"] for row in rows} == {"UNCHECKED"}
    assert (rows[0]["sourceCode"], rows[0]["conceptId"]) == ("007", "3013826")
    assert rows[4]["conceptId"] == "0"


def test_only_approved_lines_apply_and_they_survive_a_spreadsheet(site):
    rows = read(path_of(site))
    for row in rows:
        if row["rank"] == "1" and row["rows"] in ("6", "5"):
            row["approved"] = "Yes"
    save_as_a_spreadsheet_does(rows, site.folder / "approved.csv")
    usagi = path_of(site, "usagi.csv").read_text().splitlines()
    usagi[4] = usagi[4].replace("UNCHECKED", "APPROVED")
    (site.folder / "usagi.csv").write_text("\n".join(usagi))
    untouched = "../../out/B.suggest/suggestions.csv"
    site.configure(mappings=["approved.csv", "usagi.csv", untouched]).published()
    mapped = {(e["source_code"], e["code"]) for e in site.table("detail/events") if e["concept_id"]}
    assert mapped == {("007", "14749-6"), ("100.0030", "2161-8"), ("K", "2823-3")}


@pytest.mark.parametrize(
    "line", ["007,LOINC,Jul-45", "007,LOINC,01/07/2345", "1.23457E+15,LOINC,2345-7"]
)
def test_a_code_that_a_spreadsheet_converted_is_refused(site, line):
    (site.folder / "labs.csv").write_text(f"{HEADER}results,{line}\n")
    ran = omopfed(site.root, "vocabulary", "--site", "B", write_download(site.root / "new"))
    assert ran.status == 1
    assert re.search(r"labs\.csv, row \d: a spreadsheet has turned", ran.err)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [("suggestions.csv", ",1,,", ",1,yes,"), ("usagi.csv", "UNCHECKED", "APPROVED")],
)
def test_approved_lines_are_never_overwritten(site, name, before, after):
    path = path_of(site, name)
    path.write_text(edited := path.read_text().replace(before, after))
    ran = suggest(site)
    assert ran.status == 1 and f"{name} holds someone's work" in ran.err
    assert path.read_text() == edited


def test_a_workbook_saved_beside_them_is_kept_too(site):
    path_of(site, "suggestions.xlsx").write_text("an afternoon's work")
    assert suggest(site).status == 1
    assert path_of(site, "suggestions.xlsx").exists()


def test_once_the_file_is_moved_and_listed_its_codes_are_not_suggested_again(site):
    path = path_of(site).rename(site.folder / "approved.csv")
    path.write_text(path.read_text().replace(",6,1,,", ",6,1,yes,"))
    assert suggest(site.configure(mappings=["labs.csv", "approved.csv"])).status == 0
    assert read(path_of(site))[0]["code"] == "'100.0030"


def test_a_limit_added_to_an_approved_line_holds(hospital):
    (hospital.folder / "labs.csv").write_text(
        "kind,code,vocabulary,concept_code,approved,unit,below\n"
        "results,G,LOINC,2345-7,yes,mmol/L,30\n"
    )
    hospital.configure(mappings=["labs.csv"])
    hospital.write("patients", "patient_id,birth_date,sex\np,1950-01-01,F\n")
    hospital.write("visits", "visit_id,patient_id,class,start,end\nv,p,inpatient,2022-01-01,\n")
    result = {"patient_id": "p", "system": "local", "code": "G", "time": "2022-01-02"}
    hospital.write("results", [result | {"value": value, "unit": "mg/dL"} for value in (5, 140)])
    values = (row["value_as_number"] for row in hospital.published().table("omop/measurement"))
    assert sorted(values) == pytest.approx([90.091, 140])
