import random

import pytest

TEXT = ["120/80", "positive, see note", "1,2,3", "Grade 1,2", "1:160", "2+", "1.2.3"]
COMMAS = {
    "5,8": "5.8",
    "<0,5": "<0.5",
    ">= -0,125": ">= -0.125",
    "1.234,5": "1234.5",
    "1.234": "1234",
    "1,234": "1.234",
    "1 234": "1234",
    "1\xa0234\xa0567,5": "1234567.5",
    "5,8 H": "5.8 H",
    "5,8 mmol/L, see 1,2": "5.8 mmol/L, see 1,2",
    "3,9-5,5": "3.9-5.5",
    "900 - 1.200": "900 - 1200",
    "1,5E-3": "1.5E-3",
}
POINTS = {
    "5.80": "5.80",
    "1,234.5": "1234.5",
    "1,234": "1234",
    "1.020": "1.020",
    ">100,000 CFU/mL": ">100000 CFU/mL",
    "150,000-400,000": "150000-400000",
    "1'234.5": "1234.5",
}


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("spellings", [COMMAS, POINTS], ids=["commas", "points"])
def test_quantities_land_with_a_point_and_text_untouched(column, separator, spellings):
    assert column("value", [*spellings, *TEXT], separator) == [*spellings.values(), *TEXT]


@pytest.mark.parametrize("text", [',value\n1,"1,234"', ";value\n1;1.234", ";value\n1;1,234"])
def test_numbers_that_fit_both_ways_need_the_setting(refusal, text):
    message = refusal("patient_id" + text)
    assert "row 2 of column value" in message
    assert "`files: {decimal: comma}` in site.yaml" in message
    assert "234" not in message


def test_the_setting_decides(column):
    assert column("value", ["1,234", "1,2"], decimal="point") == ["1234", "1,2"]
    assert column("value", ["1,234", "1.234"], decimal="comma") == ["1.234", "1234"]


def test_a_point_in_a_comma_separated_file_is_a_decimal_point(column):
    assert column("value", ["1.234", "12"]) == ["1.234", "12"]


def test_late_evidence_corrects_early_rows(landed, tiny_batches):
    result = landed("patient_id;value;low\n" + "1;1.234;\n" * 9 + "2;;0,5\n")
    assert result["value"] == ["1234"] * 9 + [None]


def test_a_columns_own_evidence_comes_first(landed):
    result = landed("patient_id;value;low\n1;5,8;3.9\n2;1,020;1.005\n")
    assert (result["value"], result["low"]) == (["5.8", "1.020"], ["3.9", "1.005"])


def test_a_column_with_both_marks_is_refused_only_if_it_matters(column, refusal):
    assert column("value", ["5,8", "5.8"]) == ["5.8", "5.8"]
    assert "the file has both" in refusal("patient_id;value\n1;5,8\n2;5.8\n3;1.020\n")


@pytest.mark.parametrize("marks", [",.", ".,", " ,", "'."])
def test_any_number_is_read_back(column, marks):
    rng = random.Random(0)
    numbers = [(rng.uniform(-1, 1) * 10 ** rng.randrange(9), rng.randrange(5)) for _ in range(500)]
    written = [f"{n:,.{places}f}".translate(str.maketrans(",.", marks)) for n, places in numbers]
    assert column("value", written, ";") == [f"{n:.{places}f}" for n, places in numbers]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["863.00", "", "12345678901234567890.00"], ["863", None, "12345678901234567890"]),
        (["8.63E2", "863.000", "007", "A.00", "8.5"], ["863", "863", "007", "A.00", "8.5"]),
        (["863,00", "1.863,00"], ["863", "1863"]),
        (["1.2345678E7", "1.234567E7", "1.0E7"], ["12345678", "12345670", "10000000"]),
    ],
)
def test_whole_numbers(column, given, expected):
    assert column("event_id", given) == expected


@pytest.mark.parametrize("value", ["1.23457E+11", "1.23457e+06", "1.2345678901234567E16"])
def test_an_id_that_lost_digits_is_refused(refusal, value):
    message = refusal(f"patient_id,event_id\n1,123456789012\n2,{value}\n")
    assert "row 3 of column event_id: an id is in exponent form and has lost digits" in message
