"""The written persons, visits and events, with what the CDM has no column for."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from etl import people, visits
from etl.arrow_files import write_rows
from etl.frames import hashed, rows_in
from etl.landing.tables import ORIGIN, Landing
from vocab.concepts import Vocabulary

_FILES = pa.schema(
    {"file_number": pa.int64()} | dict.fromkeys(("file", "tables", "sha256"), pa.string())
)
_CONCEPTS = pa.schema(
    {"concept_id": pa.int64()} | dict.fromkeys(("vocabulary", "code", "name"), pa.string())
)


@dataclass(frozen=True)
class Detail:
    """The OMOP tables, the cohort and exports are all made from these."""

    persons: DataFrame
    visits: DataFrame
    events: DataFrame
    folder: Path  # Holds the three, under these names.
    concepts: Mapping[str, set[int]]  # Those of the events, for each OMOP table that gets any.

    @property
    def rows(self) -> int:
        return rows_in(self.folder / "visits") + rows_in(self.folder / "events")


def written_visits(rows: DataFrame) -> DataFrame:
    return rows.where(F.col("reason").isNull()).select(
        F.col("pseudonym").alias("visit_id"),
        *("person_id", *visits.FACTS, "part_of"),
        _id_of("care_site").alias("care_site_id"),
        ORIGIN,
    )


def written_persons(rows: DataFrame, visits: DataFrame) -> DataFrame:
    """A person has one death: the recorded one, or else the last stay that ended in death."""
    fatal = visits.where(F.col("disposition") == "death").groupBy("person_id")
    deaths = fatal.agg(F.max("end").alias("died_in_hospital"))
    kept = rows.where(F.col("reason").isNull()).join(deaths, "person_id", "left")
    death = F.coalesce("death", "died_in_hospital").alias("death")
    location = _id_of("region").alias("location_id")
    return kept.select("person_id", *people.FACTS, death, location, ORIGIN)


def _id_of(name: str) -> Column:
    return F.when(F.col(name).isNotNull(), hashed(name))


def keep_files(landing: Landing, folder: Path) -> None:
    """Keep each file that an ORIGIN can point to, with the hash that tells if it has changed."""
    tables = defaultdict(list)
    for file in landing.files:
        tables[file.number, file.name, file.sha256].append(file.table)
    rows = (
        {"file_number": number, "file": name, "tables": "\n".join(names), "sha256": sha256}
        for (number, name, sha256), names in tables.items()
    )
    write_rows(rows, _FILES, folder)


def keep_concepts(ids: set[int], vocabulary: Vocabulary, folder: Path) -> None:
    """Keep the names of the concepts in use, so that the output can be read without Athena."""
    rows = (
        {"concept_id": c.id, "vocabulary": c.vocabulary, "code": c.code, "name": c.name}
        for c in vocabulary.concepts(ids - {0}).values()
    )
    write_rows(rows, _CONCEPTS, folder)
