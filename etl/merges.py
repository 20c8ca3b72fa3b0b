"""Following merged patients and visits to the record that survived."""

from collections import defaultdict
from dataclasses import dataclass

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.categories import Categories
from etl.frames import Values, fetch, small
from etl.landing.tables import ORIGIN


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


def read_merges(records: DataFrame, categories: Categories) -> Merges:
    rows = fetch(records)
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

    def survivors(record: str) -> list[Values]:
        return [{"from_id": start, "survivor": end} for start, end in ends[record].items() if end]

    spark, ids = records.sparkSession, {"from_id": "string", "survivor": "string"}
    return Merges(
        small(spark, rows, {ORIGIN: "bigint", "reason": "string"}),
        {record: small(spark, survivors(record), ids) for record in ends},
    )


def _end(start: str, steps: dict[str, set[str]]) -> str | None:
    """Where a chain of merges ends, or None if it ends in several places or in none."""
    seen, waiting = {start}, [start]
    while waiting:
        following = steps.get(waiting.pop(), set()) - seen
        seen |= following
        waiting += following
    ends = {each for each in seen if each not in steps}
    return ends.pop() if len(ends) == 1 else None
