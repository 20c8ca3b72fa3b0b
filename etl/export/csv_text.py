"""Rows as the CSV that PostgreSQL reads: text is always quoted, and a null is nothing."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv


def as_csv(batch: pa.RecordBatch) -> bytes:
    """PostgreSQL's text cannot hold a NUL, so that becomes the replacement character."""
    storable = with_texts(batch, lambda _, texts: pc.replace_substring(texts, "\0", "\ufffd"))
    sink = pa.BufferOutputStream()
    csv.write_csv(storable, sink, csv.WriteOptions(include_header=False))
    return bytes(sink.getvalue())


def with_texts(
    batch: pa.RecordBatch, change: Callable[[str, pa.Array], pa.Array]
) -> pa.RecordBatch:
    columns = [
        change(field.name, batch[field.name]) if field.type == pa.string() else batch[field.name]
        for field in batch.schema
    ]
    return pa.record_batch(columns, batch.schema)
