"""Landing one file or a piece of one. This runs on a thread, or on an executor."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from etl.landing.file import File
from etl.landing.header import Header, Wanted
from etl.landing.reader import Reader
from etl.landing.tables import ORIGIN
from vocab.errors import InputError

COMPARED_ROWS = 100


@dataclass(frozen=True)
class Piece:
    file: File
    header: Header
    wanted: Wanted
    origin: int  # Added to each row's number.
    target: Path


@dataclass(frozen=True)
class LandedPiece:
    rows: int
    last_row: int  # The number of its last row, of whatever kind.
    ragged: list[int]
    sha256: str
    opening: tuple[str, ...]  # A hash of each of the first rows.
    absent_columns: tuple[str, ...]
    ends_between_rows: bool
    conventions: set[tuple[str, str]]  # Such as ("dates", "day-first").


def land_piece(piece: Piece) -> LandedPiece | InputError:
    """The error is returned, because a cluster would wrap a raised one in its own."""
    try:
        reader = Reader(piece.file, piece.header, piece.wanted)
        (rows, opening), tally = reader.read(partial(_write, piece, reader.schema))
    except InputError as error:
        return InputError(str(error))
    return LandedPiece(
        *(rows, tally.last_row, tally.ragged, tally.digest.hexdigest(), opening),
        *(reader.absent_columns, tally.ends_between_rows, reader.conventions),
    )


def renumber(source: Path, target: Path, shift: int) -> None:
    """Copy a piece with its rows' true numbers, known once those before it have landed."""
    with pq.ParquetFile(source) as landed, _writer(target, landed.schema_arrow) as writer:
        for group in range(landed.num_row_groups):
            writer.write_table(_shifted(landed.read_row_group(group, use_threads=False), shift))


def _write(
    piece: Piece, schema: pa.Schema, batches: Iterator[pa.Table]
) -> tuple[int, tuple[str, ...]]:
    rows, opening = 0, []
    with _writer(piece.target, schema) as writer:
        for batch in batches:
            writer.write_table(_shifted(batch, piece.origin))
            if not rows:
                opening = batch.drop_columns(ORIGIN).slice(0, COMPARED_ROWS).to_pylist()
            rows += len(batch)
    return rows, tuple(sha256(repr(row).encode()).hexdigest()[:32] for row in opening)


def _shifted(batch: pa.Table, shift: int) -> pa.Table:
    return batch.drop_columns(ORIGIN).append_column(ORIGIN, pc.add(batch[ORIGIN], shift))


def _writer(target: Path, schema: pa.Schema) -> pq.ParquetWriter:
    target.parent.mkdir(exist_ok=True)
    return pq.ParquetWriter(
        target, schema, compression="snappy", use_dictionary=False, write_statistics=False
    )
