"""Following merged patients and visits to the record that survived."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.arrow_files import write_rows
from etl.categories import Categories
from etl.engine import Engine
from etl.frames import save
from etl.landing.tables import ORIGIN
from etl.site import Site

_ROWS = pa.schema({ORIGIN: pa.int64(), "reason": pa.string()})
_SURVIVORS = pa.schema({"from_id": pa.string(), "survivor": pa.string()})


@dataclass(frozen=True)
class Merges:
    rows: DataFrame  # ORIGIN and reason, for the account.
    survivors: dict[str, DataFrame]  # For `patient` and `visit`: from_id and the final to_id.

    def followed(self, records: DataFrame, record: str) -> DataFrame:
        """Add `survivor`: the id that a record was merged into, or else its own.

        A merged id that has no row of its own gets an empty one, so that what refers to it is
        still found. A merge into a record that the extract lacks changes nothing.
        """
        own = f"{record}_id"
        if record not in self.survivors:
            return records.withColumn("survivor", F.col(own))
        present = records.select(F.col(own).alias("survivor"))
        merges = self.survivors[record].join(present, "survivor", "left_semi")
        both = records.join(merges.withColumnRenamed("from_id", own), own, "full")
        return both.withColumns(
            {
                "survivor": F.coalesce("survivor", own),
                "reason": F.when(F.col(ORIGIN).isNull(), "merged_record").otherwise(
                    F.col("reason")
                ),
            }
        )


def read_merges(engine: Engine, records: DataFrame, site: Site, scratch: Path) -> Merges:
    if "merges" not in site.source.queries:
        return Merges(records.select(ORIGIN, "reason"), {})
    folder = scratch.absolute() / "merges"
    save(records, folder / "read")
    merged = engine.elsewhere(_follow_chains, folder, site.categories)
    read = engine.spark.read.parquet
    return Merges(read(str(folder / "rows")), {each: read(str(folder / each)) for each in merged})


def _follow_chains(folder: Path, categories: Categories) -> list[str]:
    """Write each row's reason and each id's survivor, and name the kinds of record that merge."""
    rows = pq.read_table(folder / "read").to_pylist()
    steps: dict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        row["record"] = categories.read("record", row["record"], rows=0)
        if not (row["record"] and row["from_id"] and row["to_id"]):
            row["reason"] = row["reason"] or "no_id"
        if row["reason"] is None and row["from_id"] != row["to_id"]:
            steps[row["record"]][row["from_id"]].add(row["to_id"])
    ends = {record: {start: _end(start, each) for start in each} for record, each in steps.items()}
    for row in rows:
        if row["reason"] is None and not ends.get(row["record"], {}).get(row["from_id"], True):
            row["reason"] = "conflicting_rows"
    write_rows(rows, _ROWS, folder / "rows")
    for record, each in ends.items():
        survivors = ({"from_id": start, "survivor": end} for start, end in each.items() if end)
        write_rows(survivors, _SURVIVORS, folder / record)
    return list(ends)


def _end(start: str, steps: dict[str, set[str]]) -> str | None:
    """Where a chain of merges ends, or None if it ends in several places or in none."""
    seen, waiting = {start}, [start]
    while waiting:
        following = steps.get(waiting.pop(), set()) - seen
        seen |= following
        waiting += following
    ends = {each for each in seen if each not in steps}
    return ends.pop() if len(ends) == 1 else None
