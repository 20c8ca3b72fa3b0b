"""Reading a FHIR file, NDJSON or one JSON document, as a stream of Bundle entries."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from etl.landing.fhir_json import as_entries, between, objects_at, only, outlines, parse
from etl.landing.tables import ORIGIN, ROWS_PER_FILE
from vocab.errors import InputError

BLOCK_BYTES = 16 << 20
MAX_DOCUMENT_BYTES = 128 << 20  # A Bundle or a line is held in memory whole, several times over.
MAX_NESTED_BUNDLES = 10
MAX_DEPTH = 99  # pyarrow reads 100 levels of JSON, and an entry's own brackets take one.
NO_RESOURCE = "(entry without a resource)"

_ENTRY_DEPTH = 3  # {"resource": {"entry": [
_TEXT = pa.string()
_HEAD = pa.struct(
    {
        "fullUrl": _TEXT,
        "resource": pa.struct({"resourceType": _TEXT, "id": _TEXT}),
        "request": pa.struct({"method": _TEXT}),
    }
)
_JSON_START = re.compile(rb"\s*[{\[](?!\0)")
_OPEN_FIRST_LINE = re.compile(rb"\s*[^\n]*[{\[,][ \t\r]*\n")
_NAMED_AS_JSON = re.compile(r"\.(nd)?jsonl?(\.gz)?$", re.IGNORECASE)
_MORE_THAN_A_LINE = r'"entry"\s*:\s*\[|[\r\n]\s*[^\s}]'
_STATED_TYPE = r'"resourceType"\s*:\s*"(?P<type>[A-Z][A-Za-z]+)"'


@dataclass(frozen=True)
class FhirFile:
    """A file of the extract."""

    path: Path
    number: int  # Its place among the extract's files, sorted by path.
    extract: Path

    def __str__(self) -> str:
        # Bundles are often named after their patient, so messages give a position instead.
        return f"File {self.number} of {self.extract} (sorted by path)"


def read_entries(files: Sequence[FhirFile]) -> Iterator[pa.Table]:
    """Yield the files' resources, a block at a time. A file that is not FHIR yields none.

    `text` is the entry, `parsed` says whether it is JSON, and `type` is its resource type, or for
    a broken line the type that it states, if any. Entries of one Bundle share a `scope`.
    """
    by_number, counted = {file.number: file for file in files}, Counter[int]()
    for texts, scopes in _gathered(files):
        entries = _headed(texts, scopes)
        _refuse_broken_documents(entries, by_number)
        entries = _unbundled(entries, by_number, MAX_NESTED_BUNDLES)
        numbers, counts = np.unique(_file_numbers(entries), return_counts=True)
        earlier = np.array([counted[number] for number in numbers.tolist()], np.int64)
        counted.update(dict(zip(numbers.tolist(), counts.tolist(), strict=True)))
        firsts = numbers * ROWS_PER_FILE + earlier + 1 - (np.cumsum(counts) - counts)
        origins = np.repeat(firsts, counts) + np.arange(len(entries))
        numbered = entries.append_column(ORIGIN, [origins])
        yield only(numbered, pc.not_equal(numbered["text"], as_entries(pa.array([b""]))[0]))


def _gathered(files: Sequence[FhirFile]) -> Iterator[tuple[pa.Array, np.ndarray]]:
    """Lines and documents with their scopes. Small files are joined, and parsed as one."""
    held: list[pa.Array] = []
    scopes: list[np.ndarray] = []
    size = 0
    for file in files:
        before = file.number * ROWS_PER_FILE
        for texts in _texts(file):
            held.append(texts)
            scopes.append(before + np.arange(len(texts)))
            before, size = before + len(texts), size + texts.get_total_buffer_size()
            if size >= BLOCK_BYTES // 2:
                yield pa.concat_arrays(held), np.concatenate(scopes)
                held, scopes, size = [], [], 0
    if held:
        yield pa.concat_arrays(held), np.concatenate(scopes)


def _file_numbers(entries: pa.Table) -> np.ndarray:
    return np.asarray(entries["scope"].to_numpy() // ROWS_PER_FILE)


def _texts(file: FhirFile) -> Iterator[pa.Array]:
    blocks = _blocks(file)
    first = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    named_as_json = _NAMED_AS_JSON.search(file.path.name)
    if b'"resourceType"' not in first:
        if named_as_json:
            _refuse_if_no_json(file, first)
        return
    if not named_as_json and not _JSON_START.match(first):
        return
    if first.lstrip().startswith(b"["):
        raise InputError(f"{file} is a JSON list: neither NDJSON, a Bundle nor one resource.")
    is_document = _OPEN_FIRST_LINE.match(first)
    held = bytearray()
    for block in chain([first], blocks):
        end = 0 if is_document else block.rfind(b"\n") + 1
        if end:
            yield _lines(held + block[: end - 1])
            held.clear()
        held += block[end:]
        _check_limits(file, held)
    if held:
        _refuse_a_cut_line(file, held)
        yield pa.array([held], pa.binary())


def _refuse_if_no_json(file: FhirFile, first: bytes) -> None:
    """For a file that names no resource: an export's log, or what is left of a failed download."""
    if not first.strip():
        raise InputError(f"{file} is empty. Export it again, or remove it.")
    if not _JSON_START.match(first):
        raise InputError(f"{file} is not JSON in UTF-8. Export it again, or remove it.")
    if len(first) < BLOCK_BYTES and not first.rstrip().endswith((b"}", b"]")):
        raise _cut_short(file)


def _refuse_a_cut_line(file: FhirFile, last: bytearray) -> None:
    """A broken line with no line break after it was the start of more. A Bundle is judged later."""
    if not last.strip() or b"\n" in last or b'"entry"' in last:
        return
    try:
        json.loads(last.decode(errors="replace"))
    except ValueError, RecursionError:
        raise _cut_short(file) from None


def _cut_short(file: FhirFile) -> InputError:
    return InputError(f"{file} ends in the middle of a resource. Copy or export it again.")


def _check_limits(file: FhirFile, held: bytearray) -> None:
    if len(held) > MAX_DOCUMENT_BYTES:
        raise InputError(
            f"{file} holds a Bundle or a line of more than {MAX_DOCUMENT_BYTES >> 20} MiB. "
            "Export NDJSON, which may be of any size, or smaller Bundles."
        )
    if len(held) < BLOCK_BYTES:
        return
    # Splitting a text takes 40 bytes for each bracket. Those in strings count too, hence the slack.
    opens, closes = (sum(held.count(b, -BLOCK_BYTES) for b in kind) for kind in (b"[{", b"]}"))
    if opens - closes > 1000 * MAX_DEPTH:
        raise InputError(f"{file} holds JSON that is nested more than {MAX_DEPTH} deep. Remove it.")


def _blocks(file: FhirFile) -> Iterator[bytes]:
    try:
        with pa.input_stream(file.path) as stream:
            while block := stream.read(BLOCK_BYTES):
                yield block
    except OSError:
        raise InputError(
            f"{file} cannot be read to its end. Check its permissions, or copy it again."
        ) from None


def _lines(data: bytearray) -> pa.Array:
    """Each line with its line break, which is far quicker than splitting. A blank one is empty."""
    if b"\n" not in data:  # As in each of a million small Bundles.
        return pa.array([data if data.strip() else b""], pa.binary())
    lines = between(pa.py_buffer(data), np.flatnonzero(np.frombuffer(data, "u1") == ord("\n")) + 1)
    is_blank = pc.match_substring_regex(lines, r"^\s*$")
    return pc.if_else(is_blank, b"", lines) if is_blank.true_count else lines


def _headed(resources: pa.Array, scopes: np.ndarray) -> pa.Table:
    texts = as_entries(resources)
    # Lines that cannot be objects are told apart first, which is far cheaper than by halving.
    is_object = pc.match_substring_regex(resources, r"^\s*\{")
    objects = is_object.to_numpy(zero_copy_only=False)
    places = pa.array(np.cumsum(objects) - 1, mask=~objects)
    heads = parse(outlines(only(texts, is_object), _ENTRY_DEPTH), _HEAD)
    return _with_heads(texts, heads.take(places), scopes)


def _with_heads(texts: pa.Array, heads: pa.StructArray, scopes: np.ndarray) -> pa.Table:
    types = pc.struct_field(heads, ["resource", "resourceType"])
    if heads.null_count:
        stated = pc.struct_field(pc.extract_regex(texts, _STATED_TYPE), "type").cast(_TEXT)
        types = pc.if_else(heads.is_valid(), types, stated)
    is_request = pc.struct_field(heads, "request").is_valid()
    return pa.table(
        {
            "text": texts,
            "parsed": heads.is_valid(),
            "type": pc.coalesce(types, pc.if_else(is_request, NO_RESOURCE, None)),
            "id": pc.struct_field(heads, ["resource", "id"]),
            "url": pc.struct_field(heads, "fullUrl"),
            "scope": scopes,
        }
    )


def _refuse_broken_documents(entries: pa.Table, files: Mapping[int, FhirFile]) -> None:
    """A broken line is one resource lost, but nobody can count what a broken document held."""
    broken = entries.filter(pc.invert(entries["parsed"]))
    broken = broken.filter(pc.match_substring_regex(broken["text"], _MORE_THAN_A_LINE))
    if len(broken):
        file = files[_file_numbers(broken)[0]]
        raise InputError(
            f"{file} holds a Bundle or document that is not valid JSON, perhaps because it was "
            f"cut short or is nested more than {MAX_DEPTH} deep. Export it again."
        )


def _unbundled(entries: pa.Table, files: Mapping[int, FhirFile], depth: int) -> pa.Table:
    """Put each Bundle's entries in its place."""
    is_bundle = pc.and_(pc.equal(entries["type"], "Bundle").fill_null(False), entries["parsed"])
    places = np.flatnonzero(is_bundle)
    if not len(places):
        return entries
    bundles = entries.take(places)
    if not depth:
        raise InputError(
            f"{files[_file_numbers(bundles)[0]]} has Bundles inside one another more than "
            f"{MAX_NESTED_BUNDLES} deep. Export them one by one."
        )
    texts, owners = objects_at(bundles["text"].combine_chunks(), _ENTRY_DEPTH)
    inner = _with_heads(texts, parse(texts, _HEAD), bundles["scope"].to_numpy()[owners])
    # A Bundle's links and signature lie as deep as its entries.
    is_entry = pc.or_(inner["type"].is_valid(), pc.invert(inner["parsed"])).to_numpy()
    others = np.flatnonzero(pc.invert(is_bundle))
    order = np.argsort(np.concatenate([others, places[owners[is_entry]]]), kind="stable")
    opened = pa.concat_tables([entries.take(others), inner.filter(is_entry)]).take(order)
    return _unbundled(opened, files, depth - 1)
