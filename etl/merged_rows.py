"""`detail/merged`: which person, visit or event each merged source row went into."""

from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

from etl.landing.tables import ORIGIN
from etl.site import Site

SCHEMA = pa.schema(
    {ORIGIN: pa.int64(), "reason": pa.string(), "into": pa.string(), "id": pa.int64()}
)
# What a row can go into: the stage of a run that decides it, and the column that is its `id`.
STAGES = {
    "persons": ("patients", "person_id"),
    "visits": ("visits", "pseudonym"),
    "events": ("copies", "identity"),
    "rows": ("repeated", "first"),  # A row of a keyed table that repeats the one at this ORIGIN.
}


def keep_merged(scratch: Path, site: Site, folder: Path) -> None:
    """Copy from the stages that the run has saved anyway, which costs the engine nothing."""
    reasons = [name for name, reason in site.reasons.items() if reason.outcome == "merged"]
    merged = ds.field("reason").isin(reasons) & ds.field(ORIGIN).is_valid()
    folder.mkdir()
    with pq.ParquetWriter(folder / "rows.parquet", SCHEMA) as writer:
        for into, (stage, key) in STAGES.items():
            if not (scratch / stage).exists():  # There were no copies.
                continue
            columns = [ds.field(ORIGIN), ds.field("reason"), ds.scalar(into), ds.field(key)]
            named = dict(zip(SCHEMA.names, columns, strict=True))
            for batch in ds.dataset(scratch / stage).to_batches(named, merged):
                if len(batch):
                    writer.write_batch(batch.cast(SCHEMA))
