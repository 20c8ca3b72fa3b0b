"""Trimming cells and making nulls, without copying the many columns that need neither."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_NULLS = ("", "NULL", "\\N")
_PADDING = " \t\n\r\v\f\0\x1a\xa0\u2007\u202f\u3000\u200b\ufeff"
# The bytes that a padded or null value can start with, and that a padded one can end with.
_SUSPECT_FIRST = np.isin(np.arange(256), [text.encode()[0] for text in (*_PADDING, *_NULLS[1:])])
_SUSPECT_LAST = np.isin(np.arange(256), [text.encode()[-1] for text in _PADDING])


def _layout(values: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Where each value starts, and the bytes of all of them."""
    _, offsets, data = values.buffers()
    starts = np.frombuffer(offsets, np.int32, len(values) + 1, values.offset * 4)
    return starts, np.frombuffer(data or b" ", np.uint8)


def first_bytes(values: pa.Array) -> NDArray[np.uint8]:
    """Each value's first byte, or 0 if it is empty."""
    offsets, data = _layout(values)
    return np.where(offsets[1:] > offsets[:-1], data.take(offsets[:-1], mode="clip"), 0)


def cleaned(values: pa.Array) -> pa.Array:
    """Return the values trimmed, with null for an empty one, `NULL` and `\\N`."""
    offsets, data = _layout(values)
    firsts, lasts = data.take(offsets[:-1], mode="clip"), data.take(offsets[1:] - 1, mode="clip")
    if values.null_count or _SUSPECT_FIRST.take(firsts).any() or _SUSPECT_LAST.take(lasts).any():
        values = pc.utf8_trim(values, _PADDING)
        return pc.if_else(pc.is_in(values, pa.array(_NULLS)), None, values)
    is_filled = np.packbits(offsets[1:] > offsets[:-1], bitorder="little")
    return pa.StringArray.from_buffers(len(values), *map(pa.py_buffer, (offsets, data, is_filled)))
