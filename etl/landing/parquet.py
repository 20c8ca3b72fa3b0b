"""Reading typed Parquet as the text that its CSV would hold."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from etl.landing.file import File, Tally
from etl.landing.tables import ORIGIN
from vocab.errors import InputError

BATCH_ROWS = 25_000


@contextmanager
def _open(file: File) -> Iterator[pq.ParquetFile]:
    try:
        # Spark's old timestamps overflow as nanoseconds when the year is 9999.
        with pq.ParquetFile(
            file.path, coerce_int96_timestamp_unit="us", pre_buffer=False, buffer_size=1 << 20
        ) as parquet:
            yield parquet
    except PermissionError:
        raise InputError(f"Cannot read {file.path}: Permission denied.") from None
    except pa.ArrowException, OSError:
        raise InputError(
            f"{file.path} is not a complete Parquet file. Copy or export it again."
        ) from None


def column_names(file: File) -> list[str]:
    with _open(file) as parquet:
        return list(parquet.schema_arrow.names)


def number_positions(file: File) -> set[int]:
    """The columns stored as numbers, in which a point is always a decimal point."""
    with _open(file) as parquet:
        types = parquet.schema_arrow.types
    return {i for i, t in enumerate(types) if pa.types.is_floating(t) or pa.types.is_decimal(t)}


def read_parquet(file: File, positions: Collection[int], tally: Tally) -> Iterator[pa.Table]:
    """Yield the columns at these positions, named by position, and the row numbers as ORIGIN."""
    with _open(file) as parquet, file.path.open("rb") as raw:
        while chunk := raw.read(1 << 20):
            tally.digest.update(chunk)
        names = {str(position): parquet.schema_arrow.names[position] for position in positions}
        row = 1
        for batch in parquet.iter_batches(BATCH_ROWS, columns=names.values(), use_threads=False):
            columns = {key: _as_text(file, name, batch[name]) for key, name in names.items()}
            yield pa.table({**columns, ORIGIN: np.arange(row, row + len(batch))})
            row += len(batch)


def _as_text(file: File, name: str, values: pa.Array) -> pa.Array:
    try:
        if pa.types.is_floating(values.type):
            return _floats_as_text(values)
        if pa.types.is_timestamp(values.type):
            clock = values.cast(pa.timestamp(values.type.unit))
            text = pc.floor_temporal(clock, unit="second").cast(pa.timestamp("s")).cast(pa.string())
            return pc.binary_join_element_wise(text, "Z", "") if values.type.tz else text
        return values.cast(pa.string())
    except pa.ArrowException:
        raise InputError(
            f"{file.path} has the column {name} as {values.type}, which cannot be read as text. "
            "Export it as text, numbers or times."
        ) from None


def _floats_as_text(values: pa.Array) -> pa.Array:
    """pandas stores an id column with gaps as floats, with NaN for each gap."""
    exact_below = 2.0**53 if values.type == pa.float64() else 2.0**24
    wide = values.cast(pa.float64())
    is_whole = pc.and_(pc.equal(pc.floor(wide), wide), pc.less(pc.abs(wide), exact_below))
    whole = pc.if_else(is_whole, wide, None).cast(pa.int64()).cast(pa.string())
    return pc.coalesce(whole, pc.if_else(pc.is_nan(wide), None, values).cast(pa.string()))
