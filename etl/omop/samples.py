"""A bounded sample of each series of results, from which to judge its unit."""

from collections import Counter

import numpy as np
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.frames import KEY, ROWS, apply, distinct, matched
from vocab.unit_evidence import Sample

SAMPLE_ROWS = 20_000
_DRAWS = 1 << 20


def draw_samples(results: DataFrame, persons: DataFrame, most_rows: int) -> dict[int, Sample]:
    """Sample results that have a `series`, `value`, `low` and `high`, by the series' number."""
    dated = results.withColumn("day", F.col("time").cast("date"))
    if most_rows > SAMPLE_ROWS:
        dated = _thinned(dated)
    age = F.datediff("day", "birth_date") / 365.25
    aged = matched(dated, persons.select("person_id", "birth_date"), "person_id")
    columns = ("person_id", "day", "value", "low", "high")
    table = aged.select("series", *columns, age.alias("age")).toArrow()
    table = table.sort_by([(name, "ascending") for name in ("series", *columns)])
    numbers, starts = np.unique(table["series"].to_numpy(), return_index=True)
    arrays = [np.split(table[name].to_numpy(), starts[1:]) for name in (*columns, "age")]
    return {int(number): Sample(*(each[i] for each in arrays)) for i, number in enumerate(numbers)}


def _thinned(results: DataFrame) -> DataFrame:
    """Every month gets an equal part of the sample, so a new analyser shows in its first weeks."""
    monthly = results.withColumn("month", F.floor(F.unix_date("day") / 30))
    counts = distinct(monthly, ("series", "month"))
    months, rows = Counter(each["series"] for each in counts), Counter[int]()
    for each in counts:
        rows[each["series"]] += each[ROWS]

    def rate(series: int, in_month: int) -> float:
        return 1.0 if rows[series] <= SAMPLE_ROWS else SAMPLE_ROWS / months[series] / in_month

    rates = [{KEY: each[KEY], "rate": rate(each["series"], each[ROWS])} for each in counts]
    rated = apply(monthly, ("series", "month"), rates, {"rate": "double"})
    return rated.where(F.pmod("twin", F.lit(_DRAWS)) < F.col("rate") * _DRAWS)
