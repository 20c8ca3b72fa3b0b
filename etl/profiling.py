"""`omopfed profile`: what an extract holds, without anything that rests on a few patients."""

from functools import partial
from pathlib import Path

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts.disclosure import MIN_PATIENTS, public_count
from contracts.pages import write_page
from contracts.publishing import publish, workspace
from etl.engine import Engine
from etl.frames import ROWS, Values, fetch, looked_up, save, stacked, together
from etl.landing.tables import ORIGIN, Landing
from etl.origins import table_number
from etl.people import with_person
from etl.records import CODED_KINDS, KINDS
from etl.site import Site
from etl.transform import Linked, Progress, link
from etl.visits import visit_index
from vocab.concepts import BY_ID
from vocab.spellings import readings

TEMPLATE = Path(__file__).with_name("profile.html")
PROFILED = tuple(kind for kind in KINDS if kind != "merges")
MOST_LISTED = 50
_TIMES = ("start", "time", "date")


def profile(engine: Engine, site: Site, progress: Progress) -> str:
    """Write out/<site>.profile/, and return the lines to print."""
    target = site.output.with_name(f"{site.code}.profile")
    with workspace(site.output), workspace(target) as work:
        linked = link(engine, site, work, progress)
        progress("counting")
        owned = {kind: save(_owned(kind, linked), work / "owned" / kind) for kind in PROFILED}
        kinds = together({kind: partial(_describe, kind, owned[kind], site) for kind in owned})
        tables = _tables(owned, linked.records.landing, site)
        about = {"site": site.code, "name": site.settings.name, "source": site.source.name}
        write_page(work / "built", TEMPLATE, about | {"tables": tables, "kinds": kinds})
        publish(work / "built", target)
    lines = [f"  {kind}: {_in_words(each[ROWS])}" for kind, each in kinds.items()]
    listed = (value for kind in kinds.values() for value in kind["categories"])
    if unknown := sum(value["meaning"] is None for value in listed):
        lines.append(f"  Category values that are not understood: {unknown:,}")
    return "\n".join([*lines, f"Open {target}/index.html"])


def _owned(kind: str, linked: Linked) -> DataFrame:
    """A kind's records, each with the `patient` that it rests on, less those who opted out."""
    records = linked.records.by_kind[kind].where(~F.col("reason").eqNullSafe("other_kind"))
    columns = [name for name in records.columns if name != "reason"]
    records = records.withColumn("_own_id", F.col("patient_id"))
    if kind != "patients":
        owners = visit_index(linked.visit_rows).select("visit_id", "visit_patient")
        records = looked_up(records, owners, "visit_id")
        records = records.withColumn("patient_id", F.coalesce("patient_id", "visit_patient"))
    owned = with_person(records.withColumn("reason", F.lit(None).cast("string")), linked.people)
    kept = owned.where(~F.col("reason").eqNullSafe("left_out"))
    return kept.withColumn("patient_id", F.col("_own_id")).select(*columns, "patient")


def _shown(rows: int, patients: int) -> int | None:
    """Rows that name no patient may all be one patient's."""
    return public_count(rows, max(patients, 1)) if rows else 0


def _tables(owned: dict[str, DataFrame], landing: Landing, site: Site) -> list[Values]:
    """Only a table that drives records has rows whose patients are known, and so a count."""
    origins = stacked(frame.select(ORIGIN, "patient") for frame in owned.values())
    counted = origins.groupBy(table_number(F.col(ORIGIN)).alias("table")).agg(
        F.count_distinct(ORIGIN).alias(ROWS), F.count_distinct("patient").alias("patients")
    )
    description, settings = site.source.description, site.settings
    names = list(description.tables)
    rows = {names[each["table"]]: _shown(each[ROWS], each["patients"]) for each in fetch(counted)}
    absent: dict[str, set[str]] = {}
    for file in landing.files:
        absent.setdefault(file.table.lower(), set()).update(file.absent_columns)
    return [
        {
            "table": name,
            "found": name.lower() in absent,
            ROWS: rows.get(name),
            "absent_columns": sorted(filter(description.in_database, absent.get(name.lower(), ()))),
        }
        for name in description.wanted(settings.notes, bool(settings.postcodes))
    ]


def _describe(kind: str, records: DataFrame, site: Site) -> Values:
    columns = (*KINDS[kind].columns, *KINDS[kind].optional)
    size = _size_and_filling(records, columns)
    if not size[ROWS]:
        return size | {name: [] for name in ("columns", "years", "categories", "codes", "units")}
    time = next((name for name in _TIMES if name in columns), None)
    categories = [name for name in columns if name in site.categories.meanings]
    return size | {
        "years": _years(records, time) if time else [],
        "categories": _categories(records, categories, site),
        "codes": _codes(records) if kind in CODED_KINDS else [],
        "units": _units(records, site) if "unit" in columns else [],
    }


def _size_and_filling(records: DataFrame, columns: tuple[str, ...]) -> Values:
    counts = (F.count(name).alias(name) for name in columns)
    by_patient = records.groupBy("patient").agg(F.count("*").alias(ROWS), *counts)

    def patients(condition: Column) -> Column:
        return F.count(F.when(condition, F.col("patient")))

    sums = [F.sum(ROWS).alias(ROWS), F.count("patient").alias("patients")]
    for name in columns:
        sums += [
            F.sum(name).alias(name),
            patients(F.col(name) > 0).alias(f"with_{name}"),
            patients(F.col(name) < F.col(ROWS)).alias(f"without_{name}"),
        ]
    (total,) = fetch(by_patient.agg(*sums))
    rows = total[ROWS] or 0
    return {
        ROWS: _shown(rows, total["patients"]),
        "patients": _shown(total["patients"], total["patients"]) if rows else 0,
        "columns": [_filling(name, total) for name in columns] if rows else [],
    }


def _filling(name: str, total: Values) -> Values:
    """A share tells of the empty rows as much as of the filled ones, so both must be showable."""
    filled = _shown(total[name], total[f"with_{name}"])
    empty = _shown(total[ROWS] - total[name], total[f"without_{name}"])
    if filled is None or empty is None:
        hidden = "filled" if filled is None else "empty"
        return {"column": name, "filled": None, "hidden": hidden}
    return {"column": name, "filled": round(filled / (filled + empty), 3), "hidden": None}


def _frequent(records: DataFrame, *columns: str) -> DataFrame:
    """Only values that many patients share ever leave the engine."""
    counted = records.groupBy(*columns).agg(
        F.count("*").alias(ROWS), F.count_distinct("patient").alias("patients")
    )
    return counted.where(F.col("patients") >= MIN_PATIENTS).orderBy(F.desc(ROWS), *columns)


def _rounded(counted: DataFrame) -> list[Values]:
    return [
        each | {name: _shown(each[name], each["patients"]) for name in (ROWS, "patients")}
        for each in fetch(counted)
    ]


def _listed(records: DataFrame, *columns: str) -> list[Values]:
    """The most frequent combinations, of those in which the last column is filled."""
    filled = records.where(F.col(columns[-1]).isNotNull())
    return _rounded(_frequent(filled, *columns).limit(MOST_LISTED))


def _years(records: DataFrame, time: str) -> list[Values]:
    dated = records.where(F.col(time).rlike("^[0-9]{4}(-|$)"))
    years = _frequent(dated.withColumn("year", F.substring(time, 1, 4)), "year")
    return _rounded(years.orderBy("year"))


def _categories(records: DataFrame, categories: list[str], site: Site) -> list[Values]:
    return [
        each | {"column": name, "meaning": site.categories.read(name, each["value"], rows=0)}
        for name in categories
        for each in _listed(records.select("patient", F.col(name).alias("value")), "value")
    ]


def _codes(records: DataFrame) -> list[Values]:
    """A name may have been typed for one patient, so it must be as widely shared as its code."""
    codes = _listed(records, "system", "code")
    named = records.where(
        F.col("code").isin([each["code"] for each in codes]) & F.col("name").isNotNull()
    )
    frequent = fetch(_frequent(named, "system", "code", "name")) if codes else []
    names = {(each["system"], each["code"]): each["name"] for each in reversed(frequent)}
    return [each | {"name": names.get((each["system"], each["code"]))} for each in codes]


def _units(records: DataFrame, site: Site) -> list[Values]:
    by_id = {f"{BY_ID}|{number}": code for code, number in site.vocabulary.units.items()}
    return [
        each | {"ucum": list(readings(by_id.get(each["unit"], each["unit"])))}
        for each in _listed(records, "unit")
    ]


def _in_words(rows: int | None) -> str:
    if rows is None:
        return "too few patients to show"
    return f"about {rows:,} records" if rows else "none"
