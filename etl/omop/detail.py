"""The written persons, visits and events, with what the CDM has no column for."""

from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl import people, visits
from etl.frames import save, small
from etl.landing.tables import ORIGIN, Landing
from etl.reading import file_names
from vocab.concepts import Vocabulary


@dataclass(frozen=True)
class Detail:
    """The OMOP tables, the cohort and exports are all made from these."""

    persons: DataFrame
    visits: DataFrame
    events: DataFrame


def written_visits(rows: DataFrame) -> DataFrame:
    kept = rows.where(F.col("reason").isNull())
    return kept.select(F.col("pseudonym").alias("visit_id"), "person_id", *visits.FACTS, ORIGIN)


def written_persons(rows: DataFrame, visits: DataFrame) -> DataFrame:
    """A person has one death: the recorded one, or else the last stay that ended in death."""
    fatal = visits.where(F.col("disposition") == "death").groupBy("person_id")
    deaths = fatal.agg(F.max("end").alias("died_in_hospital"))
    kept = rows.where(F.col("reason").isNull()).join(deaths, "person_id", "left")
    death = F.coalesce("death", "died_in_hospital").alias("death")
    return kept.select("person_id", *people.FACTS, death, ORIGIN)


def save_files(detail: Detail, landing: Landing, folder: Path) -> None:
    """Keep the name of each file that an ORIGIN can point to."""
    save(file_names(detail.events.sparkSession, landing), folder)


def save_concepts(detail: Detail, ids: set[int], vocabulary: Vocabulary, folder: Path) -> None:
    """Keep the names of the concepts in use, so that the output can be read without Athena."""
    rows = (
        {"concept_id": c.id, "vocabulary": c.vocabulary, "code": c.code, "name": c.name}
        for c in vocabulary.concepts(ids - {0}).values()
    )
    types = {"concept_id": "bigint"} | dict.fromkeys(("vocabulary", "code", "name"), "string")
    save(small(detail.events.sparkSession, rows, types), folder)
