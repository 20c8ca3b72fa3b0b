"""Condition and drug eras: a person's records of one concept, bridged over short gaps."""

from collections.abc import Iterable

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.frames import hashed, matched, small
from etl.in_order import InOrder
from vocab.concepts import Vocabulary

LONGEST_GAP_DAYS = 30
_DAYS_EACH = 1_000_000


def condition_spans(occurrences: DataFrame) -> DataFrame:
    """Each mapped row of condition_occurrence. One with no end lasts for its day."""
    return occurrences.where(F.col("condition_concept_id") != 0).select(
        F.col("condition_occurrence_id").alias("event_id"),
        "person_id",
        F.col("condition_concept_id").alias("concept_id"),
        F.col("condition_start_date").alias("first"),
        F.coalesce("condition_end_date", "condition_start_date").alias("last"),
    )


def drug_spans(exposures: DataFrame, drugs: Iterable[int], vocabulary: Vocabulary) -> DataFrame:
    """Each row of drug_exposure, once for each of its ingredients that the vocabulary knows."""
    pairs = (
        {"drug_concept_id": drug, "concept_id": ingredient}
        for drug, ingredients in vocabulary.ingredients(drugs).items()
        for ingredient in ingredients
    )
    types = dict.fromkeys(("drug_concept_id", "concept_id"), "bigint")
    known = F.broadcast(small(exposures.sparkSession, pairs, types))
    return matched(exposures, known, "drug_concept_id").select(
        F.col("drug_exposure_id").alias("event_id"),
        *("person_id", "concept_id"),
        F.col("drug_exposure_start_date").alias("first"),
        F.col("drug_exposure_end_date").alias("last"),
    )


def eras(spans: DataFrame) -> DataFrame:
    """`gap_days` are the days of an era that none of its records covers."""
    # The days of a person's concepts are laid end to end, so that no record reaches the next's.
    start, end = (F.col("concept_id") * _DAYS_EACH + F.unix_date(n) for n in ("first", "last"))
    placed = spans.withColumns({"_start": start, "_end": end})
    in_order = InOrder("person_id", "_start", "_end")
    apart = placed.withColumn("_apart", F.col("_start") - in_order.greatest_before(F.col("_end")))
    opens = F.coalesce(F.col("_apart") > LONGEST_GAP_DAYS, F.lit(True))
    numbered = apart.withColumn("_opens", opens).withColumn("_era", in_order.chain("_opens"))
    uncovered = F.when(~F.col("_opens") & (F.col("_apart") > 1), F.col("_apart") - 1).otherwise(0)
    built = numbered.groupBy("person_id", "concept_id", "_era").agg(
        F.min("first").alias("first"),
        F.max("last").alias("last"),
        F.count("*").alias("records"),
        F.sum(uncovered).alias("gap_days"),
    )
    # By its first day and not its number, so that an earlier era's arrival changes no id.
    return built.withColumn("era_id", hashed("person_id", "concept_id", F.unix_date("first")))
