"""From an extract to records: land the source's tables, and run its queries on them."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from etl.engine import Engine
from etl.frames import null, save, small
from etl.keys import without_repeats
from etl.landing.extract import land
from etl.landing.fhir import land_fhir
from etl.landing.tables import ORIGIN, Landing, Request
from etl.origins import MAX_TABLES, ROWS_PER_TABLE
from etl.records import KINDS
from etl.site import Site
from etl.sources.source import SourceTable
from vocab.errors import InputError, closest

KEPT = ".landed"


@dataclass(frozen=True)
class Records:
    """An extract as records. Each has its ORIGIN and a nullable `reason`."""

    landing: Landing
    by_kind: dict[str, DataFrame]
    repeated: DataFrame  # The rows that repeat the `first` of a keyed table.


def read_records(engine: Engine, site: Site, scratch: Path) -> Records:
    spark, tables = engine.spark, site.source.description.tables
    if len(tables) > MAX_TABLES:
        raise InputError(f"A source can have {MAX_TABLES} tables at most.")
    folder = _landing_folder(site, scratch)
    landing = _land(engine, site, folder)
    _require_one_of(site, {file.table.lower() for file in landing.files})
    views = {
        name: _view(spark, folder / name.lower(), number, table)
        for number, (name, table) in enumerate(tables.items())
    }
    views, repeated = without_repeats(views, site, landing, scratch)
    if options := site.options:
        views["options"] = small(spark, [options], dict.fromkeys(options, "string"))
    for name, view in views.items():
        view.createOrReplaceTempView(name.lower())
    for name, path in site.source.views.items():
        view = _query(spark, path)
        if name in site.source.description.saved:
            view = save(view, scratch / "views" / name)
        view.createOrReplaceTempView(name)
    by_kind = {kind: _records(spark, kind, site.source.queries.get(kind)) for kind in KINDS}
    return Records(landing, by_kind, repeated)


def _landing_folder(site: Site, scratch: Path) -> Path:
    """Whoever uses the kept one holds the lock on the site's output."""
    if site.settings.keep_landed:
        return site.folder / KEPT
    shutil.rmtree(site.folder / KEPT, ignore_errors=True)
    return scratch / "landed"


def _land(engine: Engine, site: Site, into: Path) -> Landing:
    lands = land_fhir if site.source.description.format == "fhir" else land
    return lands(landing_request(site, into, engine.threads), engine.spread)


def landing_request(site: Site, into: Path, threads: int | None) -> Request:
    settings = site.settings
    wanted = site.source.description.wanted(settings.notes, bool(settings.postcodes))
    withheld = {name.lower() for name in site.source.description.tables.keys() - wanted.keys()}

    def landed[T](by_table: dict[str, T]) -> dict[str, T]:
        return {name: each for name, each in by_table.items() if name.lower() not in withheld}

    return Request(
        extract=site.folder / settings.extract,
        into=into.absolute(),
        tables=wanted,
        reading=settings.files.model_copy(update={"tables": landed(settings.files.tables)}),
        table_names=landed(settings.tables),
        column_names=landed(settings.columns),
        settings_path=site.settings_path,
        threads=threads,
    )


def _require_one_of(site: Site, landed: set[str]) -> None:
    for choices in site.source.description.one_of:
        if landed.isdisjoint(name.lower() for name in choices):
            raise InputError(
                f"{site.folder / site.settings.extract} has no file for {' or '.join(choices)}.\n"
                f"If one has another name, map it under `tables:` in {site.settings_path}."
            )


def _view(spark: SparkSession, folder: Path, number: int, table: SourceTable) -> DataFrame:
    columns = list(dict.fromkeys(name.lower() for name in table.all_columns))
    if not any(folder.glob("*.parquet")):
        return small(spark, [], dict.fromkeys(columns, "string") | {ORIGIN: "bigint"})
    frame = spark.read.parquet(str(folder.absolute()))
    landed = set(frame.columns)
    return frame.select(
        *((frame[f"`{name}`"] if name in landed else null()).alias(name) for name in columns),
        (F.col(ORIGIN) + number * ROWS_PER_TABLE).alias(ORIGIN),
    )


def _query(spark: SparkSession, path: Path) -> DataFrame:
    try:
        frame = spark.sql(path.read_text(encoding="utf-8-sig").strip().removesuffix(";"))
        return frame.toDF(*(name.lower() for name in frame.columns))
    except (PySparkException, UnicodeDecodeError) as error:
        # No row has been read yet, so the engine's words hold none.
        raise InputError(f"{path} cannot be run: {str(error).strip().splitlines()[0]}") from None


def _records(spark: SparkSession, kind: str, path: Path | None) -> DataFrame:
    names = (*KINDS[kind].columns, *KINDS[kind].optional, "reason")
    if path is None:
        return small(spark, [], dict.fromkeys(names, "string") | {ORIGIN: "bigint"})
    frame = _query(spark, path)
    given = frame.columns
    for name in {*KINDS[kind].columns, ORIGIN} - set(given):
        raise InputError(f"{path} must return a column `{name}`{closest(name, given)}.")
    for name in set(given) - {*names, ORIGIN}:
        raise InputError(
            f"{path} returns `{name}`, which {kind} do not have{closest(name, names)}."
        )
    texts = (_text(F.col(n).cast("string")) if n in given else null() for n in names)
    return frame.select(*(text.alias(n) for text, n in zip(texts, names, strict=True)), ORIGIN)


def _text(text: Column) -> Column:
    """Null if it is empty. Comparing with an empty text is several times slower on Sail."""
    return F.when(F.octet_length(text) > 0, text)
