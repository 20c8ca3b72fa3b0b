"""From visit records to visits: one each, with its person and under a pseudonym."""

from pathlib import Path

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.frames import decide, fingerprint, first_reason, looked_up, null, save, sharing, stacked
from etl.in_order import InOrder
from etl.landing.tables import ORIGIN
from etl.merges import Merges
from etl.omop.visit_parts import with_part_of
from etl.people import with_person
from etl.pseudonyms import Pseudonyms
from etl.site import Site
from etl.times import from_seconds, is_partial, seconds

CATEGORIES = ("class", "disposition", "planned")
FACTS = (*CATEGORIES, "disposition_source", "start", "end", "provider_id", "care_site")
_IDS = ("visit_id", "survivor", "pseudonym", "patient_id", "person_id", "patient")


def settle_visits(
    records: DataFrame,
    people: DataFrame,
    merges: Merges,
    pseudonyms: Pseudonyms,
    site: Site,
    scratch: Path,
) -> DataFrame:
    """Every visit row with its reason and `pseudonym`. A row with no reason is the visit."""
    rows = with_person(merges.followed(records, "visit"), people).drop("salt")
    merged = F.col("visit_id") != F.col("survivor")
    why = first_reason(no_id=F.col("visit_id").isNull(), merged_record=merged)
    rows = rows.withColumns({"reason": why, "disposition_source": F.col("disposition")})
    rows = pseudonyms.add(rows, "visit", "survivor", "pseudonym").drop("salt")
    read = save(rows, scratch / "visits-read")
    types = dict.fromkeys(("reason", *CATEGORIES), "string")
    asked = ("status", *types)
    rows = decide(read, asked, lambda values: site.categories.judge(values, CATEGORIES), types)
    alone, repeated = sharing(rows, "pseudonym", scratch / "visits-repeated")
    providers = save(_providers(read, pseudonyms), scratch / "providers")

    def completed(some: DataFrame) -> DataFrame:
        some = _with_times(some, site).select(*_IDS, *FACTS, ORIGIN, "reason")
        some = some.withColumnRenamed("provider_id", "_provider")
        return looked_up(some, providers, "_provider").drop("_provider")

    # Most visits are to a clinic, and need no window at all.
    simple = F.col("class").eqNullSafe("outpatient")
    others = [completed(alone.where(~simple))]
    if repeated:
        others.append(_one_row_each(save(completed(repeated), scratch / "visit-copies")))
    clinic = completed(alone.where(simple)).withColumn("part_of", null("bigint"))
    return save(stacked([clinic, with_part_of(stacked(others))]), scratch / "visits")


def _providers(rows: DataFrame, pseudonyms: Pseudonyms) -> DataFrame:
    own = rows.select(F.col("provider_id").alias("_provider")).distinct()
    return pseudonyms.add(own, "provider", "_provider", "provider_id").drop("salt")


def visit_index(visits: DataFrame) -> DataFrame:
    """For each visit id: its patient, and the visit that was written for it, if one was."""
    written = visits.where(F.col("reason").isNull()).select(
        "survivor",
        "part_of",
        F.col("pseudonym").alias("visit"),
        F.col("patient_id").alias("visit_patient"),
        F.col("person_id").alias("visit_person"),
        F.col("start").alias("visit_start"),
    )
    unwritten = visits.where(F.col("reason").isNotNull() & F.col("visit_id").isNotNull())
    owners = unwritten.groupBy("visit_id", "survivor").agg(
        F.when(F.min("patient_id") == F.max("patient_id"), F.min("patient_id")).alias("owner")
    )
    is_other = F.col("visit").isNull() | (F.col("visit_id") != F.col("survivor"))
    others = owners.join(written, "survivor", "left").where(is_other)
    others = others.withColumn("visit_patient", F.coalesce("owner", "visit_patient"))
    own = written.withColumnRenamed("survivor", "visit_id")
    return own.unionByName(others.drop("owner", "survivor"))


def _with_times(rows: DataFrame, site: Site) -> DataFrame:
    start, end = F.col("start"), F.col("end")
    flagged = rows.withColumns({"_whole_day": F.length(end) == 10, "_no_end_day": is_partial(end)})
    timed = site.clock.read(site.clock.read(flagged, "start"), "end")
    # An end without a time of day must not cut off what happened on the day of discharge.
    last_second = from_seconds(seconds(end) + 86399)
    # Within a day, an end before the start is the clocks going back or a midnight for no time.
    same_day = end.cast("date") == start.cast("date")
    settled = F.when(F.col("_whole_day"), last_second).when(same_day, F.greatest(start, end))
    why = first_reason(
        unreadable_time=F.col("start_unreadable") | F.col("end_unreadable"),
        no_time=start.isNull() | F.col("_no_end_day"),
        ends_before_start=end.cast("date") < start.cast("date"),
        unknown_class=F.col("class").isNull(),
    )
    return timed.withColumns({"reason": why, "end": F.coalesce(settled, end)})


def _one_row_each(rows: DataFrame) -> DataFrame:
    usable = rows.where(F.col("reason").isNull())
    times = (seconds(F.col(name)) for name in ("start", "end"))
    contents = usable.select("pseudonym", fingerprint("person_id", *CATEGORIES, *times)).distinct()
    counted = contents.groupBy("pseudonym").agg(F.count("*").alias("_contents"))
    # Rows that differ only in these are one visit: a join may repeat it for each provider.
    minor = (F.col(n).asc_nulls_last() for n in ("disposition_source", "provider_id", "care_site"))
    is_first = InOrder("pseudonym", *minor, ORIGIN).is_first
    compared = looked_up(usable, counted.where(F.col("_contents") > 1), "pseudonym")
    why = first_reason(conflicting_rows=F.col("_contents").isNotNull(), duplicate=~is_first)
    judged = compared.withColumn("reason", why).drop("_contents")
    return judged.unionByName(rows.where(F.col("reason").isNotNull()))
