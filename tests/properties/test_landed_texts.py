"""Results and times, written as exports write them, are read as what was written."""

import math
import re
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

import pyarrow as pa
import pytest
from dateutil import parser
from hypothesis import example, given
from hypothesis import strategies as st

from etl.landing.file import File
from etl.landing.numbers import Numbers
from etl.landing.tables import FileFormat
from etl.landing.times import Times
from tests.properties.seeded import seeded
from vocab.errors import InputError
from vocab.values import Range, Value, read_range, read_value


def column(texts):
    return pa.array(texts, pa.string()), pa.array(range(len(texts)))


def file(**settings):
    return File(Path("results.csv"), FileFormat(**settings), Path("site.yaml"))


def landed_number(text, decimal):
    return Numbers(file(decimal=decimal), ";").read("value", *column([text]))[0].as_py()


def landed_times(texts, order):
    return Times(file(dates=order)).read("time", "time", *column(texts)).to_pylist()


def out_of(pieces, most):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=most).map("".join)


MARKS = st.sampled_from([("point", ",."), ("point", "'."), ("comma", ".,"), ("comma", " ,")])
# Three decimals look like a group of thousands.
NUMBERS = st.integers(-2_000, 20_000).map(lambda n: n / 1000) | st.integers(0, 10**7).map(float)
COMPARATORS = {"": None, "<": "<", ">= ": ">=", "＜": "<", "Less than ": "<", "> OR = ": ">="}
UNITS = ["", " mmol/L", "mg/dL", " 10^9/L", " x10E3/uL", " mg/24 h", " mmol per L", "%"]


def written(number, marks):
    places = 0 if number.is_integer() else 3
    return f"{number:,.{places}f}".translate(str.maketrans(",.", marks[1]))


@seeded(200)
@given(
    MARKS,
    st.sampled_from(list(COMPARATORS)),
    NUMBERS,
    st.sampled_from(UNITS),
    st.sampled_from(["", " H", " L", " (HH) *"]),
)
@example(("comma", ".,"), "Less than ", 1.25, "", "")
@example(("comma", ".,"), "", 1.25, " 10^9/L", "")
def test_a_result_is_read_as_it_was_written(marks, comparator, number, unit, flag):
    text = landed_number(f"{comparator}{written(number, marks)}{unit}{flag}", marks[0])
    expected = Value(number, operator=COMPARATORS[comparator], unit=unit.strip() or None)
    assert read_value(text) == expected


@seeded(150)
@given(
    MARKS,
    st.lists(NUMBERS, min_size=2, max_size=2).map(sorted),
    st.sampled_from(["-", " - ", "–", " — ", " to ", " TO ", "..", "..."]),
    st.sampled_from(UNITS),
    st.booleans(),
)
@example(("comma", ".,"), [1.25, 2.5], " to ", " mmol/L", True)
@example(("point", ",."), [-1.0, -0.5], "..", "", False)
def test_a_range_is_read_as_it_was_written(marks, limits, dash, unit, unit_twice):
    low, high = (written(limit, marks) for limit in limits)
    text = landed_number(f"{low}{unit * unit_twice}{dash}{high}{unit}", marks[0])
    assert read_range(None, None, text) == Range(*limits, unit.strip() or None)


@pytest.mark.parametrize("text", ["10 pm", "3 P.M.", "25th", "4 TH"])
def test_a_time_of_day_or_a_rank_is_no_quantity(text):
    assert read_value(text) == Value()


@seeded(300)
@given(
    out_of([*"0159.,-+/<>= eHL'\"%(", "000", "10^", "mg", " to ", "ft"], 10) | st.text(max_size=30),
    st.sampled_from(["point", "comma"]),
)
def test_any_result_keeps_its_digits_and_gives_finite_numbers_or_none(text, decimal):
    landed = landed_number(text, decimal)
    assert re.findall("[0-9]", landed) == re.findall("[0-9]", text)
    value, limits = read_value(landed), read_range(None, None, landed)
    numbers = (value.number, value.second, limits.low, limits.high)
    assert all(number is None or math.isfinite(number) for number in numbers)


@seeded(100)
@given(st.lists(out_of([*"0189.,-+eEx ", "00", "E+1"], 7), min_size=1, max_size=3))
def test_an_id_keeps_its_value_or_is_refused(texts):
    try:
        read = Numbers(file(), ",").read_whole("id", *column(texts), typed=True).to_pylist()
    except InputError:
        return
    assert all(new == old or float(new) == float(old) for old, new in zip(texts, read, strict=True))


DAYS = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%-d/%-m/%Y", "%d-%b-%Y", "%d%b%Y", "%A, %B %-d, %Y"]
CLOCKS = ["T%H:%M:%S", " %H:%M:%S", " %H:%M", " %-I:%M:%S %p", " %I.%M.%S%p", "T%H:%M:%S.%f"]
MOMENTS = st.datetimes(datetime(1850, 1, 1), datetime(2260, 1, 1))


@st.composite
def written_times(draw):
    moment, clock = draw(MOMENTS), draw(st.sampled_from(CLOCKS))
    text = moment.strftime(draw(st.sampled_from(DAYS[:1]) | st.sampled_from(DAYS)) + clock)
    text = text[: len(text) - draw(st.integers(0, 5))] if "%f" in clock else text
    moment = moment.replace(microsecond=0, second=moment.second * ("%S" in clock))
    if zone := draw(st.sampled_from(["", "Z", "-06:00", "+0530", "-06"])):
        minutes = {"Z": 0, "+0530": 330}.get(zone, -360)
        moment = moment.replace(tzinfo=timezone(timedelta(minutes=minutes)))
    return text + zone, str(moment).replace("+00:00", "Z")


@seeded(100)
@given(st.lists(written_times(), min_size=1, max_size=8))
def test_a_time_is_read_as_it_was_written_whatever_stands_beside_it(times):
    texts, expected = zip(*times, strict=True)
    assert landed_times(texts, "day-first") == list(expected)


@st.composite
def damaged_times(draw):
    text, _ = draw(written_times())
    start = draw(st.integers(0, len(text)))
    end = start + draw(st.sampled_from([0, 1, 1, 2, 30]))
    return text[:start] + draw(st.sampled_from(["", *"0139:-/. Tp"])) + text[end:]


@seeded(100)
@given(st.lists(damaged_times() | st.text(max_size=20), min_size=1, max_size=8))
@example(["1/1/2000T0130:45"])
def test_a_damaged_time_is_left_alone_or_read_as_dateutil_reads_it(texts):
    for text, landed in zip(texts, landed_times(texts, "day-first"), strict=True):
        if landed == text or len(landed) < len("YYYY-MM-DD"):
            continue
        ours = datetime.fromisoformat(landed)
        # dateutil takes neither dots in a clock, nor a day first unless the year comes last.
        plain = re.fullmatch(r"([0-9]+[-/][0-9]+[-/][0-9]+)([T ][0-9]+:[0-9]+(:[0-9]+)?)?", text)
        if plain and re.search("[0-9]{4}", plain[1]) and ours.date() > date(1000, 1, 1):
            assert ours == parser.parse(text, dayfirst=not text[:4].isdigit()), text
