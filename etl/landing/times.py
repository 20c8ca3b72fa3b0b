"""Turning a file's dates and times into ISO text."""

import re
from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from etl.landing.convention import Convention, Distinct, Question
from etl.landing.dates import iso_date
from etl.landing.file import File
from vocab.errors import InputError

_ORDER = Question(
    setting="dates",
    ways=("day-first", "month-first"),
    doubt="the date could have its day or its month first",
    by_column=False,
)
_ISO = re.compile(
    r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d|[T ]\d\d:\d\d:\d\d(?P<fraction>\.\d+)?"
    r"(?P<zone>Z|[+-]\d\d:\d\d)?)?"
)
_WITHOUT_COLONS = r"^(?:(\d{8})[T ]?|(\d+[-/.]\d+[-/.]\d+)[T ]+)(\d\d)(\d\d)(\d\d)?"
_PARTS = (
    r"(?i)^(?P<date>.+?)(?:(?:T|:|,? +(?:at )?)(?P<hour>\d\d?)[:.](?P<minute>\d\d)"
    r"(?:[:.](?:(?P<second>\d\d)(?:[.,:]\d+)?)?)?[ \x{a0}\x{202f}]*(?:(?P<half>[ap])\.?m\.?)?"
    r" *(?P<zone>(?:z|utc|gmt)?(?:[+-]\d\d?(?::?\d\d)?)?))?$"
)
# A patient born in '25 may be a newborn or a centenarian.
_BIRTH = re.compile(r"birth|dob|born", re.IGNORECASE)


class Times:
    """The time columns of one file."""

    def __init__(self, file: File) -> None:
        self._file = file
        self.order = Convention(file, _ORDER)
        self._readable: set[str] = set()
        self._first_unread: dict[str, str] = {}

    def read(self, declared: str, name: str, values: pa.Array, rows: pa.Array) -> pa.Array:
        """Return a column, which the site calls `name`, as ISO text. What is unreadable stays."""
        iso = _from_iso(values)
        if iso.null_count > values.null_count:
            column = Distinct(
                name, pc.if_else(iso.is_null(), values, None).dictionary_encode(), rows
            )
            spelt = self.order.read(column, _reader(column.values, not _BIRTH.search(declared)))
            iso = pc.coalesce(iso, column.expand(spelt))
            if spelt.null_count and name not in self._first_unread:
                self._first_unread[name] = column.place(spelt.is_null())
        if iso.null_count < len(iso):
            self._readable.add(name)
        return iso if iso.null_count == values.null_count else pc.coalesce(iso, values)

    def settle(self) -> bool:
        """At the end of the file: stop if it cannot be read, or say whether it was read right."""
        for name, place in self._first_unread.items():
            if name not in self._readable:
                order = self._file.format.dates
                told = f" with `dates: {order}` in {self._file.settings_path}" if order else ""
                raise InputError(
                    f"{self._file.path} has no date that can be read{told}, from {place} on.\n"
                    "Export dates as YYYY-MM-DD HH:MM:SS, with four-digit years, and not as a "
                    "spreadsheet's day numbers."
                )
        return self.order.settle()


def _from_iso(values: pa.Array) -> pa.Array:
    """Read what is ISO already, at the cost of a cast; the rest is null."""
    lengths = pc.binary_length(values)
    extremes = pc.min_max(lengths)
    if extremes["min"] == extremes["max"]:
        return _from_iso_of_one_length(values)
    iso = pa.nulls(len(values), pa.string())
    for length in pc.unique(lengths).drop_null():
        chosen = pc.fill_null(pc.equal(lengths, length), False)
        read = _from_iso_of_one_length(values.filter(chosen))
        if not read.null_count:
            iso = pc.replace_with_mask(iso, chosen, read)
    return iso


def _from_iso_of_one_length(values: pa.Array) -> pa.Array:
    nothing = pa.nulls(len(values), pa.string())
    if values.null_count == len(values):
        return nothing
    shape = _ISO.fullmatch(values[pc.index(values.is_valid(), True).as_py()].as_py())
    if not shape:
        return nothing
    zone = "UTC" if shape["zone"] else None
    try:
        if fraction := shape["fraction"]:
            values.cast(pa.timestamp("us" if len(fraction) <= len(".123456") else "ns", zone))
            values = pc.binary_replace_slice(values, *shape.span("fraction"), "")
        values.cast(pa.timestamp("s", zone))
    except pa.ArrowInvalid:
        return nothing
    if shape.end() == len("YYYY-MM-DD"):
        return values
    if shape.end() == len("YYYY-MM-DD HH:MM"):
        values = pc.binary_join_element_wise(values, ":00", "")
    return pc.binary_replace_slice(values, 10, 11, " ")


def _reader(values: pa.Array, short_years: bool) -> Callable[[str], pa.Array]:
    """Split off the clock once. Python then sees only the distinct days."""
    spaced = pc.replace_substring_regex(values, _WITHOUT_COLONS, r"\1\2 \3:\4:\5")
    parts = pc.extract_regex(spaced, _PARTS)
    days, clocks = pc.struct_field(parts, "date").dictionary_encode(), _clocks(parts)
    texts = days.dictionary.to_pylist()

    def read(order: str) -> pa.Array:
        dates = [iso_date(text, order == "day-first", short_years) for text in texts]
        iso = pa.array(dates, pa.string()).take(days.indices)
        makes_sense = pc.or_(pc.equal(pc.binary_length(iso), 10), pc.equal(clocks, ""))
        return pc.if_else(makes_sense, pc.binary_join_element_wise(iso, clocks, ""), None)

    return read


def _clocks(parts: pa.StructArray) -> pa.Array:
    """Return " HH:MM:SS" with any offset; "" where no time is given; null if it is impossible."""
    given = {field.name: pc.struct_field(parts, field.name) for field in parts.type}
    hour, minute, second = (
        pc.ascii_lpad(given[name], 2, "0").cast(pa.int32()) for name in ("hour", "minute", "second")
    )
    is_pm = pc.equal(pc.ascii_lower(given["half"]), "p")
    is_am = pc.equal(pc.ascii_lower(given["half"]), "a")
    possible = pc.and_(
        pc.less(hour, pc.if_else(is_am, 13, 24)), pc.less(pc.max_element_wise(minute, second), 60)
    )
    hour = pc.if_else(pc.and_(is_am, pc.equal(hour, 12)), 0, hour)
    hour = pc.if_else(pc.and_(is_pm, pc.less(hour, 12)), pc.add(hour, 12), hour)
    seconds = pc.add(pc.multiply(pc.add(pc.multiply(hour, 60), minute), 60), second)
    clock = pc.if_else(possible, seconds, None).cast(pa.int32()).cast(pa.time32("s"))
    zones = given["zone"].dictionary_encode()
    offsets = pa.array(map(_offset, zones.dictionary.to_pylist()), pa.string()).take(zones.indices)
    text = pc.binary_join_element_wise(" ", clock.cast(pa.string()), offsets, "")
    return pc.if_else(pc.equal(given["hour"], ""), "", text)


def _offset(zone: str) -> str | None:
    match = re.search(r"([+-])(\d+)", zone.replace(":", ""))
    if not match:
        return "Z" if zone else ""
    sign, digits = match.groups()
    hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    return f"{sign}{hours:02}:{minutes:02}" if hours < 24 and minutes < 60 else None
