import csv
import gzip
import hashlib
import io
import random

import pytest
from pydantic import ValidationError

from etl.landing.tables import ORIGIN, ROWS_PER_FILE, Reading, Table

CLEAN = "patient_id,code,value\n007,NA,140\n7,100.0030,None\n"
SAVED_AS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "byte-order mark": "\ufeff" + CLEAN,
    "byte-order mark and quotes": "\ufeff" + CLEAN.replace("patient_id", '"patient_id"'),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "other order and case": "VALUE,Patient ID ,Code\n140,007,NA\nNone,7,100.0030\n",
    "title": 'Lab results, "March\n\nExported by;code\n' + CLEAN,
    "padded title": "Q1_2024,,\n,,\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,\n , ,\n,\n"),
    "padding": CLEAN.replace(",", " \xa0,  ").replace("140", "140\0"),
    "spaces before quotes": 'patient_id, code, value\n"007", "NA", "140"\n7, "100.0030", None\n',
    "closing separators": CLEAN.replace("\n", ",\n"),
    "closing separator on the header": CLEAN.replace("\n", ",\n", 1),
    "closing separator on the rows": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "two files joined": CLEAN.replace("140\n", '140\n\ufeff"patient_id",code,value\n'),
    "sqlcmd": CLEAN.replace("value\n", "value\n----------,----,-----\n")
    + "\n(2 rows affected)\n\nCompletion time: 2024-01-03T14:05:00.1234567-06:00\n",
    "sqlcmd through a spreadsheet": CLEAN + "(2 row(s) affected),,\n",
    "psql": CLEAN.replace(",", " | ").replace("value\n", "value\n-----+----+---\n") + "(2 rows)\n",
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_each_way_of_saving_gives_the_clean_result(landed, text):
    result = landed(text)
    assert result["patient_id"] == ["007", "7"]
    assert result["code"] == ["NA", "100.0030"]
    assert result["value"] == ["140", "None"]
    assert result.ragged == []


def test_only_declared_columns_land_and_absent_ones_are_null(landed):
    table = Table(columns=("PAT_ID", "SEX_C|SEX_C_NAME"), optional=("ZIP",))
    result = landed("pat_name,sex_c_name,pat_id\nDoe,Male,Z1\n", {"RESULTS": table})
    origin = ROWS_PER_FILE + 2
    assert result.table().to_pylist() == [
        {"pat_id": "Z1", "sex_c": None, "sex_c_name": "Male", "zip": None, ORIGIN: origin}
    ]
    assert result.landing.files[0].absent_columns == ("SEX_C", "ZIP")


def test_nulls(column):
    values = ["", " ", "NULL", " NULL ", "\\N", "NA", "None", "nan", "null", "x" * 260]
    assert column("code", values) == [None] * 5 + values[5:]


def test_a_row_that_is_empty_only_in_declared_columns_is_still_a_row(landed):
    result = landed("patient_id,code,name\n,,Doe\n,,\nNULL,NULL,\n")
    assert result.row_numbers == [2, 4]


def test_a_header_alone_lands_an_empty_table(landed):
    result = landed("patient_id,code")
    assert result.table().num_rows == 0
    assert result.table().column_names[:2] == ["patient_id", "code"]


@pytest.mark.parametrize("name", ["results.csv", "results.csv.gz"])
def test_the_hash_is_of_the_file_as_delivered(landed, name):
    content = (CLEAN + "".join(f"{n},K,4\n" for n in range(30_000))).encode()
    content = gzip.compress(content) if name.endswith(".gz") else content
    (file,) = landed({name: content}).landing.files
    assert (file.rows, file.sha256) == (30_002, hashlib.sha256(content).hexdigest())


def test_rows_are_numbered_as_in_a_spreadsheet(landed):
    result = landed('Title\npatient_id,code\n1,"two\r\nlines"\n\n2\n3,a,b\n4,d\n')
    assert result["code"] == ["two\nlines", "d"]
    assert result.row_numbers == [3, 7]
    assert result.ragged == [5, 6]


def test_a_quote_inside_a_field_is_text(landed):
    result = landed('patient_id\tcode\n1\t5\' 7"\n2\tNeedle 2" long\n3\t"a ""b"""\n')
    assert result["code"] == ["5' 7\"", 'Needle 2" long', 'a "b"']


@pytest.mark.parametrize("last", ["c", '"c, d"', '""', "5' 7\"", '"c\nd"', '",c"'])
@pytest.mark.parametrize("in_pieces", [False, True])
def test_an_unclosed_quote_costs_only_its_own_row(landed, request, last, in_pieces):
    if in_pieces:
        request.getfixturevalue("tiny_batches")
    result = landed(f'patient_id,code\n1,a\n2,"open\n3,b\n4,{last}\n5,e\n')
    assert result["patient_id"] == ["1", "3", "4", "5"]
    assert result.row_numbers == [2, 4, 5, 6]
    assert result.ragged == [3]


@pytest.mark.parametrize("end", ["", "\n"])
def test_an_unclosed_quote_in_the_last_row(landed, end):
    result = landed(f'patient_id,code\n1,a\n2,"open{end}\n')
    assert (result["patient_id"], result.ragged) == (["1"], [3])


@pytest.mark.parametrize("line", ["BP 120/80, HR 80, RR 16", "120,80,16", '""Fine"", he said, 2x'])
def test_a_note_with_commas_is_not_taken_for_rows(landed, line):
    result = landed(f'patient_id,time,code\np1,2024-01-03,"Seen\n{line}\n\nEnd"\n')
    assert result["code"] == [f"Seen\n{line}\n\nEnd".replace('""', '"')]


@pytest.mark.parametrize("row", ["2," + "x" * 300, '2,"open\n' + "text\n" * 100])
def test_a_row_past_the_limit_is_refused(refusal, monkeypatch, tiny_batches, row):
    monkeypatch.setattr("etl.landing.delimited.MAX_ROW_CHARACTERS", 200)
    assert "row 3, is longer than the limit of 200" in refusal(f"patient_id,code\n1,a\n{row}\n")


def test_an_unclosed_quote_does_not_run_into_the_limit(landed, monkeypatch, tiny_batches):
    monkeypatch.setattr("etl.landing.delimited.MAX_ROW_CHARACTERS", 200)
    result = landed('patient_id,code\n1,"open\n' + "3,b\n" * 100)
    assert (result["code"], result.ragged) == (["b"] * 100, [2])


def test_a_file_of_ragged_rows_is_refused(refusal, monkeypatch):
    monkeypatch.setattr("etl.landing.delimited.MAX_RAGGED_ROWS", 2)
    assert "starting at row 2" in refusal("patient_id,code\n" + "1,a,b\n" * 3)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_must_be_named(landed, refusal, encoding):
    content = "patient_id,code\n1,µg/L\n".encode(encoding)
    assert "`files: {encoding: cp1252}`" in refusal(content)
    assert landed(content, encoding=encoding)["code"] == ["µg/L"]


def test_a_late_bad_byte_is_placed(refusal):
    content = b"patient_id,code\n" + b"1,a\n" * 50_000 + b"2,\xb5g\n"
    assert "results.csv is not UTF-8 text near row 50002" in refusal(content)


def test_a_format_for_one_table_overrides_the_sites(landed):
    content = "patient_id~code\n1~µ\n".encode("latin-1")
    formats = {"RESULTS": {"separator": "~"}}
    assert landed(content, separator="tab", encoding="latin-1", formats=formats)["code"] == ["µ"]


@pytest.mark.parametrize("setting", [{"encoding": "ansi-ish"}, {"separator": "||"}])
def test_an_impossible_format_is_refused(setting):
    with pytest.raises(ValidationError, match=next(iter(setting))):
        Reading(**setting)


@pytest.mark.parametrize(
    "content", [gzip.compress(CLEAN.encode())[:-9], CLEAN], ids=["cut off", "not compressed"]
)
def test_a_broken_gzip(refusal, content):
    assert "results.csv.gz is not a complete gzip" in refusal({"results.csv.gz": content})


@pytest.mark.parametrize("seed", range(40))
def test_whatever_a_csv_writer_wrote_is_read_back(landed, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr("etl.landing.delimited.BLOCK_CHARACTERS", rng.choice([7, 90, 9000]))
    monkeypatch.setattr("etl.landing.reader.BATCH_ROWS", rng.choice([3, 1000]))
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=rng.choice(",;\t|"),
        lineterminator=rng.choice(["\n", "\r\n"]),
        quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    )
    writer.writerow(["patient_id", "ignored", "code"])
    expected, ragged = {}, []
    for row in range(2, 30):
        cells = [
            f"0{row}",
            *("".join(rng.choices('abµ ,;|\t"\n', k=rng.randrange(9))) for _ in "ab"),
        ]
        cells = rng.choices([cells, [], cells[:2], [*cells, "x"]], [12, 1, 1, 1])[0]
        writer.writerow(cells)
        if len(cells) == 3:
            expected[row] = cells[2].strip() or None
        elif cells:
            ragged.append(row)
    result = landed(text.getvalue())
    assert dict(zip(result.row_numbers, result["code"], strict=True)) == expected
    assert result.ragged == ragged
