"""Telling a quoted line break from a quote that was never closed.

pyarrow reads on to the next quote in both cases, so that one stray quote would swallow rows.
"""

import re

from etl.landing.header import Header

_QUOTED = re.compile(rb'"(?:[^"]++|"")*+')  # Stops before the closing quote, if there is one.
_DATE = re.compile(rb"\d+[-/.]\w+[-/.]\d+")
_DIGIT = re.compile(rb"\d")
_COMPARED_LINES = 50


class Quotes:
    """The quoting rules of one file, applied to blocks of whole lines."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._separator = header.separator.encode()
        separator = re.escape(self._separator)
        bare, closed = rb'"(?<=[^%b\n]")' % separator, rb'"(?:[^"\n]++|"")*+"'
        self._until_open_quote = re.compile(rb'(?:[^"]++|%b|%b)*+' % (bare, closed))
        self._closing = re.compile(rb'" *[%b\n]' % separator)
        self._spaced = re.compile(rb'(?<![^%b\n]) *+("(?:[^"]++|"")*+"?)' % separator)
        self._field = re.compile(rb'(?:^|%b)( *"(?:[^"]|"")*+"|[^%b]*)' % (separator, separator))

    def tighten(self, block: bytes) -> bytes:
        """Drop spaces before opening quotes, which pyarrow would otherwise take for text."""
        if self._header.spaced and self._separator + b' "' in block:
            return self._spaced.sub(rb"\1", block)
        return block

    def mend(self, block: bytes, is_last: bool) -> tuple[bytes, bytes]:
        """Return the whole rows, and the start of a row that goes on in the next block.

        A row with an unclosed quote is replaced by a ragged one, which keeps its row number.
        """
        pieces: list[bytes] = []
        kept = row_start = position = 0
        while (opening := _end(self._until_open_quote, block, position)) < len(block):
            row_start = block.rfind(b"\n", position, opening) + 1 or row_start
            closing = _end(_QUOTED, block, opening)
            is_stray = self._would_swallow_rows(block, row_start, opening, closing)
            if closing == len(block) and not is_last and not is_stray:
                return b"".join([*pieces, block[kept:row_start]]), block[row_start:]
            if not is_stray and self._closing.match(block, closing):
                position = closing + 1
            else:
                pieces += [block[kept:row_start], b"?" + self._separator * self._header.width]
                kept = position = block.index(b"\n", opening)
        return b"".join([*pieces, block[kept:]]), b""

    def _would_swallow_rows(self, block: bytes, row_start: int, opening: int, closing: int) -> bool:
        """A later inch mark makes a stray quote well-formed CSV, so only the lines can tell."""
        end = block.index(b"\n", min(closing, len(block) - 1))
        first, *others = block[opening + 1 : end].split(b"\n", _COMPARED_LINES)[:_COMPARED_LINES]
        before = self._field.findall(block[row_start:opening])[:-1]
        after, missing = first.split(self._separator), self._header.width - len(before)
        if not 0 < missing <= len(after):
            return False
        model = [*before, b"", *after[len(after) - missing + 1 :]]
        return any(self._is_row_like(model, line) for line in others)

    def _is_row_like(self, model: list[bytes], line: bytes) -> bool:
        """Whether a line has a row's fields, with dates and digits where the model has them."""
        if line.count(self._separator) < len(model) - 1:
            return False
        fields = self._field.findall(line)
        if len(fields) != len(model):
            return False
        agreements = [
            bool(kind.search(field)) and field.startswith(b" ") == known.startswith(b" ")
            for known, field in zip(model, fields, strict=True)
            for kind in (_DATE, _DIGIT)
            if field and kind.search(known)
        ]
        return len(model) == 1 or (bool(agreements) and all(agreements))


def _end(pattern: re.Pattern[bytes], block: bytes, position: int) -> int:
    match = pattern.match(block, position)
    return match.end() if match else position
