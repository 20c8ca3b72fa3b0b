"""A site's published output, opened for explaining."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pyarrow.dataset as ds
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from contracts.cdm import cdm_tables, primary_key
from etl.frames import Values
from etl.landing.tables import ORIGIN, ROWS_PER_FILE
from etl.origins import ROWS_PER_TABLE
from etl.site import Site


class Place(NamedTuple):
    """A row of the extract."""

    file: int
    row: int

    @classmethod
    def of(cls, origin: int) -> Place:
        return cls(*divmod(origin % ROWS_PER_TABLE, ROWS_PER_FILE))

    @property
    def origin(self) -> int:
        return self.file * ROWS_PER_FILE + self.row


@dataclass(frozen=True)
class Output:
    spark: SparkSession
    site: Site

    def has(self, table: str) -> bool:
        """A site that gives a table of stays has only the cohort, its visits and a quarantine."""
        return (self.site.output / table).exists()

    def read(self, table: str) -> DataFrame:
        return self.spark.read.parquet(str(self.site.output.absolute() / table))

    @cached_property
    def files(self) -> dict[int, Values]:
        rows = ds.dataset(self.site.output / "detail" / "files").to_table().to_pylist()
        return {row["file_number"]: row for row in rows}

    @cached_property
    def file_numbers(self) -> dict[str, int]:
        return {file["file"]: number for number, file in self.files.items()}

    def is_from(self, place: Place) -> Column:
        """A file that serves as two tables has two numbers."""
        name = self.files[place.file]["file"]
        same = (number for number, file in self.files.items() if file["file"] == name)
        return (F.col(ORIGIN) % ROWS_PER_TABLE).isin([Place(n, place.row).origin for n in same])

    @property
    def is_fhir(self) -> bool:
        return self.site.source.description.format == "fhir"

    def printable(self, file: int) -> str:
        """Bundles are often named after their patient, so the terminal gets a position instead."""
        return f"File {file}" if self.is_fhir else str(self.files[file]["file"])


def keys_of(table: str) -> tuple[str, ...]:
    """The columns that tell the rows of a folder of the output apart."""
    folder, _, name = table.partition("/")
    if folder == "omop":
        return (primary_key(name) or cdm_tables()[name][0].name,)
    return {
        "cohort": ("stay_id",),
        "quarantine": ("file", "row"),
        "detail/persons": ("person_id",),
        "detail/visits": ("visit_id",),
        "detail/events": ("event_id",),
    }[table]
