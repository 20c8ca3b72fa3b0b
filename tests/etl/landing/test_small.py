from pathlib import Path

import pytest

from etl.landing.small import read_small_table
from etl.landing.tables import FileFormat, Table
from vocab.errors import InputError

MAPS = {
    "own": Table(columns=("kind", "code", "concept_code"), optional=("unit",)),
    "usagi": Table(columns=("sourceCode", "conceptId")),
}
OPT_OUTS = {"list": Table(columns=("mrn",))}


@pytest.fixture
def read(tmp_path):
    def run(text, layouts):
        (tmp_path / "table.csv").write_bytes(text.encode())
        return read_small_table(tmp_path / "table.csv", layouts, FileFormat(), Path("site.yaml"))

    return run


def test_the_first_layout_that_fits_is_used(read):
    assert read("Our map\nconceptId;sourceCode;x\n0;NA;\n", MAPS) == (
        "usagi",
        [{"sourcecode": "NA", "conceptid": "0", "row": 3}],
    )
    assert read("sourceCode,conceptId,kind,code,concept_code\n,,results,01,2345-7\n", MAPS) == (
        "own",
        [{"kind": "results", "code": "01", "concept_code": "2345-7", "unit": None, "row": 2}],
    )


def test_one_column(read):
    _, rows = read("\ufeffMRN\r\n---\r\n001\r\n\r\n 2 \r\n\r\n(2 rows affected)\r\n", OPT_OUTS)
    assert rows == [{"mrn": "001", "row": 3}, {"mrn": "2", "row": 5}]


@pytest.mark.parametrize(
    ("text", "layouts", "words"),
    [
        ("mrn\n4711\n4712,4713\n", OPT_OUTS, "row 3, does not have the header's number of fields"),
        ('mrn\n"4711\n4712"\n', OPT_OUTS, "row 2, does not have"),
        ("mrn4711\nmrn4712\n", OPT_OUTS, "no header row with the columns mrn"),
        ("4711\nmrn\n4712\n", OPT_OUTS, "data in row 1"),
        ("kind,code,concept_cd\n", MAPS, "no column concept_code (closest: concept_cd)"),
    ],
)
def test_refusals(read, tmp_path, text, layouts, words):
    with pytest.raises(InputError) as caught:
        read(text, layouts)
    assert words in str(caught.value)
    assert "471" not in str(caught.value).replace(str(tmp_path), "")


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.csv: No such file"):
        read_small_table(tmp_path / "absent.csv", OPT_OUTS, FileFormat(), Path("site.yaml"))
