"""The row account: what became of every row that was read, and the proof that they add up."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from contracts.findings import Fate, TableAccount
from etl.frames import Values, fetch, looked_up, null, save, small, stacked
from etl.landing.small import read_small_table
from etl.landing.tables import ORIGIN, LandedFile, Landing, Table
from etl.onboarding.queries import ROW_COUNTS
from etl.origins import file_names, file_number, row_number, table_number
from etl.people import loose_id
from etl.reading import Records
from etl.records import KINDS
from etl.site import Site
from vocab.errors import InputError, closest

WRITTEN, UNDECLARED = "written", "undeclared"
# Where one row gives several records, the first of their outcomes in this order is the row's.
OUTCOMES = ("quarantined", WRITTEN, "merged", "skipped")


def fate_of(kind: str | Column, rows: DataFrame, patient: str | None) -> DataFrame:
    """The columns that the account needs. Rows with no `reason` column were written."""
    return rows.select(
        (F.lit(kind) if isinstance(kind, str) else kind).alias("kind"),
        ORIGIN,
        (F.col("reason") if "reason" in rows.columns else null()).alias("reason"),
        (F.col(patient) if patient else null("bigint")).alias("patient"),
    )


def settle_account(
    fates: DataFrame, patients: DataFrame, records: Records, site: Site, scratch: Path, into: Path
) -> list[TableAccount]:
    """Write the quarantine, and return each table's account, which must add up."""
    names = _in_order_of_precedence(site)
    rows = save(_by_row(fates, records.repeated, names), scratch / "fates")
    rejected = _with_near_misses(rows.where(F.col("rank") != names.index(WRITTEN)), patients, names)
    rejected = save(rejected, scratch / "rejected")
    save(_quarantine(rejected, records.landing, names, site), into)
    settled = rows.where(F.col("rank") == names.index(WRITTEN)).unionByName(rejected)
    tallies = settled.groupBy(table_number(F.col(ORIGIN)).alias("table"), "rank").agg(
        F.count("*").alias("rows"),
        F.count_distinct("patient").alias("patients"),
        F.bit_and("kinds").alias("kinds"),
    )
    by_table = defaultdict(list)
    for tally in fetch(tallies.orderBy("rank")):
        by_table[tally["table"]].append(tally | {"reason": names[tally["rank"]]})
    tables = list(site.source.description.tables)
    if set(by_table) - set(range(len(tables))):
        raise InputError(f"A query of the source changes `{ORIGIN}`. Return it as it is.")
    expected = _expected_rows(site)
    accounts = (
        _account(name, by_table[number], records.landing, expected.get(name), site)
        for number, name in enumerate(tables)
    )
    return [account for account in accounts if account.files or account.expected]


def _in_order_of_precedence(site: Site) -> list[str]:
    outcomes = {name: reason.outcome for name, reason in site.reasons.items()} | {WRITTEN: WRITTEN}
    ranked = sorted(outcomes, key=lambda n: (OUTCOMES.index(outcomes[n]), n == "other_kind", n))
    return [UNDECLARED, *ranked]


def _by_row(fates: DataFrame, repeated: DataFrame, names: list[str]) -> DataFrame:
    """Each source row's outcome, and as bits the kinds of record whose queries returned it."""
    repeats = fate_of("all", repeated, None)
    bits = [{"kind": kind, "kinds": 1 << bit} for bit, kind in enumerate(KINDS)]
    bits.append({"kind": "all", "kinds": -1})
    ranks = [{"reason": name, "rank": rank} for rank, name in enumerate(names)]
    spark = fates.sparkSession
    named = stacked([fates, repeats]).withColumn("reason", F.coalesce("reason", F.lit(WRITTEN)))
    ranked = looked_up(named, _few(spark, ranks, reason="string", rank="int"), "reason")
    marked = looked_up(ranked, _few(spark, bits, kind="string", kinds="int"), "kind")
    return marked.groupBy(ORIGIN).agg(
        F.min(F.coalesce("rank", F.lit(names.index(UNDECLARED)))).alias("rank"),
        F.bit_or("kinds").alias("kinds"),
        F.max("patient").alias("patient"),
    )


def _few(spark: SparkSession, rows: Iterable[Values], **types: str) -> DataFrame:
    return F.broadcast(small(spark, rows, types))


def _with_near_misses(rejected: DataFrame, patients: DataFrame, names: list[str]) -> DataFrame:
    """Say so where an unknown patient is probably a known one whose id was rewritten."""
    known = patients.where(F.col("patient_id").isNotNull()).groupBy(
        loose_id("patient_id").alias("patient")
    )
    joined = looked_up(rejected, known.agg(F.count("*").alias("_alike")), "patient")
    near = (F.col("rank") == names.index("unknown_patient")) & F.col("_alike").isNotNull()
    rank = F.when(near, names.index("id_spelt_differently")).otherwise(F.col("rank"))
    return joined.select(ORIGIN, rank.alias("rank"), "kinds", "patient")


def _quarantine(rejected: DataFrame, landing: Landing, names: list[str], site: Site) -> DataFrame:
    spark, origin = rejected.sparkSession, F.col(ORIGIN)
    ragged = (
        {"file_number": file.number, "row": row, "rank": names.index("ragged_row")}
        for file in landing.files
        for row in file.ragged
    )
    reasons = (
        {"rank": rank, "reason": name, "outcome": site.reasons[name].outcome}
        for rank, name in enumerate(names)
        if name in site.reasons
    )
    places = rejected.select(
        file_number(origin).alias("file_number"), row_number(origin).alias("row"), "rank"
    ).unionByName(small(spark, ragged, {"file_number": "bigint", "row": "bigint", "rank": "int"}))
    named = looked_up(places, F.broadcast(file_names(spark, landing)), "file_number")
    meanings = _few(spark, reasons, rank="int", reason="string", outcome="string")
    explained = looked_up(named, meanings, "rank")
    return explained.select("file", "row", "outcome", "reason")


def _account(
    name: str, tallies: list[Values], landing: Landing, expected: int | None, site: Site
) -> TableAccount:
    files = [file for file in landing.files if file.table.lower() == name.lower()]
    landed, ragged = sum(file.rows for file in files), sum(len(file.ragged) for file in files)
    _check_queries(name, tallies, landed, site)
    counts = [(each["reason"], each["rows"], each["patients"]) for each in tallies]
    fates = [_fate(*each, site) for each in (*counts, ("ragged_row", ragged, 0)) if each[1]]
    if looked_up := landed - sum(each["rows"] for each in tallies):
        fates.append(Fate("lookup", None, None, looked_up, 0))
    return TableAccount(
        name, [f.name for f in files], landed + ragged, expected, _absent(files, site), fates
    )


def _absent(files: list[LandedFile], site: Site) -> list[str]:
    absent = {column for file in files for column in file.absent_columns}
    return sorted(filter(site.source.description.in_database, absent))


def _fate(reason: str, rows: int, patients: int, site: Site) -> Fate:
    if reason == WRITTEN:
        return Fate(WRITTEN, None, None, rows, patients)
    return Fate(site.reasons[reason].outcome, reason, site.reasons[reason].about, rows, patients)


def _check_queries(name: str, tallies: list[Values], landed: int, site: Site) -> None:
    if any(each["reason"] == UNDECLARED for each in tallies):
        raise InputError(
            f"A query gives rows of {name} a reason that is not declared.\n"
            "Use `site_rule`, or declare it under `reasons:` in the source.yaml."
        )
    for kind in site.source.description.tables[name].drives:
        bit = 1 << list(KINDS).index(kind)
        if landed != sum(each["rows"] for each in tallies if each["kinds"] & bit):
            raise InputError(
                f"{site.source.queries.get(kind, f'{kind}.sql')} does not return all "
                f"{landed:,} rows of {name}.\n"
                "Join with LEFT JOIN, and give a row a `reason` in place of filtering it."
            )


def _expected_rows(site: Site) -> dict[str, int]:
    """The counts that the analyst took in the database, if they came with the extract."""
    extract = site.folder / site.settings.extract
    paths = [path for path in extract.glob("*") if path.name.lower() == ROW_COUNTS]
    if not paths:
        return {}
    layout = {"counts": Table(columns=("table_name", "row_count"))}
    _, rows = read_small_table(paths[0], layout, site.settings.files, site.settings_path)
    tables = site.source.description.tables
    names = {name.lower(): name for name in tables}
    counts = {}
    for row in rows:
        where, name = f"{paths[0]}, row {row['row']}", (row["table_name"] or "").lower()
        digits = "".join(c for c in row["row_count"] or "" if c not in ",. \xa0")
        if name not in names:
            raise InputError(f"{where}: the source has no such table{closest(name, tables)}.")
        if not digits.isdecimal():
            raise InputError(f"{where}: `row_count` is not a whole number.")
        if site.settings.notes or not tables[names[name]].free_text:
            counts[names[name]] = int(digits)
    return counts
