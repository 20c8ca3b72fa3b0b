"""Giving a file's numbers a decimal point and no thousands separators."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from etl.landing.convention import Convention, Distinct, Question
from etl.landing.file import File
from vocab.errors import InputError
from vocab.values import COMPARATOR, RANGE_DASH

_DECIMAL = Question(
    setting="decimal",
    ways=("point", "comma"),
    doubt="the number could have a decimal mark or a thousands separator",
    # A database writes its numeric columns one way, and a laboratory its text results another.
    by_column=True,
)
_GAPS = r" '’\x{a0}\x{2009}\x{202f}"
_SPACE = r"[\s\pZ]"
_EXPONENT = r"^-?(?P<whole>\d+)\.?(?P<fraction>\d*)[eE]\+?\d+$"
_LEAST_PRECISION = 6  # No tool's default format keeps fewer digits.


def _quantity(decimal: str, thousands: str) -> str:
    """A pattern for a number or a range, with a comparator before it and a flag or unit after.

    It takes in all that `vocab.values` reads, which would take a comma left here for thousands.
    """
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]\d{{3}})+|(?:[{_GAPS}]\d{{3}})+)"
    number = rf"(?:(?:{grouped}|\d+)(?:[{decimal}]\d+)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"
    unit = rf"(?:[{_GAPS}]*[^-\d.,{_GAPS}]|{_SPACE}+10[^\d.,])"  # Its first characters.
    dash = rf"(?:{unit}[^-–—]*?)??{_SPACE}*(?:{RANGE_DASH}|−)|{_SPACE}*(?:/|to)"
    return (
        rf"(?i)^(?P<before>(?:[(\[~＜＞]|{_SPACE}|{COMPARATOR})*[-+−]?)(?P<first>{number})"
        rf"(?:(?P<between>(?:{dash}){_SPACE}*[-+−]?)(?P<second>{number}))?"
        rf"(?P<after>(?:[.,]?{unit}(?s:.*))?)$"
    )


def _rewritten(values: pa.Array, way: str) -> pa.Array:
    """Return the values as they read in this way, or null where they are no quantity in it."""
    decimal, thousands = (".", ",") if way == "point" else (",", ".")
    pattern = _quantity(decimal, thousands)
    fits = pc.match_substring_regex(values, pattern)
    readings = pc.if_else(fits, values, None)
    changes = pc.fill_null(pc.match_substring_regex(readings, rf"[,{thousands}{_GAPS}]\d"), False)
    if not changes.true_count:
        return readings
    before, first, between, second, after = pc.extract_regex(
        values.filter(changes), pattern
    ).flatten()
    first, second = (
        pc.replace_substring(pc.replace_substring_regex(n, f"[{thousands}{_GAPS}]", ""), ",", ".")
        for n in (first, second)
    )
    joined = pc.binary_join_element_wise(before, first, between, second, after, "")
    return pc.replace_with_mask(readings, changes, joined)


class Numbers:
    """The columns of one file that hold quantities or whole numbers."""

    def __init__(self, file: File, separator: str) -> None:
        self._file = file
        self.decimal = Convention(file, _DECIMAL)
        # Where commas are decimal marks, tools do not separate fields with them.
        self._trust_points = separator == ","
        self._digits_shown: dict[str, int] = {}
        self._digits_needed: dict[str, tuple[int, str]] = {}

    def read(self, name: str, values: pa.Array, rows: pa.Array) -> pa.Array:
        """Rewrite the quantities, and leave other text as it is."""
        column = Distinct(name, values.dictionary_encode(), rows)
        read = self.decimal.read(column, partial(_rewritten, column.values), self._trust_points)
        read = pc.coalesce(read, column.values)
        return values if read.equals(column.values) else column.expand(read)

    def read_whole(self, name: str, values: pa.Array, rows: pa.Array, typed: bool) -> pa.Array:
        """Write ids that went through a double as plain digits."""
        if _all_digits(values):
            return values
        for zeros in (".00", ".0"):
            if pc.all(pc.ends_with(values, zeros)).as_py():
                digits = pc.binary_replace_slice(values, -len(zeros), 1 << 30, "")
                if _all_digits(digits):
                    return digits
        plain = values if typed else self.read(name, values, rows)
        column = Distinct(name, plain.dictionary_encode(), rows)
        digits = pc.replace_substring_regex(column.values, r"^(-?\d+)\.0*$|^(0)E-\d+$", r"\1\2")
        return column.expand(pc.coalesce(self._from_exponents(column), digits))

    def settle(self) -> bool:
        """At the end of the file: stop if it cannot be read, or say whether it was read right."""
        for name, (needed, place) in self._digits_needed.items():
            if needed > max(self._digits_shown[name], _LEAST_PRECISION):
                raise self._lost_digits(place)
        return self.decimal.settle()

    def _from_exponents(self, column: Distinct) -> pa.Array:
        """1.234567E7 is exact only if the column shows that its writer keeps eight digits."""
        parts = pc.extract_regex(column.values, _EXPONENT)
        numbers = pc.if_else(parts.is_valid(), column.values, None).cast(pa.float64())
        if (too_big := pc.greater_equal(pc.abs(numbers), 2.0**53)).true_count:
            raise self._lost_digits(column.place(too_big))
        whole = pc.if_else(pc.equal(pc.floor(numbers), numbers), numbers, None).cast(pa.int64())
        if whole.null_count < len(whole):
            shown = pc.max(pc.add(*map(pc.binary_length, parts.flatten()))).as_py()
            self._digits_shown[column.name] = max(shown, self._digits_shown.get(column.name, 0))
            lengths = pc.binary_length(pc.abs(whole).cast(pa.string()))
            needed = pc.max(lengths).as_py()
            if needed > self._digits_needed.get(column.name, (0, ""))[0]:
                self._digits_needed[column.name] = needed, column.place(pc.equal(lengths, needed))
        return whole.cast(pa.string())

    def _lost_digits(self, place: str) -> InputError:
        return InputError(
            f"{self._file.path}, {place}: an id is in exponent form and has lost digits. "
            "Export the column as whole numbers or text, and do not save it from a spreadsheet."
        )


def _all_digits(values: pa.Array) -> bool:
    return bool(pc.all(pc.ascii_is_decimal(values), min_count=0).as_py())
