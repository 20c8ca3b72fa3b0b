"""From an extract to records: land the source's tables, and run its queries on them."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as F

from etl.engine import Engine
from etl.frames import T, fetch, fingerprint, null, save, small, stacked
from etl.landing.extract import land
from etl.landing.fhir import land_fhir
from etl.landing.tables import ORIGIN, ROWS_PER_FILE, Landing, Request
from etl.records import KINDS
from etl.site import Site
from etl.sources.source import SourceTable
from vocab.errors import InputError, closest

# A FHIR file holds many tables, so a view's ORIGIN also carries the number of its table.
ROWS_PER_TABLE = 1 << 56
MAX_TABLES = 127
KEPT = ".landed"
REPEATED = {ORIGIN: "bigint", "first": "bigint", "reason": "string"}


@dataclass(frozen=True)
class Records:
    """An extract as records. Each has its ORIGIN and a nullable `reason`."""

    landing: Landing
    by_kind: dict[str, DataFrame]
    repeated: DataFrame  # REPEATED: the rows that repeat the `first` of a keyed table.


def table_number(origin: Column) -> Column:
    return F.shiftright(origin, ROWS_PER_TABLE.bit_length() - 1)


def file_number(origin: Column) -> Column:
    return F.shiftright(origin % ROWS_PER_TABLE, ROWS_PER_FILE.bit_length() - 1)


def row_number(origin: Column) -> Column:
    return origin % ROWS_PER_FILE


def file_names(spark: SparkSession, landing: Landing) -> DataFrame:
    names = {file.number: file.name for file in landing.files}
    rows = ({"file_number": number, "file": name} for number, name in names.items())
    return small(spark, rows, {"file_number": "bigint", "file": "string"})


def read_records(engine: Engine, site: Site, scratch: Path) -> Records:
    spark, tables = engine.spark, site.source.description.tables
    if len(tables) > MAX_TABLES:
        raise InputError(f"A source can have {MAX_TABLES} tables at most.")
    folder = _landing_folder(site, scratch)
    landing = _land(engine, site, folder)
    landed = {file.table.lower() for file in landing.files}
    _require_one_of(site, landed)
    views = {
        name: _view(spark, folder / name.lower(), number, table)
        for number, (name, table) in enumerate(tables.items())
    }
    keyed = {name: views[name] for name in views if tables[name].key and name.lower() in landed}
    repeats = []
    for name in _with_repeated_rows(keyed, site, landing):
        compared = views[name].withColumn("_first", _first_among_equals(views[name], tables[name]))
        is_first = F.col("_first") == F.col(ORIGIN)
        views[name] = compared.where(is_first).drop("_first")
        why = F.lit("duplicate").alias("reason")
        repeats.append(
            compared.where(~is_first).select(ORIGIN, F.col("_first").alias("first"), why)
        )
    if options := site.options:
        views["options"] = small(spark, [options], dict.fromkeys(options, "string"))
    for name, view in views.items():
        view.createOrReplaceTempView(name.lower())
    for name, path in site.source.views.items():
        _query(spark, path).createOrReplaceTempView(name)
    by_kind = {kind: _records(spark, kind, site.source.queries.get(kind)) for kind in KINDS}
    repeated = (
        save(stacked(repeats), scratch / "repeated") if repeats else small(spark, [], REPEATED)
    )
    return Records(landing, by_kind, repeated)


def _landing_folder(site: Site, scratch: Path) -> Path:
    """Whoever uses the kept one holds the lock on the site's output."""
    if site.settings.keep_landed:
        return site.folder / KEPT
    shutil.rmtree(site.folder / KEPT, ignore_errors=True)
    return scratch / "landed"


def _land(engine: Engine, site: Site, into: Path) -> Landing:
    lands = land_fhir if site.source.description.format == "fhir" else land
    return lands(landing_request(site, into), engine.spread)


def landing_request(site: Site, into: Path) -> Request:
    settings = site.settings
    wanted = site.source.description.wanted(settings.notes, bool(settings.postcodes))
    withheld = {name.lower() for name in site.source.description.tables.keys() - wanted.keys()}

    def landed(by_table: dict[str, T]) -> dict[str, T]:
        return {name: each for name, each in by_table.items() if name.lower() not in withheld}

    return Request(
        extract=site.folder / settings.extract,
        into=into.absolute(),
        tables=wanted,
        reading=settings.files.model_copy(update={"tables": landed(settings.files.tables)}),
        table_names=landed(settings.tables),
        column_names=landed(settings.columns),
        settings_path=site.settings_path,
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


def _content(view: DataFrame) -> Column:
    return fingerprint(*(F.col(f"`{name}`") for name in view.columns if name != ORIGIN))


def _first_among_equals(view: DataFrame, table: SourceTable) -> Column:
    key = [name.lower() for name in table.key]
    return F.min(ORIGIN).over(Window.partitionBy(*key, _content(view)))


def _with_repeated_rows(keyed: dict[str, DataFrame], site: Site, landing: Landing) -> list[str]:
    """Name the tables that repeat whole rows. Different rows under one key stop the run."""
    if not keyed:
        return []
    tables = site.source.description.tables
    rows = stacked(_keys(view, tables[name].key) for name, view in keyed.items())
    groups = rows.groupBy(table_number(F.col(ORIGIN)).alias("table"), "key").agg(
        F.min(ORIGIN).alias("first"),
        F.max(ORIGIN).alias("last"),
        (F.min("content") != F.max("content")).alias("conflict"),
    )
    repeats = groups.where(F.col("first") != F.col("last")).groupBy("table", "conflict")
    found = fetch(
        repeats.agg(F.min("first").alias("first"), F.min_by("last", "first").alias("last"))
    )
    names = list(tables)
    for each in sorted(found, key=lambda row: row["first"]):
        if each["conflict"]:
            name = names[each["table"]]
            first, last = (_place(each[end], landing, site) for end in ("first", "last"))
            raise InputError(
                f"{first} and {last} have the same {', '.join(tables[name].key)} but differ.\n"
                f"A join on {name} would multiply rows. Export one row for each key."
            )
    return [names[each["table"]] for each in found]


def _keys(view: DataFrame, key: tuple[str, ...]) -> DataFrame:
    parts = [name.lower() for name in key]
    joinable = view.where(F.coalesce(*parts).isNotNull())
    return joinable.select(
        ORIGIN, fingerprint(*parts).alias("key"), _content(view).alias("content")
    )


def _place(origin: int, landing: Landing, site: Site) -> str:
    number, row = divmod(origin % ROWS_PER_TABLE, ROWS_PER_FILE)
    if site.source.description.format == "fhir":  # Bundles are often named after their patient.
        return f"File {number} (sorted by path) resource {row}"
    return f"{next(file.name for file in landing.files if file.number == number)} row {row}"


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
    texts = (F.nullif(F.col(n).cast("string"), F.lit("")) if n in given else null() for n in names)
    return frame.select(*(text.alias(n) for text, n in zip(texts, names, strict=True)), ORIGIN)
