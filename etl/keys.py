"""A keyed table has one row for each key, or a join on it would multiply rows."""

from pathlib import Path

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from etl.frames import fetch, fingerprint, looked_up, save, sharing, small, stacked
from etl.landing.tables import ORIGIN, ROWS_PER_FILE, Landing
from etl.origins import ROWS_PER_TABLE, table_number
from etl.site import Site
from vocab.errors import InputError

REPEATED = {ORIGIN: "bigint", "first": "bigint", "reason": "string"}


def without_repeats(
    views: dict[str, DataFrame], site: Site, landing: Landing, scratch: Path
) -> tuple[dict[str, DataFrame], DataFrame]:
    """Return the views less their repeated rows, and those as REPEATED.

    Different rows under one key stop the run.
    """
    tables, names = site.source.description.tables, list(views)
    landed = {file.table.lower() for file in landing.files}
    keyed = {
        name: _keyed(view, tables[name].key)
        for name, view in views.items()
        if tables[name].key and name.lower() in landed
    }
    suspects = _suspects(keyed, scratch) if keyed else None
    if suspects is None:
        return views, small(views[names[0]].sparkSession, [], REPEATED)
    table = table_number(F.col(ORIGIN)).alias("table")
    involved = [names[each["table"]] for each in fetch(suspects.select(table).distinct())]
    rows = suspects.join(stacked(keyed[name] for name in involved), ORIGIN, "inner")
    repeated = save(_later_rows(rows), scratch / "repeated")
    for each in fetch(repeated.where("differs").orderBy("first", ORIGIN).limit(1)):
        name = names[each["first"] // ROWS_PER_TABLE]
        first, last = (_place(each[end], landing, site) for end in ("first", ORIGIN))
        raise InputError(
            f"{first} and {last} have the same {', '.join(tables[name].key)} but differ.\n"
            f"A join on {name} would multiply rows. Export one row for each key."
        )
    later = repeated.select(ORIGIN, F.col("first").alias("_first"))
    once = {
        name: looked_up(views[name], later, ORIGIN).where("_first IS NULL").drop("_first")
        for name in involved
    }
    return views | once, repeated.select(*REPEATED)


def _keyed(view: DataFrame, key: tuple[str, ...]) -> DataFrame:
    parts = [name.lower() for name in key]
    content = fingerprint(*(F.col(f"`{name}`") for name in view.columns if name != ORIGIN))
    return view.where(F.coalesce(*parts).isNotNull()).select(
        ORIGIN,
        fingerprint(*parts).alias("key"),
        F.xxhash64(table_number(F.col(ORIGIN)), *parts).alias("hash"),
        content.alias("content"),
    )


def _suspects(keyed: dict[str, DataFrame], scratch: Path) -> DataFrame | None:
    """The rows whose keys have one hash. Counting hashes is far quicker than comparing rows."""
    hashed = stacked(rows.select(ORIGIN, "hash") for rows in keyed.values())
    _, shared = sharing(hashed, "hash", scratch / "keys-shared")
    return shared and save(shared.select(ORIGIN), scratch / "keys-suspect")


def _later_rows(rows: DataFrame) -> DataFrame:
    in_order = Window.partitionBy("hash", table_number(F.col(ORIGIN)), "key").orderBy(ORIGIN)
    whole = in_order.rowsBetween(Window.unboundedPreceding, Window.unboundedFollowing)
    compared = rows.select(
        ORIGIN,
        F.first(ORIGIN).over(whole).alias("first"),
        F.lit("duplicate").alias("reason"),
        (F.col("content") != F.first("content").over(whole)).alias("differs"),
    )
    return compared.where(F.col(ORIGIN) != F.col("first"))


def _place(origin: int, landing: Landing, site: Site) -> str:
    number, row = divmod(origin % ROWS_PER_TABLE, ROWS_PER_FILE)
    if site.source.description.format == "fhir":  # Bundles are often named after their patient.
        return f"File {number} (sorted by path) resource {row}"
    return f"{next(file.name for file in landing.files if file.number == number)} row {row}"
