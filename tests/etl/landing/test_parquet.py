from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest

AFTERNOON = datetime(2150, 7, 3, 14, 5, 0, 999_000)


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("code", [7, None], ["7", None]),
        ("code", [12345678901.0, float("nan")], ["12345678901", None]),
        ("code", pa.array([" NA ", "NULL"]).dictionary_encode(), ["NA", None]),
        ("code", pa.array(["a", None], pa.large_string()), ["a", None]),
        ("code", [None, None], [None, None]),
        ("code", [True, False], ["true", "false"]),
        ("value", pa.array([5.8, 1.234], pa.float32()), ["5.8", "1.234"]),
        ("value", ["5,8", "1.234"], ["5.8", "1234"]),
        ("event_id", [Decimal("863.0000000000"), Decimal(0)], ["863", "0"]),
        ("time", [date(1950, 1, 3), None], ["1950-01-03", None]),
        ("time", [20240103, None], ["2024-01-03", None]),
        ("time", [AFTERNOON, None], ["2150-07-03 14:05:00", None]),
        ("time", [AFTERNOON.replace(year=1950), None], ["1950-07-03 14:05:00", None]),
        ("time", [AFTERNOON.replace(tzinfo=UTC), None], ["2150-07-03 14:05:00Z", None]),
    ],
)
def test_typed_columns_land_as_text(landed, name, values, expected):
    table = pa.table({"PATIENT_ID": ["1", "2"], name: values, "undeclared": [[1], [2]]})
    result = landed({"results/part-0.snappy.parquet": table})
    assert result[name] == expected
    assert result.row_numbers == [1, 2]


def test_a_typed_number_ignores_the_decimal_setting(landed):
    table = pa.table({"patient_id": ["1"], "value": [1.234]})
    assert landed({"results.parquet": table}, decimal="comma")["value"] == ["1.234"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PAR1 and no more", "results.parquet is not a complete Parquet file"),
        (pa.table({"patient_id": [[1]]}), "has the column patient_id as list"),
        (pa.table({"pat_id": [1]}), "no column patient_id (closest: pat_id)"),
        (pa.table({"patient_id": [1], "event_id": [2.0**60]}), "has lost digits"),
    ],
)
def test_refusals(refusal, content, words):
    assert words in refusal({"results.parquet": content})
