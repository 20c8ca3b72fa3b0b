"""Reading a delimited file block by block, so that every row keeps its number."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from etl.landing.cells import first_bytes
from etl.landing.file import File, Tally, as_utf8, open_text
from etl.landing.header import Header
from etl.landing.quotes import Quotes
from etl.landing.tables import ORIGIN
from vocab.errors import InputError

BLOCK_CHARACTERS = 1 << 21
MAX_ROW_CHARACTERS = 16_000_000
MAX_RAGGED_ROWS = 1_000_000

# Lines that are not rows: empty ones, and what database clients print around a result.
_NOT_A_ROW = (
    r"^[\s,\x00\x1a]*(?:(?:-[\s,]*)?--[-+\s,]*|(?:\(\d+ (?:rows?|row\(s\))(?: affected)?\)"
    r"|\d+ rows? selected\.|Completion time: [^,]+|Warning: Null value is elim[^,]+|```\w*),*\s*)?$"
)


@dataclass(frozen=True)
class _Parsed:
    rows: pa.Table  # Columns are named by position.
    misfits: dict[int, bool]  # By index among all rows: whether it is ragged, or not a row.

    def __len__(self) -> int:
        return len(self.rows) + len(self.misfits)


def read_delimited(
    file: File, header: Header, positions: Collection[int], tally: Tally
) -> Iterator[pa.Table]:
    """Yield the columns at these positions, named by position, and the row numbers as ORIGIN."""
    quotes, row, unfinished, is_last = Quotes(header), header.row + 1, b"", False
    ends_mid_line = False
    with open_text(file, tally) as stream:
        for _ in range(header.row):
            stream.readline(MAX_ROW_CHARACTERS)
        while not is_last:
            lines = _next_lines(file, stream, row)
            is_last = not lines
            if lines and not lines.endswith(b"\n"):
                lines, ends_mid_line = lines + b"\n", True
            tally.ends_between_rows = not unfinished
            block, unfinished = quotes.tighten(unfinished + lines), b""
            parsed = _parse(block, header, positions)
            if b'"' in block and not _is_row_per_line(block, parsed, quotes):
                block, unfinished = quotes.mend(block, is_last)
                parsed = _parse(block, header, positions)
            tally.ragged += [row + index for index, ragged in parsed.misfits.items() if ragged]
            yield _numbered_rows(block, parsed, header, row)
            row += len(parsed)
            tally.last_row = row - 1
            _check_limits(file, header, tally, unfinished, row)
    if ends_mid_line and tally.ragged[-1:] == [tally.last_row]:
        raise InputError(
            f"{file.path} ends in the middle of row {tally.last_row}. Copy or export it again.\n"
            "If that line is no row of the table, remove it."
        )


def _next_lines(file: File, stream: TextIO, row: int) -> bytes:
    text = stream.read(BLOCK_CHARACTERS)
    if not text:
        return b""
    room = MAX_ROW_CHARACTERS - (len(text) - text.rfind("\n") - 1)
    rest = stream.readline(room + 1)
    if len(rest.removesuffix("\n")) > room:
        raise _too_long(file, row + text.count("\n"))
    text = (text + rest).replace("\ufeff", "")  # Files joined end to end keep their marks.
    return as_utf8(file, text, row)


def _is_row_per_line(block: bytes, parsed: _Parsed, quotes: Quotes) -> bool:
    """Counting lines is much quicker than following quotes, and is enough for most files."""
    lines = np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))
    _, left_open = quotes.mend(block[block.rfind(b"\n", 0, -1) + 1 :], is_last=False)
    return bool(lines == len(parsed)) and not left_open


def _parse(block: bytes, header: Header, positions: Collection[int]) -> _Parsed:
    schema = pa.schema([(str(position), pa.string()) for position in positions])
    misfits: dict[int, bool] = {}
    if not block:
        return _Parsed(schema.empty_table(), misfits)

    def set_aside(misfit: csv.InvalidRow) -> str:
        line = misfit.text.replace(header.separator, ",")
        misfits[misfit.number - 1] = not re.match(_NOT_A_ROW, line)
        return "skip"

    names = [str(position) for position in range(header.width)]
    rows = csv.read_csv(
        pa.BufferReader(block),
        # With threads, pyarrow gives ragged rows no number.
        csv.ReadOptions(use_threads=False, block_size=len(block) + 1, column_names=names),
        csv.ParseOptions(
            delimiter=header.separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        csv.ConvertOptions(column_types=schema, include_columns=schema.names, check_utf8=False),
    )
    return _Parsed(rows, misfits)


def _numbered_rows(block: bytes, parsed: _Parsed, header: Header, first_row: int) -> pa.Table:
    numbers = np.delete(np.arange(first_row, first_row + len(parsed)), list(parsed.misfits))
    rows = parsed.rows.append_column(ORIGIN, pa.array(numbers))
    if not len(rows) or not _may_hold_other_lines(parsed.rows, header):
        return rows
    # Only the whole line tells an empty row from one whose declared columns are empty.
    cells = _parse(block, header, range(header.width)).rows.columns
    lines = pc.binary_join_element_wise(*map(pc.utf8_trim_whitespace, cells), ",")
    names = ",".join(header.names).strip(",")
    is_header = pc.equal(pc.utf8_trim(lines, ","), names)
    return rows.filter(pc.invert(pc.or_(is_header, pc.match_substring_regex(lines, _NOT_A_ROW))))


def _may_hold_other_lines(rows: pa.Table, header: Header) -> bool:
    """Whether some row could be an empty one, a footer, a dashed line or the header again."""
    suspects = np.ones(len(rows), bool)
    for position in map(int, rows.column_names):
        if position and suspects.any():  # A footer has text in its first field only.
            firsts = first_bytes(rows[str(position)].combine_chunks())
            initial = header.names[position].encode()[0]
            suspects &= (firsts <= ord(" ")) | (firsts == ord("-")) | (firsts == initial)
    return bool(suspects.any())


def _check_limits(file: File, header: Header, tally: Tally, unfinished: bytes, row: int) -> None:
    if len(unfinished) > MAX_ROW_CHARACTERS and len(unfinished.decode()) > MAX_ROW_CHARACTERS:
        raise _too_long(file, row)
    if len(tally.ragged) > MAX_RAGGED_ROWS:
        raise InputError(
            f"{file.path} has more than {MAX_RAGGED_ROWS:,} rows without the header's "
            f"{header.width} fields, starting at row {tally.ragged[0]}. "
            "Export it again, with quotes around text."
        )


def _too_long(file: File, row: int) -> InputError:
    return InputError(
        f"{file.path}, row {row}, is longer than the limit of {MAX_ROW_CHARACTERS:,} characters, "
        "or opens a quote that is never closed. Correct or remove that row."
    )
