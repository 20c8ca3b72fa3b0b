"""Parsing and splitting arrays of JSON texts, in pyarrow and numpy and never text by text."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json as arrow_json

MAX_UNPARSABLE = 10_000  # In one array. Finding each costs several parses of its neighbours.
_MAX_TEXT_BYTES = 999_000  # pyarrow's reader refuses a JSON text of a million bytes.


class MostlyUnparsableError(Exception):
    """So many texts are broken that listing them would serve nobody."""


def parse(texts: pa.Array, shape: pa.StructType) -> pa.StructArray:
    """Return the fields of `shape` from each text, or null for a text that does not fit it."""
    parsed, waiting, unparsable = [pa.nulls(0, shape)], [texts] if len(texts) else [], 0
    while waiting:
        some = waiting.pop()
        if (rows := _parse_all(some, shape)) is not None:
            parsed.append(rows)
        elif len(some) > 1:
            # The reader gives up at the first error, so broken texts are found by halving.
            waiting += [some[len(some) // 2 :], some[: len(some) // 2]]
        elif (unparsable := unparsable + 1) > MAX_UNPARSABLE:
            raise MostlyUnparsableError
        else:
            parsed.append(pa.nulls(1, shape))
    return pa.concat_arrays(parsed)


def _parse_all(texts: pa.Array, shape: pa.StructType) -> pa.StructArray | None:
    data, _ = _bytes(texts)
    if pc.max(pc.binary_length(texts)).as_py() > _MAX_TEXT_BYTES:
        return _parse_large(data, shape) if len(texts) == 1 else None
    reading = arrow_json.ReadOptions(use_threads=False, block_size=len(data) + 1)
    parsing = arrow_json.ParseOptions(
        pa.schema(shape), newlines_in_values=True, unexpected_field_behavior="ignore"
    )
    try:
        rows = arrow_json.read_json(pa.BufferReader(data), reading, parsing)
    except pa.ArrowInvalid:
        return None
    return rows.to_struct_array().combine_chunks() if len(rows) == len(texts) else None


def _parse_large(text: pa.Buffer, shape: pa.StructType) -> pa.StructArray | None:
    """Parse the rare resource that is too large for pyarrow, such as one with an attachment."""
    try:
        return pa.array([json.loads(text.to_pybytes())], shape)
    except ValueError, TypeError, RecursionError:
        return None


def _bytes(texts: pa.Array) -> tuple[pa.Buffer, np.ndarray]:
    """Return the texts end to end, and where each starts."""
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(texts) + 1, texts.offset * 4)
    return data[bounds[0] : bounds[-1]], bounds[:-1] - bounds[0]


def objects_at(texts: pa.Array, depth: int) -> tuple[pa.Array, np.ndarray]:
    """Cut out the objects that lie inside `depth` brackets, and say which text each came from.

    The texts' brackets and quotes must pair up. A Bundle cannot be parsed in one piece, because
    its resources give different types to fields of the same name.
    """
    if not len(texts):
        return texts, np.zeros(0, np.int64)
    data, text_starts = _bytes(texts)
    edges = _edges(data, depth)
    owners = np.searchsorted(text_starts, edges[::2], side="right") - 1
    return between(data, edges)[1::2], owners


def outlines(texts: pa.Array, depth: int) -> pa.Array:
    """Empty the objects at `depth` in each very large text, so that its own fields parse fast."""
    is_large = pc.greater(pc.binary_length(texts), _MAX_TEXT_BYTES)
    if not is_large.true_count:
        return texts
    emptied = [
        b"{}".join(between(data, _edges(data, depth))[::2].to_pylist())
        for data in (text.as_buffer() for text in texts.filter(is_large))
    ]
    return pc.replace_with_mask(texts, is_large, pa.array(emptied, pa.binary()))


def _edges(data: pa.Buffer, depth: int) -> np.ndarray:
    """Return where each object inside `depth` brackets starts and ends, in turn."""
    plain = np.frombuffer(data.to_pybytes().replace(b"\\\\", b"__").replace(b'\\"', b"__"), "u1")
    folded = plain | 0x20  # Turns [ and ] into { and }.
    brackets = np.flatnonzero((folded == ord("{")) | (folded == ord("}")))
    quotes_before = np.searchsorted(np.flatnonzero(plain == ord('"')), brackets)
    brackets = brackets[quotes_before % 2 == 0]
    depth_after = np.cumsum(np.where(folded[brackets] == ord("{"), 1, -1))
    opens = (plain[brackets] == ord("{")) & (depth_after == depth + 1)
    closes = (plain[brackets] == ord("}")) & (depth_after == depth)
    edges: np.ndarray = (brackets + closes)[opens | closes]
    return edges


def between(data: pa.Buffer, edges: np.ndarray) -> pa.Array:
    """Cut the bytes at these offsets, without copying them."""
    bounds = pa.py_buffer(np.concatenate([[0], edges, [len(data)]]).astype(np.int32))
    return pa.Array.from_buffers(pa.binary(), len(edges) + 1, [None, bounds, data])


def only(rows: pa.Array | pa.Table, wanted: pa.Array) -> pa.Array | pa.Table:
    """Filter, without copying all the text in the usual case that every row is wanted."""
    return rows if pc.all(wanted, skip_nulls=False).as_py() else rows.filter(wanted)


def as_entries(resources: pa.Array) -> pa.Array:
    """Wrap resources as Bundle entries, so that all that follows sees one shape."""
    return pc.binary_join_element_wise(b'{"resource":', resources, b"}", b"")
