"""A site's output as FHIR R4 NDJSON, under its pseudonyms and without notes."""

import tempfile
from collections import Counter
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.dataset as ds
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from etl.export import fhir_resources as resources
from etl.export.json_columns import as_json
from etl.frames import save, stacked
from etl.times import Clock, seconds


def export_fhir(spark: SparkSession, output: Path, into: Path, timezone: str) -> dict[str, int]:
    """Write `<Resource>.ndjson` files into an existing folder, and count each one's lines."""
    persons, visits, events, concepts = (
        spark.read.parquet(str((output / "detail" / name).absolute()))
        for name in ("persons", "visits", "events", "concepts")
    )
    clock = Clock(timezone)
    with tempfile.TemporaryDirectory(dir=into) as folder:
        scratch = Path(folder)
        events = save(_prepared(events, concepts, clock), scratch / "events")
        lines = [
            _lines("Patient", _with_offsets(persons, clock, "death"), resources.patient()),
            _lines(
                "Encounter", _with_offsets(visits, clock, "start", "end"), resources.encounter()
            ),
            *(
                _lines(resource_type, events.where(wanted), template)
                for resource_type, (wanted, template) in resources.events().items()
            ),
        ]
        # Each engine names and splits text files its own way, so the lines pass through Parquet.
        save(stacked(lines), scratch / "lines")
        return _write_ndjson(scratch / "lines", into)


def _prepared(events: DataFrame, concepts: DataFrame, clock: Clock) -> DataFrame:
    """Do once what all types of resource need."""
    events = events.where(~F.col("kind").isin("notes", "devices"))
    events = events.withColumn("end", F.when(F.col("end") >= F.col("time"), F.col("end")))
    events = _with_concept(_with_concept(events, concepts, "concept"), concepts, "value_concept")
    return _with_offsets(events, clock, "time", "end").withColumns(resources.codings())


def _with_concept(events: DataFrame, concepts: DataFrame, prefix: str) -> DataFrame:
    about = (F.col(name).alias(f"{prefix}_{name}") for name in ("vocabulary", "code", "name"))
    named = concepts.where(F.col("concept_id") != 0).select(
        F.col("concept_id").alias(f"{prefix}_id"), *about
    )
    return events.join(F.broadcast(named), f"{prefix}_id", "left")


def _with_offsets(frame: DataFrame, clock: Clock, *columns: str) -> DataFrame:
    """Make wall-clock times text with the zone's offset, which FHIR demands of a time of day."""
    for name in columns:
        kept = frame.columns
        frame = frame.withColumn("_offset", F.lit(0))
        # The first round may land on the wrong side of a change of the clocks. The second cannot.
        for _ in range(2):
            frame, offset = clock.with_offset(frame, seconds(F.col(name)) - F.col("_offset"))
            frame = frame.select(*kept, offset.alias("_offset"))
        sign = F.when(F.col("_offset") < 0, "-").otherwise("+")
        size = F.date_format(F.timestamp_seconds(F.abs("_offset")), "HH:mm")
        wall = F.date_format(name, "yyyy-MM-dd'T'HH:mm:ss")
        frame = frame.withColumn(name, F.concat(wall, sign, size)).drop("_offset")
    return frame


def _lines(resource_type: str, rows: DataFrame, template: resources.Template) -> DataFrame:
    line = F.concat(as_json({"resourceType": resource_type, **template}), F.lit("\n"))
    return rows.select(F.lit(resource_type).alias("resource_type"), line.alias("line"))


def _write_ndjson(lines: Path, into: Path) -> dict[str, int]:
    counts = Counter[str]()
    for batch in ds.dataset(lines).to_batches(batch_size=20_000, use_threads=False):
        for resource_type in batch["resource_type"].unique().to_pylist():
            some = batch["line"].filter(pc.equal(batch["resource_type"], resource_type))
            mode = "a" if counts[resource_type] else "w"
            with (into / f"{resource_type}.ndjson").open(mode, encoding="utf-8") as file:
                file.writelines(some.to_pylist())
            counts[resource_type] += len(some)
    return dict(sorted(counts.items()))
