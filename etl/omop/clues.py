"""What the engine must find out row by row before a result's unit can be decided."""

from functools import reduce
from operator import and_

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from etl.frames import null
from etl.term_text import may_have_code
from vocab.local_maps import Line
from vocab.unit_clues import OWN_VALUE, UNIT_WINDOW

CLUES = ("comment_clue", "note_clue")
_DATE_OR_TIME = "[0-9]{1,4}([/-][0-9]{1,2}[/-][0-9]{1,4}|:[0-9]{2}(:[0-9]{2})?)"


def matching_lines(lines: list[Line]) -> Column:
    """The numbers of the mapping lines whose dates and values a row falls within."""
    matches = (F.when(_within(line), str(number)) for number, line in enumerate(lines))
    return F.concat_ws(" ", *matches) if lines else null()


def text_clues(unitless: DataFrame, notes: DataFrame | None) -> DataFrame:
    """By `identity`, the words around any unit in a result's comment or its visit's notes."""
    clues = unitless.select("identity", _windows(F.col("comment")).alias("comment_clue"))
    if notes is None:
        return clues.withColumn("note_clue", F.lit(""))
    texts = notes.select("visit_id", F.col("value").alias("note"))
    quoted = unitless.join(texts, "visit_id", "inner").where(F.col("note").contains(F.col("value")))
    found = F.array_join(F.array_sort(F.collect_set(_windows(F.col("note")))), "\n")
    return clues.join(quoted.groupBy("identity").agg(found.alias("note_clue")), "identity", "left")


def _windows(text: Column) -> Column:
    """Texts that differ only in the value, a date or a time give the same windows."""
    undated = F.regexp_replace(F.replace(text, F.lit(OWN_VALUE), F.lit("")), _DATE_OR_TIME, "0:00")
    marked = F.replace(undated, F.col("value"), F.lit(OWN_VALUE))
    return F.array_join(F.regexp_extract_all(marked, F.lit(UNIT_WINDOW), 0), "\n")


def _within(line: Line) -> Column:
    day, number = F.col("time").cast("date"), F.col("number")
    limits = (
        None if line.since is None else day >= line.since,
        None if line.until is None else day <= line.until,
        None if line.below is None else number < line.below,
        None if line.above is None else number > line.above,
    )
    return reduce(and_, (limit for limit in limits if limit is not None), may_have_code(line.code))
