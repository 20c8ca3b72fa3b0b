"""Visits that continue one another: one visit_occurrence, with a visit_detail for each part."""

from datetime import date

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from etl.in_order import InOrder
from etl.times import from_seconds, seconds

STAYS = ("inpatient", "observation", "non_acute")
STILL_IN = "still_patient"
_OF_THE_WHOLE = ("visit_id", "person_id", "class", "start", "end", "disposition", "part_of")
_OF_THE_NAMING_PART = ("provider_id", "care_site_id")


def with_part_of(rows: DataFrame) -> DataFrame:
    """Give the parts of a merged visit `part_of`: the pseudonym of its first stay.

    A visit continues what it overlaps, and an admission also what ended earlier that day. A
    return to the emergency department after discharge is therefore a visit of its own. Acute and
    non-acute care are never merged, and an open visit reaches no further than its start.
    """
    class_, start = F.col("class"), F.col("start")
    joinable = F.col("reason").isNull() & (class_ != "outpatient")
    # Any other row is its own owner, or those of unknown patients would all be sorted together.
    owner = F.when(joinable, F.col("person_id") * 2 + (class_ == "non_acute").cast("int"))
    owned = rows.withColumn("_owner", F.coalesce(owner, -F.col("pseudonym")))
    order = [start, *(F.col(name).asc_nulls_first() for name in ("end", "disposition"))]
    order.append(F.col("pseudonym"))
    in_order = InOrder("_owner", *order)
    reached = from_seconds(in_order.greatest_before(seconds(F.coalesce("end", "start"))))
    same_day = class_.isin(*STAYS) & (start.cast("date") == F.col("_reached").cast("date"))
    continues = joinable & ((start <= F.col("_reached")) | same_day)
    opens = ~continues.eqNullSafe(True)
    marked = owned.withColumn("_reached", reached).withColumn("_opens", opens)
    numbered = marked.withColumn("_whole", in_order.chain("_opens"))

    stays_first = InOrder("_whole", ~class_.isin(*STAYS), *order)
    placed = numbered.withColumns({"_names": stays_first.is_first, "_last": stays_first.is_last})
    name = F.when(F.col("_names"), F.col("pseudonym"))
    part_of = F.coalesce(stays_first.greatest_before(name), F.when(~F.col("_last"), name))
    return placed.select(*rows.columns, part_of.alias("part_of"))


def occurrence_id() -> Column:
    """For a row of `detail/visits` or `detail/events`."""
    return F.coalesce("part_of", "visit_id")


def ended(visits: DataFrame, extracted: date) -> DataFrame:
    """An open stay ends on the extract date. Any other visit with no end took no time."""
    still_in = F.col("class").isin(*STAYS) & F.col("end").isNull()
    so_far = F.greatest("start", F.lit(extracted).cast("timestamp_ntz"))
    return visits.withColumns(
        {
            "end": F.when(still_in, so_far).otherwise(F.coalesce("end", "start")),
            "disposition": F.when(still_in, STILL_IN).otherwise(F.col("disposition")),
        }
    )


def parts(visits: DataFrame) -> DataFrame:
    return visits.where(F.col("part_of").isNotNull())


def wholes(visits: DataFrame) -> DataFrame:
    """The `ended` visits, with one row in the place of each merged visit's parts."""
    columns = (*_OF_THE_WHOLE, *_OF_THE_NAMING_PART)
    alone = visits.where(F.col("part_of").isNull())
    return alone.select(*columns).unionByName(_merged(parts(visits)).select(*columns))


def _merged(rows: DataFrame) -> DataFrame:
    """A merged visit spans its parts, and ends as the last of its stays does."""
    last_first = InOrder(
        "part_of",
        F.col("class").isin(*STAYS).desc(),
        F.col("disposition").eqNullSafe(STILL_IN).desc(),
        F.col("end").desc(),
        F.col("start").desc(),
        F.col("disposition").asc_nulls_last(),
    )
    ranked = rows.withColumn("_closes", last_first.is_first)
    names_it = F.col("visit_id") == F.col("part_of")

    def has(class_: str) -> Column:
        return F.bool_or(F.col("class") == class_)

    class_ = F.coalesce(
        F.when(has("emergency") & has("inpatient"), "emergency_and_inpatient"),
        *(F.when(has(name), name) for name in (*STAYS, "emergency")),
    )
    merged = ranked.groupBy("person_id", "part_of").agg(
        class_.alias("class"),
        F.min("start").alias("start"),
        F.max("end").alias("end"),
        F.max(F.when(F.col("_closes"), F.col("disposition"))).alias("disposition"),
        *(F.max(F.when(names_it, F.col(name))).alias(name) for name in _OF_THE_NAMING_PART),
    )
    return merged.withColumn("visit_id", F.col("part_of"))
