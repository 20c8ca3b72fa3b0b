"""From patient records to persons: one each, under a pseudonym."""

from pathlib import Path

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from etl.frames import (
    Values,
    decide,
    fetch,
    fingerprint,
    first_reason,
    looked_up,
    save,
    sharing,
    small,
    stacked,
)
from etl.in_order import InOrder
from etl.landing.small import read_small_table
from etl.landing.tables import ORIGIN, Table
from etl.merges import Merges
from etl.pseudonyms import Pseudonyms
from etl.site import Site
from etl.times import is_partial, seconds
from vocab.errors import InputError

CATEGORIES = ("sex", "race", "ethnicity", "residence")
SOURCE_VALUES = ("sex_source", "race_source", "ethnicity_source")
FACTS = (*CATEGORIES, *SOURCE_VALUES, "birth_date", "birth_precision", "region")
_IDS = ("patient_id", "survivor", "person_id", "salt", ORIGIN)
ID_LIST = {"ids": Table(columns=("patient_id",))}
POSTCODES = {"postcodes": Table(columns=("postcode", "residence"))}


def settle_patients(
    records: DataFrame, merges: Merges, pseudonyms: Pseudonyms, site: Site, scratch: Path
) -> DataFrame:
    """Every patient row with its reason and person. A row with no reason is the person."""
    rows = save(records, scratch / "patients-read")
    rows = _with_residence(rows, site).withColumn("region", _region())
    rows = rows.withColumns({name: F.col(name.removesuffix("_source")) for name in SOURCE_VALUES})
    rows = left_out(merges.followed(rows, "patient"), site)
    types = dict.fromkeys(("reason", *CATEGORIES), "string")
    asked = ("status", *types)
    rows = decide(rows, asked, lambda values: site.categories.judge(values, CATEGORIES), types)
    rows = pseudonyms.add(_with_dates(rows, site), "patient", "survivor", "person_id")
    rows = save(rows.select(*_IDS, *FACTS, "death", "as_of", "reason"), scratch / "patients-dated")
    versions = rows.select("survivor", fingerprint(*FACTS, seconds(F.col("death")), "reason"))
    agreeing, differing = sharing(rows, "survivor", scratch / "differing", versions.distinct())
    as_stated = {"_conflict": F.lit(False), "_any_usable": F.col("reason").isNull()}
    parts = [agreeing.withColumns(as_stated), *([_reconciled(differing)] if differing else [])]
    return save(_one_row_each(stacked(parts)), scratch / "patients")


def patient_index(patients: DataFrame, site: Site) -> DataFrame:
    """For each patient id: its person, or else the `patient_reason` that its records get."""
    skips = [name for name, reason in site.reasons.items() if reason.outcome != "quarantined"]
    reason = F.col("reason")
    each = patients.where(F.col("patient_id").isNotNull()).groupBy(
        "patient_id", "person_id", "salt"
    )
    found = each.agg(
        F.bool_or("has_person").alias("has_person"),
        F.bool_or(reason.eqNullSafe("left_out")).alias("left_out"),
        F.bool_and(F.coalesce(reason.isin(skips), F.lit(False))).alias("skipped"),
    )
    why = (
        F.when(F.col("left_out"), "left_out")
        .when(~F.col("has_person") & F.col("skipped"), "patient_skipped")
        .when(~F.col("has_person"), "unknown_patient")
    )
    return found.select("patient_id", "person_id", "salt", why.alias("patient_reason"))


def with_person(records: DataFrame, index: DataFrame) -> DataFrame:
    """Give each record its person, or a reason. `patient` counts people, even unknown ones."""
    joined = looked_up(records, index, "patient_id")
    unknown = F.col("person_id").isNull()
    why = F.coalesce("reason", "patient_reason", F.when(unknown, "unknown_patient"))
    patient = F.when(unknown, loose_id("patient_id")).otherwise(F.col("person_id"))
    return joined.withColumns({"reason": why, "patient": patient}).drop("patient_reason")


def loose_id(column: str) -> Column:
    """The same number for ids that differ only as a spreadsheet might make them differ."""
    loose = F.lower(F.regexp_replace(column, "^0+|[.]0+$", ""))
    return F.conv(F.substring(F.md5(loose), 1, 15), 16, 10).cast("bigint")


def _read_list(site: Site, path: Path, layouts: dict[str, Table]) -> list[Values]:
    return read_small_table(site.folder / path, layouts, site.settings.files, site.settings_path)[1]


def left_out(rows: DataFrame, site: Site) -> DataFrame:
    """Leave out listed patients, under every id that they have had."""
    listed = [
        row | {"list": number}
        for number, path in enumerate(site.settings.leave_out)
        for row in _read_list(site, path, ID_LIST)
    ]
    if not listed:
        return rows
    ids = small(rows.sparkSession, listed, {"patient_id": "string", "list": "int"})
    # A listed id that matches nobody may have lost its zeros. It is safer to leave too much out.
    inexact = ids.join(rows, "patient_id", "left_anti").select(
        loose_id("patient_id").alias("_loose"), "list"
    )
    keyed = rows.select("patient_id", "survivor", loose_id("patient_id").alias("_loose"))
    matches = keyed.join(ids, "patient_id", "inner").unionByName(
        keyed.join(inexact, "_loose", "inner")
    )
    matching = {row["list"] for row in fetch(matches.select("list").distinct())}
    for number in sorted({row["list"] for row in listed} - matching):
        raise InputError(
            f"No id in {site.folder / site.settings.leave_out[number]} is a patient of the extract."
            "\nIt may list other numbers, such as MRNs: list the ids that the extract uses. "
            "If none of these patients was exported, take the file out of `leave_out`."
        )
    people = matches.groupBy("survivor").agg(F.max(F.lit("left_out")).alias("_listed"))
    marked = rows.join(people, "survivor", "left")
    return marked.withColumn("reason", F.coalesce("_listed", "reason")).drop("_listed")


def _with_residence(rows: DataFrame, site: Site) -> DataFrame:
    if not site.settings.postcodes:
        return rows.drop("postcode")
    table: dict[str, str | None] = {}
    for row in _read_list(site, site.settings.postcodes, POSTCODES):
        if table.setdefault(_postcode(row["postcode"]), row["residence"]) != row["residence"]:
            raise InputError(
                f"{site.folder / site.settings.postcodes}, row {row['row']}: an earlier row gives "
                "this postcode another residence."
            )

    def residence(values: Values) -> Values:
        postcode = _postcode(values["postcode"])
        found = table.get(postcode) or table.get(postcode.partition("-")[0]) if postcode else None
        return {"residence": values["residence"] or found}

    return decide(rows, ("residence", "postcode"), residence, {"residence": "string"}).drop(
        "postcode"
    )


def _region() -> Column:
    """No region has three digits in a row. A postcode or street in this column is not kept."""
    return F.when(~F.col("region").rlike("[0-9]{3}"), F.col("region"))


def _postcode(text: str | None) -> str:
    """Spreadsheets drop the zeros that New England's ZIP codes begin with."""
    return (text or "").replace(" ", "").upper().lstrip("0")


def _with_dates(rows: DataFrame, site: Site) -> DataFrame:
    birth, death = F.col("birth_date"), F.col("death_date")
    precision = F.when(F.length(birth) == 4, "year").when(F.length(birth) == 7, "month")
    first_day = F.substring(F.concat(birth, F.lit("-01-01")), 1, 10)
    # OHDSI's convention for a death without a day is the last day that it could have been.
    in_last_month = F.concat(F.substring(F.concat(death, F.lit("-12")), 1, 7), F.lit("-01"))
    last_day = F.last_day(in_last_month.try_cast("date")).cast("string")
    whole = rows.withColumns(
        {
            "birth_precision": F.when(birth.isNotNull(), F.coalesce(precision, F.lit("day"))),
            "birth_date": F.when(is_partial(birth), first_day).otherwise(birth),
            "death": F.when(is_partial(death), last_day).otherwise(death),
        }
    )
    dated = site.clock.read(site.clock.read(whole, "birth_date"), "death")
    unreadable = F.col("birth_date_unreadable") | F.col("death_unreadable")
    why = first_reason(no_id=F.col("patient_id").isNull(), unreadable_time=unreadable)
    return dated.withColumns({"reason": why, "birth_date": birth.cast("date")})


def _standing() -> list[Column]:
    """Which of a patient's rows counts most: the survivor's own first, then the latest."""
    own = F.col("patient_id") == F.col("survivor")
    return [F.col("reason").isNull().desc(), own.desc(), F.col("as_of").desc_nulls_last()]


def _reconciled(rows: DataFrame) -> DataFrame:
    """Give all of a patient's rows each fact from the best row that states it."""
    usable, patient = F.col("reason").isNull(), Window.partitionBy("survivor")
    ordered = patient.orderBy(*_standing(), *(F.col(name).asc_nulls_last() for name in FACTS))
    whole = ordered.rowsBetween(Window.unboundedPreceding, Window.unboundedFollowing)
    ranked = rows.withColumn("_best", usable & (F.rank().over(patient.orderBy(*_standing())) == 1))

    def disagree(name: str) -> Column:
        best = F.when(F.col("_best"), F.col(name))
        return F.min(best).over(whole) != F.max(best).over(whole)

    facts = {name: F.first(F.when(usable, F.col(name)), True).over(whole) for name in FACTS}
    return ranked.withColumns(
        {
            "_conflict": F.coalesce(disagree("birth_date") | disagree("sex"), F.lit(False)),
            "_any_usable": F.max(usable).over(whole),
            "death": F.max(F.when(usable, F.col("death"))).over(whole),
            **facts,
        }
    ).drop("_best")


def _one_row_each(rows: DataFrame) -> DataFrame:
    in_order = InOrder("person_id", "survivor", *_standing(), ORIGIN)
    later, unborn = in_order.previous("survivor") == F.col("survivor"), F.col("birth_date").isNull()
    why = first_reason(
        conflicting_rows=F.col("_conflict"),
        no_birth_year=unborn,
        merged_record=F.col("_later") & (F.col("patient_id") != F.col("survivor")),
        duplicate=F.col("_later"),
    )
    has_person = F.col("_any_usable") & ~F.col("_conflict") & ~unborn
    return rows.withColumn("_later", later).select(
        *_IDS, *FACTS, "death", why.alias("reason"), has_person.alias("has_person")
    )
