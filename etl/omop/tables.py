"""The CDM's tables. Each function names the fields that it fills, and the rest are null."""

from datetime import date
from functools import partial
from importlib.metadata import version
from pathlib import Path

import pyarrow.parquet as pq
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from contracts.cdm import arrow_schema, cdm_tables
from etl.frames import null, save, together
from etl.omop.detail import Detail
from etl.omop.named_concepts import NO_CONCEPT, concept_of, fixed
from etl.omop.periods import observation_periods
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
    frames = omop_tables(detail, site)
    together({name: partial(save, frames[name], into / name) for name in frames})
    for name in cdm_tables().keys() - frames.keys():
        _write_empty(name, into / name)


def _write_empty(table: str, folder: Path) -> None:
    """OHDSI's tools expect every table. One with no rows is not worth an action of the engine."""
    folder.mkdir(parents=True)
    pq.write_table(arrow_schema(cdm_tables()[table]).empty_table(), folder / "empty.parquet")


def omop_tables(detail: Detail, site: Site) -> dict[str, DataFrame]:
    extracted = site.settings.covers.last
    tables = {
        "person": (detail.persons, _person()),
        "observation_period": (observation_periods(detail, site.settings.covers), _period()),
        "visit_occurrence": (detail.visits, _visit(extracted)),
        "death": (detail.persons.where(F.col("death").isNotNull()), _death()),
        "cdm_source": (detail.persons.sparkSession.range(1), _source(site)),
    }
    events = {
        "condition_occurrence": _event("condition_occurrence", "condition", "condition_start"),
        "procedure_occurrence": _event("procedure_occurrence", "procedure", "procedure"),
        "drug_exposure": _drug(),
        "measurement": _measurement(),
        "observation": _observation(),
        "note": _note(),
    }
    for name, fields in events.items():
        tables[name] = detail.events.where(F.col("omop_table") == name), fields
    return {name: _conformed(name, *tables[name]) for name in tables}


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
        "person_source_value": "person_id",
        "gender_source_value": "sex_source",
        "race_source_value": "race_source",
        "ethnicity_source_value": "ethnicity_source",
    }


def _period() -> Fields:
    return {
        "observation_period_id": F.shiftrightunsigned(F.xxhash64("person_id", "number"), 1),
        "person_id": "person_id",
        "observation_period_start_date": "first",
        "observation_period_end_date": "last",
        "period_type_concept_id": F.lit(fixed("derived")),
    }


def _visit(extracted: date) -> Fields:
    """An open stay ends on the extract date. Any other visit with no end took no time."""
    is_stay = F.col("class").isin("inpatient", "observation", "non_acute")
    still_in = is_stay & F.col("end").isNull()
    so_far = F.greatest("start", F.lit(extracted).cast("timestamp_ntz"))
    end = F.when(still_in, so_far).otherwise(F.coalesce("end", "start"))
    in_order = Window.partitionBy("person_id").orderBy("start", "visit_id")
    return {
        "visit_occurrence_id": "visit_id",
        "person_id": "person_id",
        "visit_concept_id": concept_of("class"),
        **_dated("visit_start", "start"),
        **_dated("visit_end", end),
        "visit_type_concept_id": F.lit(fixed("ehr")),
        "visit_source_value": "class",
        "discharged_to_concept_id": F.when(
            F.col("disposition").isNotNull(), concept_of("disposition")
        ),
        "discharged_to_source_value": F.when(still_in, "still_patient").otherwise(
            F.col("disposition")
        ),
        "preceding_visit_occurrence_id": F.lag("visit_id").over(in_order),
    }


def _death() -> Fields:
    type_ = F.lit(fixed("ehr"))
    return {"person_id": "person_id", **_dated("death", "death"), "death_type_concept_id": type_}


def _event(table: str, prefix: str, dated: str) -> Fields:
    return {
        f"{table}_id": "event_id",
        "person_id": "person_id",
        "visit_occurrence_id": "visit_id",
        **_dated(dated, "time"),
        f"{prefix}_concept_id": "concept_id",
        f"{prefix}_type_concept_id": F.lit(fixed("ehr")),
        f"{prefix}_source_value": "source_code",
        f"{prefix}_source_concept_id": "source_concept_id",
    }


def _drug() -> Fields:
    """An end that is missing or too early follows from the supply, as OHDSI's conventions say."""
    end = F.when(F.col("end").cast("date") >= F.col("time").cast("date"), F.greatest("time", "end"))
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


def _source(site: Site) -> Fields:
    settings = site.settings
    values = {
        "cdm_source_name": settings.name,
        "cdm_source_abbreviation": site.code,
        "cdm_holder": settings.name,
        "source_description": "Synthetic data"
        if settings.synthetic
        else site.source.description.about,
        "cdm_etl_reference": f"omopfed {version('omopfed')}",
        # Both dates are the extract's, so that the same input gives the same rows on any day.
        "source_release_date": settings.covers.last,
        "cdm_release_date": settings.covers.last,
        "cdm_version": "5.4",
        "cdm_version_concept_id": fixed("cdm"),
        "vocabulary_version": site.vocabulary.version,
    }
    return {name: F.lit(value) for name, value in values.items()}
