"""Reading the OMOP tables for their checks: once for each table's rows, and once for its keys."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from functools import reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from contracts.cdm import cdm_tables, primary_key
from contracts.checks.dqd.rules import Rule, found_flag, has_value, lacks_value, row_rules
from contracts.concurrency import actions_at_once

HAS_NUMBER = has_value("value_as_number")
_BITS = 62
_TYPES: dict[str, Callable[[pa.DataType], bool]] = {
    "bigint": pa.types.is_integer,
    "double": pa.types.is_floating,
    "date": pa.types.is_date,
    "timestamp_ntz": pa.types.is_timestamp,
    "string": lambda kind: "string" in str(kind),
}
_CONTEXT = {
    "person": [
        "gender_concept_id AS _sex",
        "try_cast(concat(year_of_birth, '-', lpad(CAST(coalesce(month_of_birth, 1) AS string), 2, "
        "'0'), '-', lpad(CAST(coalesce(day_of_birth, 1) AS string), 2, '0')) AS date) AS _born",
    ],
    "visit_occurrence": ["visit_start_date AS _visit_start", "visit_end_date AS _visit_end"],
}

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Stored:
    """What a table's files say of themselves."""

    present: bool
    rows: int
    missing: list[str]
    mistyped: list[str]
    unfilled: list[str]  # The fields that are null in every row.
    filled: list[str]  # Those that are null in none.
    frame: DataFrame | None  # None unless it has rows, and the CDM's columns.

    @property
    def readable(self) -> bool:
        return self.present and not self.missing and not self.mistyped


@dataclass(frozen=True)
class Survey:
    """A table's rows, counted by their concepts, their source values and what is true of them."""

    rules: list[Rule]
    groups: pa.Table
    conditions: list[str]  # Each is a bit of the groups' `_bits_N` columns.
    settled: dict[str, bool]  # The conditions that need no look at the rows.

    def where(self, condition: str) -> Mask:
        if condition in self.settled:
            return np.full(len(self.groups), self.settled[condition])
        word, bit = divmod(self.conditions.index(condition), _BITS)
        return np.asarray((self.groups[f"_bits_{word}"].to_numpy() >> bit) & 1 == 1)

    def ids(self, field: str) -> NDArray[np.int64]:
        """A concept field's value in each group, with -1 for none."""
        return np.asarray(self.groups[field].fill_null(-1).to_numpy(), np.int64)

    def rows(self, groups: Mask) -> int:
        return int(self.groups["_rows"].to_numpy()[groups].sum())


@dataclass(frozen=True)
class Surveyed:
    stored: dict[str, Stored]
    surveys: dict[str, Survey]  # Of the tables that have rows, and could be read.
    keys: dict[tuple[str, str], int]  # Distinct values, by table and what was counted.

    def concepts(self) -> set[int]:
        return {
            id_
            for table, survey in self.surveys.items()
            for field in cdm_tables()[table]
            if field.is_concept
            for id_ in survey.groups[field.name].drop_null().unique().to_pylist()
        }


def survey_tables(spark: SparkSession, folder: Path, last_day: date) -> Surveyed:
    stored = open_tables(spark, folder)
    ready = [n for n, each in stored.items() if each.frame and _parents_readable(n, stored)]
    with ThreadPoolExecutor(actions_at_once(sum(each.rows for each in stored.values()))) as pool:
        keys = pool.submit(_count_keys, {n: e.frame for n, e in stored.items() if e.frame})
        surveys = pool.map(lambda name: _survey(name, stored, last_day), ready)
        return Surveyed(stored, dict(zip(ready, surveys, strict=True)), keys.result())


def open_tables(spark: SparkSession, folder: Path) -> dict[str, Stored]:
    return {name: _open(spark, name, folder.absolute() / name) for name in cdm_tables()}


def in_context(name: str, stored: Mapping[str, Stored]) -> DataFrame:
    """A table, with what its checks need to know of the rows that it refers to."""
    frame = stored[name].frame
    assert frame is not None
    for field in cdm_tables()[name]:
        if not (parent := field.references):
            continue
        about = _CONTEXT.get(parent, []) if field.name == f"{parent}_id" else []
        flag, rows = found_flag(field), stored[parent].frame
        if rows is None or field.name in stored[name].unfilled:
            unknown = [flag, *(column.rpartition(" AS ")[2] for column in about)]
            unknown += ["_died"] if parent == "person" else []
            nulls = (f"CAST(NULL AS {_type_of(each)}) AS {each}" for each in unknown)
            frame = frame.selectExpr("*", *nulls)
            continue
        keys = rows.selectExpr(f"{parent}_id AS {flag}", *about)
        if parent == "person":
            keys = _with_deaths(keys, flag, stored["death"].frame)
        frame = keys.join(frame, F.col(field.name) == F.col(flag), "right")
    return frame


def source_values(table: str) -> dict[str, str]:
    """The source-value fields that hold a code, each with the field of its standard concept."""
    names = [field.name for field in cdm_tables()[table]]
    pairs = {name: name.replace("_source_value", "_concept_id") for name in names}
    return {value: concept for value, concept in pairs.items() if value != concept in names}


def _has_a_person(table: str) -> bool:
    return any(field.references == "person" for field in cdm_tables()[table])


def _type_of(column: str) -> str:
    return "date" if column in ("_born", "_died", "_visit_start", "_visit_end") else "bigint"


def _with_deaths(persons: DataFrame, key: str, deaths: DataFrame | None) -> DataFrame:
    if deaths is None:
        return persons.selectExpr("*", "CAST(NULL AS date) AS _died")
    died = deaths.groupBy(F.col("person_id").alias(key)).agg(F.max("death_date").alias("_died"))
    return persons.join(died, key, "left")


def _open(spark: SparkSession, name: str, folder: Path) -> Stored:
    files = [pq.ParquetFile(path) for path in sorted(folder.glob("*.parquet"))]
    fields, schemas = cdm_tables()[name], [file.schema_arrow for file in files]
    missing = [f.name for f in fields if any(f.name not in schema.names for schema in schemas)]
    mistyped = [
        f.name
        for f in fields
        if f.name not in missing
        if not all(_TYPES[f.type](schema.field(f.name).type) for schema in schemas)
    ]
    rows = sum(file.metadata.num_rows for file in files)
    if not rows or missing or mistyped:
        return Stored(bool(files), rows, missing, mistyped, [], [], None)
    nulls = {f.name: _nulls_in(files, f.name) for f in fields}
    unfilled, filled = ([n for n in nulls if nulls[n] == count] for count in (rows, 0))
    # Half of a table's fields are, and as constants they cost its checks nothing.
    columns = (
        f"CAST(NULL AS {f.type}) AS `{f.name}`" if f.name in unfilled else f"`{f.name}`"
        for f in fields
    )
    frame = spark.read.parquet(str(folder)).selectExpr(*columns)
    return Stored(True, rows, [], [], unfilled, filled, frame)


def _nulls_in(files: list[pq.ParquetFile], field: str) -> int | None:
    """Going by the files' statistics, if they have any."""
    statistics = [
        file.metadata.row_group(number).column(file.schema.names.index(field)).statistics
        for file in files
        for number in range(file.num_row_groups)
    ]
    known = all(each and each.has_null_count for each in statistics)
    return sum(each.null_count for each in statistics) if known else None


def _parents_readable(name: str, stored: Mapping[str, Stored]) -> bool:
    parents = {field.references for field in cdm_tables()[name] if field.references}
    parents |= {"death"} if "person" in parents else set()
    return all(stored[parent].readable for parent in parents)


def _survey(name: str, stored: Mapping[str, Stored], last_day: date) -> Survey:
    """Rows differ in few ways that matter here, so one count of each way answers every check."""
    frame, rules = in_context(name, stored), row_rules(name, last_day)
    names = [field.name for field in cdm_tables()[name]]
    settled = _settled(stored[name], rules)
    conditions = [condition for rule in rules for condition in (rule.among, rule.fault)]
    conditions += [HAS_NUMBER] if "value_as_number" in names else []
    conditions = [each for each in dict.fromkeys(conditions) if each not in settled]
    words = [conditions[start : start + _BITS] for start in range(0, len(conditions), _BITS)]
    bits = {f"_bits_{number}": _as_bits(word) for number, word in enumerate(words)}
    kept = [field.name for field in cdm_tables()[name] if field.is_concept]
    kept += [*source_values(name), *(["_sex"] if _has_a_person(name) else [])]
    filled = [column for column in kept if column not in stored[name].unfilled]
    marked = frame.selectExpr(*filled, *(f"{value} AS {column}" for column, value in bits.items()))
    groups = marked.groupBy(*filled, *bits).agg(F.count("*").alias("_rows")).toArrow()
    for column in set(kept) - set(filled):
        groups = groups.append_column(column, pa.nulls(len(groups), pa.int64()))
    return Survey(rules, groups.combine_chunks(), conditions, settled)


def _settled(stored: Stored, rules: list[Rule]) -> dict[str, bool]:
    """Most fields are filled in every row or in none, and a rule among no rows finds no fault."""
    is_filled = dict.fromkeys(stored.filled, True) | dict.fromkeys(stored.unfilled, False)
    settled = {"true": True}
    for field, filled in is_filled.items():
        settled |= {has_value(field): filled, lacks_value(field): not filled}
    needed = {rule.fault for rule in rules if settled.get(rule.among, True)}
    return {rule.fault: False for rule in rules if rule.fault not in needed} | settled


def _as_bits(conditions: list[str]) -> str:
    """Summed as a balanced tree, because the engines' planners recurse."""
    terms = [
        f"CASE WHEN {each} THEN {1 << bit}L ELSE 0L END" for bit, each in enumerate(conditions)
    ]
    while len(terms) > 1:
        terms = [f"({' + '.join(terms[i : i + 2])})" for i in range(0, len(terms), 2)]
    return terms[0]


def _count_keys(frames: Mapping[str, DataFrame]) -> dict[tuple[str, str], int]:
    counted = {}
    for name, frame in frames.items():
        if key := primary_key(name):
            counted[name, "keys"] = frame.select(key).where(f"{key} IS NOT NULL").distinct()
        if _has_a_person(name):
            counted[name, "persons"] = frame.select("person_id").distinct()
    if conditions := frames.get("condition_occurrence"):
        mapped = conditions.where("condition_concept_id != 0").select("person_id").distinct()
        counted["condition_era", "due"] = mapped
        if eras := frames.get("condition_era"):
            counted["condition_era", "built"] = mapped.join(eras, "person_id", "left_semi")
    if not counted:
        return {}
    counts = (
        rows.agg(F.count("*").alias("rows")).selectExpr(f"{number} AS number", "rows")
        for number, rows in enumerate(counted.values())
    )
    found = dict(map(tuple, reduce(DataFrame.union, counts).collect()))
    return {key: found[number] for number, key in enumerate(counted)}
