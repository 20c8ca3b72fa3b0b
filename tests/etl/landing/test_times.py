import random
from datetime import datetime, timedelta

import pytest

SPELLINGS = {
    "2024": ["2024"],
    "2024-01": ["2024-01", "2024/1", "01/2024", "Jan 2024"],
    "2024-01-23": [
        *("2024-01-23", "2024/01/23", "2024.1.23", "20240123", "23.01.2024", "1/23/2024"),
        *("23-JAN-2024", "23JAN2024", "23-Jan-24", "1/23/24", "Tuesday, January 23rd, 2024"),
    ],
    "2024-01-03 14:05:00": [
        *("2024-01-03 14:05:00", "2024-01-03T14:05", "2024-01-03 14:05:00.997"),
        *("2024-01-03 14:05:00.9999999", "2024-01-03 2:05 pm", "2024-01-03 02:05:00 PM"),
        *("Jan  3 2024  2:05PM", "Jan  3 2024  2:05:00:000PM", "03JAN2024:14:05:00"),
        *("03-JAN-24 02.05.00.000000 PM", "20240103140500", "20240103T1405", "2024-01-03 1405"),
    ],
    "2024-01-03 00:05:00": ["3 Jan 2024 12:05 AM", "2024/01/03 0:05"],
    "2024-01-03 12:05:00": ["3 Jan 2024, 12:05 p.m."],
    "2024-01-03 14:05:00Z": ["2024-01-03T14:05:00Z", "2024-01-03 14:05:00.12 UTC"],
    "2024-01-03 14:05:00-06:00": [
        *("2024-01-03T14:05:00.123-06:00", "2024-01-03 14:05:00-06", "20240103140500-0600"),
        "2024-01-03 14:05:00.0000000 -06:00",
    ],
    "2260-12-31 00:00:00+05:30": ["31/12/2260 00:00+0530"],
    "9999-12-31 00:00:00": ["9999-12-31 00:00:00.0000000"],
    "1987-03-04": ["04-MAR-87"],
}
UNREADABLE = [
    *("soon", "2024-02-30", "2024-02-30T10:00:00", "31/31/2024", "2024-01-03 25:00", "45294"),
    *("2024-01-03 14:05:00 EST", "24-01-03", "31-DEC-00", "0000-00-00", "2024-01 14:05", "14:05"),
]


@pytest.mark.parametrize(("iso", "spellings"), SPELLINGS.items(), ids=SPELLINGS)
def test_spellings(column, iso, spellings):
    for spelling in spellings:
        assert column("time", [spelling, ""]) == [iso, None], spelling


def test_spellings_may_be_mixed_and_unreadable_ones_land_unchanged(column):
    pairs = [(spelling, iso) for iso in SPELLINGS for spelling in SPELLINGS[iso]]
    pairs += [(text, text) for text in UNREADABLE]
    assert column("time", [given for given, _ in pairs]) == [iso for _, iso in pairs]


@pytest.mark.parametrize(("name", "value"), [("time", "45294"), ("birth_date", "04-MAR-25")])
def test_a_column_without_a_readable_date_is_refused(refusal, name, value):
    message = refusal(f"patient_id,{name}\n1,\n2,{value}\n")
    assert f"no date that can be read, from row 3 of column {name}" in message
    assert value not in message


@pytest.mark.parametrize(("last", "first"), [("13/01/2024", "02-01"), ("01/13/2024", "01-02")])
def test_the_last_row_of_another_column_can_decide(landed, tiny_batches, last, first):
    result = landed("patient_id,time,end\n" + "1,01/02/2024,\n" * 9 + f"x\n2,,{last}\n")
    assert result["time"] == [f"2024-{first}"] * 9 + [None]
    assert result.ragged == [11]


def test_dates_that_fit_both_orders_need_the_setting(refusal, column):
    message = refusal("patient_id,time\n1,03/03/2024\n2,01/02/2024\n")
    assert "results.csv, row 3 of column time" in message
    assert "`files: {dates: day-first}` or `files: {dates: month-first}` in site.yaml" in message
    assert "2024" not in message
    dates = ["01/02/2024", "01/13/2024"]
    assert column("time", dates, dates="day-first") == ["2024-02-01", "01/13/2024"]


def test_the_order_is_not_asked_for_if_it_does_not_matter(column):
    assert column("time", ["03/03/2024"]) == ["2024-03-03"]


def test_a_file_with_both_orders_is_refused(refusal):
    message = refusal("patient_id,time,end\n1,13/01/2024,01/13/2024\n2,01/02/2024,\n")
    assert "day-first in row 2 of column time and month-first in row 2 of column end" in message


@pytest.mark.parametrize(
    "spelling", ["%d.%m.%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%d-%b-%Y %X", "%Y%m%d%H%M%S"]
)
def test_any_time_is_read_back(column, spelling):
    rng = random.Random(0)
    times = [
        datetime(1900, 1, 1) + timedelta(seconds=rng.randrange(11 * 10**9)) for _ in range(500)
    ]
    assert column("time", [time.strftime(spelling) for time in times]) == list(map(str, times))
