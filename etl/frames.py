"""The few moves that every stage makes with a frame."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import to_arrow_schema

from contracts.concurrency import actions_at_once

Values = dict[str, Any]

KEY = "_key"
ROWS = "rows"
NEXT, BETWEEN = "\x1e", "\x1f"  # In a text made of several: before each, and between all.

ARROW_TYPES = {
    "string": pa.string(),
    "bigint": pa.int64(),
    "int": pa.int32(),
    "double": pa.float64(),
    "boolean": pa.bool_(),
    "date": pa.date32(),
}


def save(frame: DataFrame, folder: Path) -> DataFrame:
    """Write a frame as Parquet and return a frame that reads it, so that it is computed once."""
    return save_parts([frame], folder)


def save_parts(parts: Sequence[DataFrame], folder: Path) -> DataFrame:
    """Save frames as one, in turn, so that only one of them needs memory at a time."""
    schema = parts[0].schema
    for number, part in enumerate(parts):
        part.write.parquet(str(folder.absolute()), "append" if number else "error")
    if not any(folder.glob("*.parquet")):  # Sail writes no file for no rows.
        folder.mkdir(parents=True, exist_ok=True)
        pq.write_table(to_arrow_schema(schema).empty_table(), folder / "empty.parquet")
    return parts[0].sparkSession.read.schema(schema).parquet(str(folder.absolute()))


def rows_in(folder: Path) -> int:
    return sum(pq.read_metadata(path).num_rows for path in folder.glob("*.parquet"))


def in_buckets(frame: DataFrame, key: Column, count: int, folder: Path) -> list[DataFrame]:
    """Split a frame so that equal keys get the same bucket, in this frame and in any other."""
    if count == 1:
        return [frame]
    schema = frame.schema
    numbered = frame.withColumn("bucket", F.pmod(F.xxhash64(key), F.lit(count)))
    numbered.write.partitionBy("bucket").parquet(str(folder.absolute()))
    buckets = [folder.absolute() / f"bucket={number}" for number in range(count)]
    reader = frame.sparkSession.read.schema(schema)
    return [reader.parquet(str(each)) if each.exists() else frame.limit(0) for each in buckets]


def small(spark: SparkSession, rows: Iterable[Values], types: Mapping[str, str]) -> DataFrame:
    """A frame of decisions made in Python, to be broadcast. A column that a row lacks is null."""
    schema = pa.schema({name: ARROW_TYPES[kind] for name, kind in types.items()})
    table = pa.Table.from_pylist(list(rows), schema)
    if not len(table):
        nulls = (null(kind).alias(name) for name, kind in types.items())
        return spark.range(1).select(*nulls).where(F.lit(False))
    return spark.createDataFrame(table)


def null(kind: str = "string") -> Column:
    return F.lit(None).cast(kind)


def fetch(frame: DataFrame) -> list[Values]:
    return list(frame.toArrow().to_pylist())


def stacked(frames: Iterable[DataFrame]) -> DataFrame:
    return reduce(DataFrame.unionByName, frames)


def together[T](tasks: Mapping[str, Callable[[], T]], rows: int = 0) -> dict[str, T]:
    """Run independent actions on this many rows, at once if they are small."""
    with ThreadPoolExecutor(actions_at_once(rows)) as pool:
        running = {name: pool.submit(task) for name, task in tasks.items()}
    return {name: each.result() for name, each in running.items()}


def hashed(*columns: str | Column) -> Column:
    """63 bits, so that the id is never negative."""
    return F.xxhash64(*columns).bitwiseAND(F.lit((1 << 63) - 1))


def fingerprint(*columns: str | Column) -> Column:
    """One text for several texts or whole numbers, in which a null keeps its place.

    It is not hashed: Sail's xxhash64 fails on a batch in which every argument is constant.
    """
    parts = [F.col(column) if isinstance(column, str) else column for column in columns]
    marked = (each for part in parts for each in (F.lit(NEXT), part.cast("string")))
    return F.concat_ws(BETWEEN, *marked)


def distinct(frame: DataFrame, columns: Sequence[str]) -> list[Values]:
    """The distinct combinations of some columns, each with its KEY and number of ROWS."""
    counted = frame.groupBy(*columns).agg(F.count("*").alias(ROWS))
    by_key: dict[str, Values] = {}
    for each in fetch(counted.withColumn(KEY, fingerprint(*columns))):
        # Texts that hold NEXT may share a key, and two answers under one key would double rows.
        each = {
            name: None if value == "" and name != KEY else value for name, value in each.items()
        }
        each[ROWS] += by_key.get(each[KEY], {ROWS: 0})[ROWS]
        by_key[each[KEY]] = each
    return [by_key[key] for key in sorted(by_key)]


def looked_up(rows: DataFrame, table: DataFrame, key: str) -> DataFrame:
    """A left join with a smaller table, which goes first: Sail holds that side in memory."""
    return table.join(rows, key, "right")


def matched(rows: DataFrame, table: DataFrame, key: str) -> DataFrame:
    """Like `looked_up`, but only the rows that the table has."""
    return table.join(rows, key, "inner")


def apply(
    frame: DataFrame, columns: Sequence[str], answers: Iterable[Values], types: Mapping[str, str]
) -> DataFrame:
    """Join answers about `distinct` combinations back by KEY. They replace their namesakes."""
    decided = small(frame.sparkSession, answers, {KEY: "string", **types})
    keyed = frame.withColumn(KEY, fingerprint(*columns)).drop(*types)
    return looked_up(keyed, F.broadcast(decided), KEY).drop(KEY)


def decide(
    frame: DataFrame,
    columns: Sequence[str],
    answer: Callable[[Values], Values],
    types: Mapping[str, str],
) -> DataFrame:
    """Answer a question once for each distinct combination, and give every row its answer."""
    answers = [{KEY: each[KEY], **answer(each)} for each in distinct(frame, columns)]
    return apply(frame, columns, answers, types)


def sharing(
    frame: DataFrame, key: str, folder: Path, among: DataFrame | None = None
) -> tuple[DataFrame, DataFrame | None]:
    """Part the rows that are alone under their key from the few that share one, if any do.

    Comparing rows needs a window, which costs far more for each key than counting does. The keys
    are counted in the frame itself, or `among` other rows.
    """
    keyed = (among or frame).where(F.col(key).isNotNull())
    counted = keyed.groupBy(key).agg(F.count("*").alias("_copies"))
    shared = save(counted.where(F.col("_copies") > 1), folder)
    if not rows_in(folder):
        return frame, None
    marked = looked_up(frame, shared, key)
    return (
        marked.where(F.col("_copies").isNull()).drop("_copies"),
        marked.where(F.col("_copies").isNotNull()).drop("_copies"),
    )


def first_reason(**reasons: Column) -> Column:
    """A row's reason so far, or else the name of the first of these conditions that holds."""
    named = (F.when(condition, name) for name, condition in reasons.items())
    return F.coalesce(F.col("reason"), *named)
