"""Where to cut a huge file, so that its pieces can land side by side.

A cut is a guess: a line break may lie inside quotes. Landing verifies each one, since the piece
before it must end between two rows, and reads the file whole if any guess was wrong.
"""

import os
from itertools import islice, pairwise
from typing import BinaryIO

from etl.landing.delimited import MAX_ROW_CHARACTERS
from etl.landing.file import File
from etl.landing.header import SEARCHED_CHARACTERS, Header, split_line

PIECE_BYTES = int(os.environ.get("OMOPFED_PIECE_BYTES", 1 << 30))
_LINES_SEARCHED, _ROWS_IN_A_ROW = 200, 5


def spans(file: File, header: Header) -> list[tuple[int, int]]:
    """The pieces' first and last offsets, or nothing if the file is to be read whole."""
    size = file.path.stat().st_size
    count = -(-size // PIECE_BYTES)
    has_plain_lines = "a\n".encode(file.format.encoding or "utf-8").endswith(b"a\n")
    if count < 2 or file.is_parquet or file.is_gzip or not has_plain_lines:
        return []
    with file.path.open("rb") as stream:
        guesses = (_row_start(stream, size * number // count, header) for number in range(1, count))
        cuts = sorted({cut for cut in guesses if cut})
    return list(pairwise([0, *cuts, size])) if cuts else []


def _row_start(stream: BinaryIO, offset: int, header: Header) -> int | None:
    """The start of the next few lines that each look like a whole row."""
    stream.seek(offset)
    if not stream.readline(MAX_ROW_CHARACTERS).endswith(b"\n"):
        return None
    start, rows = stream.tell(), 0
    for line in islice(iter(lambda: stream.readline(SEARCHED_CHARACTERS), b""), _LINES_SEARCHED):
        text = line.decode("latin-1").rstrip("\r\n")
        is_whole = line.endswith(b"\n") and "\r" not in text and text.count('"') % 2 == 0
        if is_whole and len(split_line(text, header.separator)) == header.width:
            rows += 1
        else:
            start, rows = stream.tell(), 0
        if rows == _ROWS_IN_A_ROW:
            return start
    return None
