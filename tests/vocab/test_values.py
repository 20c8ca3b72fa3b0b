import pytest

from vocab.values import Range, Value, read_range, read_value

POSITIVE, NEGATIVE, NOT_DETECTED = "10828004", "260385009", "260415000"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-2.1", Value(-2.1)),
        ("<5", Value(5, operator="<")),
        ("<-2", Value(-2, operator="<")),
        ("> = 60", Value(60, operator=">=")),
        ("≤.01", Value(0.01, operator="<=")),
        ("GREATER THAN 1,000", Value(1000, operator=">")),
        ("=5", Value(5)),
        ("5.8 H", Value(5.8)),
        ("5.8L", Value(5.8)),
        ("5.8 (HH) *", Value(5.8)),
        ("5.8 mmol/L", Value(5.8, unit="mmol/L")),
        ("5.8 mmol / L L", Value(5.8, unit="mmol/L")),
        (">500mg/dL High", Value(500, operator=">", unit="mg/dL")),
        ("6.1 x10^9/L", Value(6.1, unit="x10^9/L")),
        ("6.1 10^9/L", Value(6.1, unit="10^9/L")),
        ("98.6 F", Value(98.6, unit="F")),
        ("37 C", Value(37, unit="C")),
        ("97%", Value(97, unit="%")),
        ("72/min", Value(72, unit="/min")),
        ("120/80", Value(120, 80)),
        ("120 / 80 mmHg", Value(120, 80, unit="mmHg")),
        ("30/20", Value(30, 20)),
        ("5' 7\"", Value(67, unit="[in_i]")),
        ("5’7.5”", Value(67.5, unit="[in_i]")),
        ("5 ft 7 in", Value(67, unit="[in_i]")),
        ("6'", Value(72, unit="[in_i]")),
        ("7 lb 4 oz", Value(116, unit="[oz_av]")),
        ("11 st 3 lb", Value(157, unit="[lb_av]")),
        ("Positive", Value(answer=POSITIVE)),
        ("POS (A)", Value(answer=POSITIVE)),
        ("neg.", Value(answer=NEGATIVE)),
        ("NOT  DETECTED", Value(answer=NOT_DETECTED)),
        ("not-detected", Value(answer=NOT_DETECTED)),
    ],
)
def test_values(text, value):
    assert read_value(text) == value


@pytest.mark.parametrize(
    "text",
    [
        *("", "___", "2+", "3-5", "1:80", "<1:40", "1 000", "5,8", "1.2.3", "nan", "inf", "1e999"),
        *("2021-03-04", "12/03/2021", "10/12", "25/12", "3 Mar", "10:30", "10 am", "20/40"),
        *("5' 14\"", "5 or 6", "2 samples hemolysed", "not positive", "positive control failed"),
        *("80/120", "120/80/60", "5 1", "H"),
    ],
)
def test_text_that_is_no_value(text):
    assert read_value(text) == Value()


@pytest.mark.parametrize(
    ("low", "high", "text", "expected"),
    [
        (None, None, None, Range()),
        ("70", "110", None, Range(70, 110)),
        ("", "<5 mg/L", None, Range(None, 5, "mg/L")),
        ("70", "110", "70-110 mg/dL", Range(70, 110, "mg/dL")),
        ("3.9", "6.1", "70-110 mg/dL", Range(3.9, 6.1)),
        (None, None, "70-110 mg/dL", Range(70, 110, "mg/dL")),
        (None, None, "(3.9 – 6.1) mmol/L", Range(3.9, 6.1, "mmol/L")),
        (None, None, "70 mg/dL to 110 mg/dL", Range(70, 110, "mg/dL")),
        (None, None, "-2-2", Range(-2, 2)),
        (None, None, "-3 - -1", Range(-3, -1)),
        (None, None, "150,000-400,000", Range(150_000, 400_000)),
        (None, None, "<5", Range(None, 5)),
        (None, None, "> OR = 60", Range(60, None)),
        (None, None, "110-70", Range()),
        (None, None, "5", Range()),
        (None, None, "Negative", Range()),
        (None, None, "M 13-17, F 12-15", Range()),
        (None, None, "90/60-120/80", Range()),
    ],
)
def test_ranges(low, high, text, expected):
    assert read_range(low, high, text) == expected
