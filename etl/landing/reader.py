"""One file's declared columns as clean text, whatever the file's format and spellings."""

from collections.abc import Callable, Iterable, Iterator

import pyarrow as pa

from etl.landing.cells import cleaned
from etl.landing.delimited import read_delimited
from etl.landing.file import File, Tally
from etl.landing.header import Header, Wanted, locate_columns
from etl.landing.numbers import Numbers
from etl.landing.parquet import number_positions, read_parquet
from etl.landing.tables import ORIGIN
from etl.landing.times import Times

BATCH_ROWS = 100_000
BATCH_BYTES = 64 << 20


class Reader:
    """Reads one table from one file."""

    def __init__(self, file: File, header: Header, wanted: Wanted) -> None:
        self._file, self._header, self._wanted = file, header, wanted
        self._positions = locate_columns(file, header, wanted)
        self._typed = number_positions(file) if file.is_parquet else set()
        self._times, self._numbers = Times(file), Numbers(file, header.separator)
        self._columns = list(dict.fromkeys(wanted.table.all_columns))
        self.absent_columns = tuple(name for name in self._columns if name not in self._positions)
        self.schema = pa.schema(
            [*((name.lower(), pa.string()) for name in self._columns), (ORIGIN, pa.int64())]
        )

    @property
    def conventions(self) -> set[tuple[str, str]]:
        return self._times.order.ways_met | self._numbers.decimal.ways_met

    def read[T](self, consume: Callable[[Iterator[pa.Table]], T]) -> tuple[T, Tally]:
        """Give `consume` the rows, with their row numbers as ORIGIN.

        It is called a second time if late rows showed that early ones were read the wrong way.
        """
        tally = Tally()
        result = consume(self._batches(tally))
        if all([self._times.settle(), self._numbers.settle()]):
            return result, tally
        tally = Tally()
        return consume(self._batches(tally)), tally

    def _batches(self, tally: Tally) -> Iterator[pa.Table]:
        file, positions = self._file, sorted(set(self._positions.values()))
        if file.is_parquet:
            pieces = read_parquet(file, positions, tally)
        else:
            pieces = read_delimited(file, self._header, positions, tally)
        for batch in _gathered(pieces):
            columns = [self._column(name, batch) for name in self._columns]
            yield pa.table([*columns, batch[ORIGIN]], schema=self.schema)

    def _column(self, column: str, batch: pa.RecordBatch) -> pa.Array:
        if column not in self._positions:
            return pa.nulls(len(batch), pa.string())
        table, position = self._wanted.table, self._positions[column]
        name, typed = self._wanted.site_name(column), position in self._typed
        values, rows = cleaned(batch[str(position)]), batch[ORIGIN]
        if column in table.times:
            return self._times.read(column, name, values, rows)
        if column in table.whole_numbers:
            return self._numbers.read_whole(name, values, rows, typed)
        if column in table.numbers and not typed:
            return self._numbers.read(name, values, rows)
        return values


def _gathered(pieces: Iterable[pa.Table]) -> Iterator[pa.RecordBatch]:
    """Join small pieces, since each batch becomes a row group."""
    held: list[pa.Table] = []
    rows = size = 0
    for piece in pieces:
        held.append(piece)
        rows, size = rows + len(piece), size + piece.get_total_buffer_size()
        if rows >= BATCH_ROWS or (rows and size >= BATCH_BYTES):
            yield from pa.concat_tables(held).combine_chunks().to_batches()
            held, rows, size = [], 0, 0
    if rows:
        yield from pa.concat_tables(held).combine_chunks().to_batches()
