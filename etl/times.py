"""From a record's ISO text to the hospital's wall-clock time.

The engines disagree about time zones, so offsets come from `zoneinfo` and are applied by a join.
"""

from bisect import bisect_left
from calendar import timegm
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from etl.frames import Values, looked_up, small

# Outside these years a date is a placeholder, such as SQL Server's 1753-01-01 or 9999-12-31.
FIRST_YEAR, LAST_YEAR = 1850, 2260
_SPAN = timegm((FIRST_YEAR, 1, 1, 0, 0, 0)), timegm((LAST_YEAR, 12, 31, 23, 59, 59))
WEEK = 7 * 86400

_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_OFFSET = "[+-][0-9]{2}:[0-9]{2}"
_ISO = f"^{_DAY}([T ][0-9]{{2}}:[0-9]{{2}}:[0-9]{{2}}([.][0-9]+)?(Z|{_OFFSET})?)?$"
_PARTIAL = "^[0-9]{4}(-(0[1-9]|1[0-2]))?$"
_WEEKS = dict.fromkeys(("_week", "_before", "_change", "_after"), "bigint")


@dataclass(frozen=True)
class Clock:
    """A site's time zone, and whether its times without an offset are in UTC."""

    zone: str
    stores_utc: bool = False

    def read(self, frame: DataFrame, column: str) -> DataFrame:
        """Make a text column a timestamp, and add the flag `<column>_unreadable`.

        A placeholder or a date without a day becomes null, but is not unreadable.
        """
        text = F.col(column)
        stamp = F.when(text.rlike(_ISO), F.substring(text, 1, 19).try_cast("timestamp"))
        found = {"_written": F.unix_seconds(stamp), "_offset": self._stated_offset(text)}
        written = F.col("_written")
        unreadable = F.when(written.isNull() & text.isNotNull(), ~is_partial(text)).otherwise(False)
        judged = frame.withColumns(found).withColumn(f"{column}_unreadable", unreadable)
        utc = written - F.col("_offset")
        zoned, offset = self.with_offset(judged, utc)
        wall = F.when(written.between(*_SPAN), F.coalesce(utc + offset, written))
        return zoned.withColumn(column, from_seconds(wall)).drop(*found, *_WEEKS)

    def with_offset(self, frame: DataFrame, utc: Column) -> tuple[DataFrame, Column]:
        """Join the zone's weeks, and return its offset in seconds at a UTC time in seconds."""
        weeks = F.broadcast(_weeks_frame(frame.sparkSession, self.zone))
        joined = looked_up(frame.withColumn("_week", F.floor(utc / WEEK)), weeks, "_week")
        return joined, F.when(utc < F.col("_change"), F.col("_before")).otherwise(F.col("_after"))

    def _stated_offset(self, text: Column) -> Column:
        hours, minutes = (F.substring(text, start, 2).try_cast("bigint") for start in (-5, -2))
        size = hours * 3600 + minutes * 60
        sign = F.substring(text, -6, 1)
        has_time = F.length(text) > 10
        stated = F.when(text.endswith("Z"), 0).when(sign == "+", size).when(sign == "-", -size)
        if self.stores_utc:
            return F.when(has_time, F.coalesce(stated, F.lit(0)))
        return F.when(F.length(text) > 19, stated)


def is_partial(text: Column) -> Column:
    """Whether a date is a year, or a year and a month."""
    return text.rlike(_PARTIAL)


def from_seconds(count: Column) -> Column:
    return F.timestamp_seconds(count).cast("timestamp_ntz")


def seconds(stamp: Column) -> Column:
    return F.timestamp_diff("SECOND", F.expr("TIMESTAMP_NTZ '1970-01-01 00:00:00'"), stamp)


@lru_cache(maxsize=1)
def _weeks_frame(spark: SparkSession, zone: str) -> DataFrame:
    return small(spark, _weeks(zone), _WEEKS)


@cache
def _weeks(name: str) -> list[Values]:
    """For each week, the offset at its start and its end, and the second at which it changes."""
    zone = ZoneInfo(name)

    def offset(second: int) -> int:
        change = datetime.fromtimestamp(second, zone).utcoffset()
        return int(change.total_seconds()) if change else 0

    def describe(week: int) -> Values:
        span = range(week * WEEK, (week + 1) * WEEK + 1)
        before, after = offset(span[0]), offset(span[-1])
        steady = (
            bisect_left(span, True, key=lambda s: offset(s) != before) if before != after else 0
        )
        return {"_week": week, "_before": before, "_change": span[steady], "_after": after}

    first, last = ((year - 1970) * 36525 // 700 for year in (FIRST_YEAR - 1, LAST_YEAR + 2))
    return [describe(week) for week in range(first, last)]
