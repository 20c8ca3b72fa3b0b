import gzip

import pytest

from etl.landing.tables import ORIGIN, ROWS_PER_FILE, Table

ONE, TWO = "patient_id,code\n1,a\n", "patient_id,code\n2,b\n"
EPIC = {
    "PATIENT": Table(required=True, columns=("PAT_ID", "BIRTH_DATE"), optional=("ZIP",)),
    "ORDER_PROC": Table(columns=("ORDER_PROC_ID", "PROC_ID")),
    "ORDER_PROC_2": Table(columns=("ORDER_PROC_ID",), optional=("SPECIMN_TAKEN_TIME",)),
}
PATIENT = {"PATIENT.csv": "PAT_ID,BIRTH_DATE\nZ1,1950-01-01\n"}
PATIENT_4 = {"PATIENT_4.csv": "PAT_ID,PAT_LIVING_STAT_C\nZ1,1\n"}


@pytest.mark.parametrize("name", ["hosp/RESULTS.CSV", "Results.tsv", "results.dat", "results"])
def test_a_table_is_found_by_name(landed, name):
    result = landed({name: ONE, "README.txt": "Hello", ".results.csv": TWO, "_SUCCESS": ""})
    assert result.owners == {name: "results"}
    assert result.landing.unused == ["README.txt"]


@pytest.mark.parametrize(
    "names",
    [
        ("results_1.csv", "results_2.csv"),
        ("results.csv", "results.part2.csv"),
        ("results-0001.csv", "results-0002.txt"),
        ("results_2023.csv", "results_2024-01.csv"),
        ("results_2023Q4.csv", "results_2024Q1.csv"),
        ("results/part-00000-ab12-c000.csv", "results/part-00001-ab12-c000.csv"),
        ("results.csv/part-0.csv", "results_2024/part-0.csv"),
        ("results/feb.csv", "results/jan.csv"),
        ("2023/results.csv", "2024/results.csv"),
    ],
)
def test_a_table_in_parts(landed, names):
    result = landed({names[1]: "CODE;PATIENT_ID\nb;2\n", names[0]: ONE})
    assert result["code"] == ["a", "b"]
    assert result[ORIGIN] == [ROWS_PER_FILE + 2, 2 * ROWS_PER_FILE + 2]


def test_what_lies_among_the_parts_is_not_one(landed):
    others = {"results/README.txt": "Exported in May\n", "results/_temporary/part-1.csv": TWO}
    result = landed({"results/part-0.csv": ONE, **others})
    assert (result["code"], result.landing.unused) == (["a"], list(others))


def test_numbered_tables_are_not_parts(landed):
    files = {
        "ORDER_PROC.csv": "ORDER_PROC_ID,PROC_ID\n1,5\n",
        "ORDER_PROC_2.csv": "ORDER_PROC_ID,SPECIMN_TAKEN_TIME\n1,\n",
        "ORDER_PROC_2_1.csv": "ORDER_PROC_ID,SPECIMN_TAKEN_TIME\n2,\n",
        "PATIENT_2.csv": "PAT_ID,BIRTH_DATE,ZIP\nZ2,1960-01-01,02139\n",
    }
    result = landed(files | PATIENT | PATIENT_4, EPIC)
    assert list(result.owners.values()) == ["ORDER_PROC", *["ORDER_PROC_2"] * 2, *["PATIENT"] * 2]
    assert result.landing.unused == ["PATIENT_4.csv"]
    in_folder = {"PATIENT_4/part-0.csv": PATIENT_4["PATIENT_4.csv"]}
    assert landed(PATIENT | in_folder, EPIC).landing.unused == list(in_folder)


def test_a_numbered_table_does_not_stand_in_for_a_missing_one(refusal):
    assert "no file for the table PATIENT" in refusal(PATIENT_4, EPIC)


def test_a_part_is_not_lost_to_a_numbered_table(refusal):
    parts = {f"ORDER_PROC_{n}.csv": f"ORDER_PROC_ID,PROC_ID\n{n},5\n" for n in (1, 2)}
    assert "ORDER_PROC.part2.csv" in refusal(PATIENT | parts, EPIC)


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ("2,b,2024-01-03\n", "has no header row"),
        ("patient_no,code,time\n2,b,\n", "has no column patient_id (closest: patient_no)"),
        ("patient_id,code,pulse\n2,b,80\n", "is named like a part of results"),
    ],
)
def test_a_doubtful_part_is_not_left_out(refusal, part, message):
    files = {"results_1.csv": "patient_id,code,time\n1,a,\n", "results_2.csv": part}
    assert f"results_2.csv {message}" in refusal(files)


@pytest.mark.parametrize(
    "other",
    [
        {"results.csv.gz": gzip.compress(TWO.encode())},
        {"zz_old/results.csv": TWO},
        {"results_1.csv": ONE},
        {"results_20240201.csv": ONE + "2,b\n"},
    ],
)
def test_the_same_table_twice_is_refused(refusal, other):
    message = refusal({"results.csv": ONE, **other})
    assert "twice" in message
    assert f"results.csv and {next(iter(other))}" in message


def test_aliases_and_renames(landed):
    tables = {"results": Table(aliases=("labs",), columns=("patient_id", "code"))}
    assert landed({"LABS.csv": ONE}, tables)["code"] == ["a"]
    files = {"results.csv": ONE, "v_lab.csv": "MRN,patient_id,code\n9,x,c\n"}
    for name in ("V_LAB", "v_lab.csv"):
        result = landed(files, tables, {"RESULTS": name}, {"Results": {"PATIENT_ID": "mrn"}})
        assert (result["patient_id"], result.landing.unused) == (["9"], ["results.csv"])


def test_one_file_can_serve_as_two_tables(landed):
    tables = {"results": Table(columns=("code",)), "patients": Table(columns=("patient_id",))}
    result = landed(ONE, tables, {"patients": "results"})
    assert [(f.number, f.table) for f in result.landing.files] == [(1, "patients"), (2, "results")]


def test_a_workbook_beside_its_csv_is_unused(landed):
    assert landed({"results.csv": ONE, "results.xlsx": "PK"}).landing.unused == ["results.xlsx"]


@pytest.mark.parametrize(
    ("files", "settings", "words"),
    [
        ({}, {}, "does not exist"),
        ({"result.csv": ONE}, {}, "(closest: result).\nIf it is there under another name"),
        ({"results.xlsx": "PK"}, {}, "results.xlsx is a spreadsheet"),
        ({"results_1.csv": ONE, "results_2.csv.zip": "PK"}, {}, "results_2.csv.zip is a"),
        (b"PK\x03\x04\xff", {}, "results.csv is a spreadsheet"),
        ("\n", {}, "results.csv is empty"),
        ("patient_id,code,CODE\n", {}, "column code twice, as columns 2 and 3"),
        ("pat_id,code\n", {}, "no column patient_id (closest: pat_id)"),
        ("pat_id,code\n", {}, "under `columns:` in site.yaml"),
        ("1,a\n" + TWO, {}, "data in row 1, above its header"),
        (ONE, {"table_names": {"result": "x"}}, "no table result (closest: results)"),
        (ONE, {"formats": {"labs": {}}}, "under `files.tables`, the source has no table labs"),
        (ONE, {"column_names": {"results": {"valu": "x"}}}, "no column valu (closest: value)"),
        (ONE, {"column_names": {"results": {"value": "RESULT"}}}, "has no column RESULT"),
    ],
)
def test_refusals_say_what_to_fix(refusal, files, settings, words):
    assert words in refusal(files, **settings)


@pytest.mark.parametrize("row", ["patient_1234,Grace,1950-01-01", "17,code,patient_1234"])
def test_a_file_without_a_header_is_never_quoted(refusal, row):
    message = refusal(row + "\n")
    assert "no header row with the columns patient_id" in message
    assert "1234" not in message
