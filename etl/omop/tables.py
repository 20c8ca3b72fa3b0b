"""The CDM's tables. Each function names the fields that it fills, and the rest are null."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts.cdm import arrow_schema, cdm_tables
from etl.arrow_files import has_any, write_rows
from etl.frames import hashed, null, save, together
from etl.in_order import InOrder
from etl.omop import visit_parts
from etl.omop.detail import Detail
from etl.omop.eras import condition_spans, drug_spans, eras
from etl.omop.named_concepts import NO_CONCEPT, concept_of, fixed
from etl.omop.periods import observation_periods
from etl.omop.small_tables import small_tables
from etl.site import Site

Fields = dict[str, Column | str]

DEFAULT_DAYS_SUPPLY = 30
VALUE: Fields = {
    "value_as_number": "value",
    "value_as_concept_id": "value_concept_id",
    "value_source_value": "value_text",
    "unit_concept_id": "unit_concept_id",
    "unit_source_value": "unit_text",
}


def write_omop(detail: Detail, site: Site, into: Path) -> None:
    """Write every table of the CDM. Only one that may have many rows costs an engine's action."""
    frames = _event_tables(detail) | _tables_of_persons_and_visits(detail, site)
    drugs = detail.concepts.get("drug_exposure", set())
    era_spans: dict[str, Callable[[DataFrame], DataFrame]] = {
        "condition_occurrence": condition_spans,
        "drug_exposure": partial(drug_spans, drugs=drugs, vocabulary=site.vocabulary),
    }

    def write(name: str) -> None:
        written = save(_conformed(name, *frames[name]), into / name)
        if name in era_spans:  # From the table just written, which is smaller than the events.
            era, fields = _era(name)
            save(_conformed(era, eras(era_spans[name](written)), fields), into / era)

    together({name: partial(write, name) for name in frames}, detail.rows)
    small = small_tables(detail, site)
    for name, fields in cdm_tables().items():
        if not (into / name).exists():
            write_rows(small.get(name, []), arrow_schema(fields), into / name)


def _event_tables(detail: Detail) -> dict[str, tuple[DataFrame, Fields]]:
    fields = {
        "drug_exposure": _drug(),
        "condition_occurrence": _event("condition_occurrence", "condition", "condition_start"),
        "measurement": _measurement(),
        "procedure_occurrence": _event("procedure_occurrence", "procedure", "procedure"),
        "device_exposure": _device(),
        "observation": _observation(),
        "note": _note(),
    }
    return {
        name: (detail.events.where(F.col("omop_table") == name), fields[name])
        for name in fields
        if name in detail.concepts
    }


def _tables_of_persons_and_visits(
    detail: Detail, site: Site
) -> dict[str, tuple[DataFrame, Fields]]:
    covers = site.settings.covers
    visits = visit_parts.ended(detail.visits, covers.last)
    tables = {
        "observation_period": (observation_periods(detail, covers), _period()),
        "person": (detail.persons, _person()),
        "visit_occurrence": (visits, _visit_occurrence()),
    }
    if has_any(detail.folder / "persons", "death"):
        tables["death"] = detail.persons.where(F.col("death").isNotNull()), _death()
    if has_any(detail.folder / "visits", "part_of"):
        tables["visit_occurrence"] = visit_parts.wholes(visits), _visit_occurrence()
        tables["visit_detail"] = visit_parts.parts(visits), _visit_detail()
    return tables


def _conformed(table: str, frame: DataFrame, fields: Fields) -> DataFrame:
    def column(name: str) -> Column:
        given = fields.get(name, null())
        return F.col(given) if isinstance(given, str) else given

    return frame.select(*(column(f.name).cast(f.type).alias(f.name) for f in cdm_tables()[table]))


def _dated(prefix: str, time: Column | str) -> Fields:
    return {f"{prefix}_date": time, f"{prefix}_datetime": time}


def _person() -> Fields:
    precision = F.col("birth_precision")
    return {
        "person_id": "person_id",
        "gender_concept_id": concept_of("sex"),
        "year_of_birth": F.year("birth_date"),
        "month_of_birth": F.when(precision != "year", F.month("birth_date")),
        "day_of_birth": F.when(precision == "day", F.dayofmonth("birth_date")),
        "birth_datetime": F.when(precision == "day", F.col("birth_date")),
        "race_concept_id": concept_of("race"),
        "ethnicity_concept_id": concept_of("ethnicity"),
        "location_id": "location_id",
        "person_source_value": "person_id",
        "gender_source_value": "sex_source",
        "race_source_value": "race_source",
        "ethnicity_source_value": "ethnicity_source",
    }


def _period() -> Fields:
    return {
        "observation_period_id": hashed("person_id", F.unix_date("first")),
        "person_id": "person_id",
        "observation_period_start_date": "first",
        "observation_period_end_date": "last",
        "period_type_concept_id": F.lit(fixed("derived")),
    }


def _visit(table: str, prefix: str, among: str) -> Fields:
    discharged = F.col("disposition") != visit_parts.STILL_IN
    return {
        f"{table}_id": "visit_id",
        "person_id": "person_id",
        f"{prefix}_concept_id": concept_of("class"),
        **_dated(f"{prefix}_start", "start"),
        **_dated(f"{prefix}_end", "end"),
        f"{prefix}_type_concept_id": F.lit(fixed("ehr")),
        "provider_id": "provider_id",
        "care_site_id": "care_site_id",
        f"{prefix}_source_value": "class",
        "discharged_to_concept_id": F.when(discharged, concept_of("disposition")),
        "discharged_to_source_value": "disposition",
        f"preceding_{table}_id": InOrder(among, "start", "visit_id").previous("visit_id"),
    }


def _visit_occurrence() -> Fields:
    """The `omop` source knows a merged visit by these two fields, and reads its parts instead."""
    merged = F.col("part_of").isNotNull()
    return _visit("visit_occurrence", "visit", "person_id") | {
        "visit_type_concept_id": F.when(merged, fixed("derived")).otherwise(fixed("ehr")),
        "visit_source_value": F.when(merged, "merged").otherwise(F.col("class")),
    }


def _visit_detail() -> Fields:
    return _visit("visit_detail", "visit_detail", "part_of") | {"visit_occurrence_id": "part_of"}


def _death() -> Fields:
    type_ = F.lit(fixed("ehr"))
    return {"person_id": "person_id", **_dated("death", "death"), "death_type_concept_id": type_}


def _event(table: str, prefix: str, dated: str) -> Fields:
    return {
        f"{table}_id": "event_id",
        "person_id": "person_id",
        "visit_occurrence_id": visit_parts.occurrence_id(),
        "visit_detail_id": F.when(F.col("part_of").isNotNull(), F.col("visit_id")),
        **_dated(dated, "time"),
        f"{prefix}_concept_id": "concept_id",
        f"{prefix}_type_concept_id": F.lit(fixed("ehr")),
        f"{prefix}_source_value": "source_code",
        f"{prefix}_source_concept_id": "source_concept_id",
    }


def _usable_end() -> Column:
    return F.when(
        F.col("end").cast("date") >= F.col("time").cast("date"), F.greatest("time", "end")
    )


def _device() -> Fields:
    own = _dated("device_exposure_end", _usable_end())
    return _event("device_exposure", "device", "device_exposure_start") | own


def _drug() -> Fields:
    """An end that is missing or too early follows from the supply, as OHDSI's conventions say."""
    end = _usable_end()
    supply = F.when(F.col("days_supply").between(1, 36500), F.col("days_supply"))
    usual = F.when(F.col("type") == "prescription", DEFAULT_DAYS_SUPPLY).otherwise(1)
    supplied = F.date_add(F.col("time").cast("date"), F.coalesce(supply, usual) - 1)
    type_ = F.coalesce(F.nullif(concept_of("type"), F.lit(NO_CONCEPT)), F.lit(fixed("ehr")))
    return _event("drug_exposure", "drug", "drug_exposure_start") | {
        "drug_exposure_end_date": F.coalesce(end.cast("date"), supplied),
        "drug_exposure_end_datetime": end,
        "verbatim_end_date": "end",
        "drug_type_concept_id": type_,
        "quantity": "dose",
        "days_supply": "days_supply",
        "route_concept_id": "route_concept_id",
        "route_source_value": "route",
        "dose_unit_source_value": "unit_text",
    }


def _measurement() -> Fields:
    own: Fields = {
        "operator_concept_id": "operator_concept_id",
        "range_low": "low",
        "range_high": "high",
    }
    return _event("measurement", "measurement", "measurement") | VALUE | own


def _observation() -> Fields:
    """The table has no operator, and `<5` without one would read as 5."""
    exact = F.col("value").isNotNull() & F.col("operator").isNull()
    own: Fields = {
        "value_as_number": F.when(exact, F.col("value")),
        "value_as_string": F.when(~exact, F.col("value_text")),
    }
    return _event("observation", "observation", "observation") | VALUE | own


def _note() -> Fields:
    unknown = ("note_class_concept_id", "encoding_concept_id", "language_concept_id")
    own: Fields = {"note_text": "value_text", **dict.fromkeys(unknown, F.lit(NO_CONCEPT))}
    return _event("note", "note", "note") | own


def _era(of_table: str) -> tuple[str, Fields]:
    domain = of_table.partition("_")[0]
    return f"{domain}_era", {
        f"{domain}_era_id": "era_id",
        "person_id": "person_id",
        f"{domain}_concept_id": "concept_id",
        f"{domain}_era_start_date": "first",
        f"{domain}_era_end_date": "last",
        f"{of_table}_count": "records",
        "gap_days": "gap_days",
    }
