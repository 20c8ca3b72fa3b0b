"""From a table's rows to stays: one each, under pseudonyms, with their features and label."""

from pathlib import Path

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from contracts.contract import CODED
from contracts.features import Category, GivenNumber
from contracts.findings import UnknownValue
from etl.frames import ROWS, fetch, fingerprint, first_reason, null, save
from etl.landing.tables import ORIGIN, Landing
from etl.people import left_out
from etl.pseudonyms import Pseudonyms
from etl.site import Site
from etl.sources.source import STAYS, no_number_in
from etl.table import cells

_IDS = ("patient_id", "stay_id")
_ROUNDED = r"^[0-9]([.,][0-9]+)?[eE]\+[0-9]+$"


def _cell(name: str) -> str:
    """A contract may call a feature `reason` or `salt`, so its working column has another name."""
    return f"_cell_{name}"


def settle_rows(landed: DataFrame, landing: Landing, site: Site, scratch: Path) -> DataFrame:
    """Every row with its reason, its `person_id`, and as `stay` its stay's pseudonym."""
    given = [name for name in landed.columns if name not in (*_IDS, ORIGIN)]
    a_row_per_patient = all("stay_id" in file.absent_columns for file in landing.files)
    rows = landed.select(
        _id("patient_id").alias("patient_id"),
        _id("patient_id" if a_row_per_patient else "stay_id").alias("stay_id"),
        *(landed[name].alias(_cell(name)) for name in given),
        null().alias("reason"),
        ORIGIN,
    )
    rows = left_out(rows.withColumn("survivor", F.col("patient_id")), site)
    rows = _one_row_each(rows.withColumn("reason", _unusable(given, site)), given)
    pseudonyms = Pseudonyms.load(landed.sparkSession, site, scratch)
    rows = pseudonyms.add(rows, "patient", "patient_id", "person_id")
    return save(pseudonyms.add(rows, "visit", "stay_id", "stay"), scratch / STAYS)


def _id(name: str) -> Column:
    """A tool that keeps ids as floats writes 863 as 863.0."""
    given = F.col(name)
    whole = F.regexp_replace(given, r"\.0$", "")
    return F.when(given.rlike(r"^[0-9]+\.0$"), whole).otherwise(F.nullif(given, F.lit("NA")))


def _unusable(given: list[str], site: Site) -> Column:
    patient, stay = map(F.col, _IDS)
    numbers = (n for n in given if isinstance(site.contract.features.get(n), GivenNumber))
    return first_reason(
        no_id=patient.isNull() | stay.isNull(),
        id_lost_digits=patient.rlike(_ROUNDED) | stay.rlike(_ROUNDED),
        **{no_number_in(name): cells.is_no_number(F.col(_cell(name))) for name in numbers},
    )


def _one_row_each(rows: DataFrame, given: list[str]) -> DataFrame:
    content, stay = F.col("_content"), Window.partitionBy("stay_id")
    why = first_reason(
        conflicting_rows=F.min(content).over(stay) != F.max(content).over(stay),
        duplicate=F.row_number().over(stay.orderBy(ORIGIN)) > 1,
    )
    described = rows.withColumn("_content", fingerprint("patient_id", *map(_cell, given)))
    return described.withColumn("reason", why).drop("_content")


def read_cells(rows: DataFrame, site: Site) -> tuple[dict[str, Column], list[UnknownValue]]:
    """The value of each feature and of the label, and the words that nobody has explained."""
    contract, words = site.contract, site.words
    used = _words_in_use(rows, [name for name in words if name not in site.settings.unavailable])

    def value(name: str) -> Column:
        feature = contract.features.get(name)
        cell = null() if name in site.settings.unavailable else F.col(_cell(name))
        if isinstance(feature, GivenNumber):
            return cells.number(cell, feature)
        level = words[name].read(cell, [each.value for each in used if each.category == name])
        return level if isinstance(feature, Category) else (level == "yes").cast("bigint")

    values = {name: value(name) for name in (*contract.features, contract.label.name)}
    return values, [each for each in used if not words[each.category].knows(each.value)]


def _words_in_use(rows: DataFrame, names: list[str]) -> list[UnknownValue]:
    kept = rows.where(F.col("reason").isNull())
    long = kept.unpivot([], [_cell(name) for name in names], "column", "cell")
    counted = long.where(F.col("cell").isNotNull()).groupBy("column", "cell")
    found = (
        UnknownValue(each["column"].removeprefix(_cell("")), each["cell"], each[ROWS])
        for each in fetch(counted.agg(F.count("*").alias(ROWS)))
    )
    return sorted(found, key=lambda each: (-each.rows, each.category, each.value))


def scoring_table(rows: DataFrame, values: dict[str, Column]) -> DataFrame:
    return rows.where(F.col("reason").isNull()).select(
        F.col("stay").alias("stay_id"),
        "person_id",
        *(null("timestamp_ntz").alias(name) for name in ("admitted", "discharged")),
        *(value.alias(name) for name, value in values.items()),
        F.lit(True).alias(CODED),
    )
