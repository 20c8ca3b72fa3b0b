"""The checks that follow from the CDM's schema, counted in one aggregate for each table."""

from dataclasses import dataclass
from typing import Any

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts.cdm import Field, cdm_tables, primary_key
from contracts.checks.check import Check, none_of
from vocab.analytes import Analytes
from vocab.concepts import Concept, Vocabulary
from vocab.units import UnitConcepts, conversion, read_unit

REFERENCES = {"person_id": "person", "visit_occurrence_id": "visit_occurrence"}
HAVE_OWN_TABLE = {"Condition", "Procedure", "Drug", "Measurement"}
_UNITS = "units"
_A_FAULT_OF_OURS = "The job should never write this. Please report it to omopfed's maintainers."
_COUNTED = {
    "required": ("schema.required", "Required fields are filled"),
    "dates": ("schema.dates", "Nothing ends before it starts"),
    "unique": ("keys.unique", "Primary keys are unique"),
    "foreign": ("keys.foreign", "Every person and visit that is referred to exists"),
}


@dataclass(frozen=True)
class Survey:
    """One table in brief."""

    rows: int
    misfits: list[str]  # Columns that are missing, extra or of the wrong type.
    faults: dict[str, int]  # By "<kind of fault>:<field>".
    concepts: dict[str, list[int]]
    units: list[tuple[int, int]]  # The pairs of concept and unit among numeric results.


def survey(name: str, tables: dict[str, DataFrame]) -> Survey:
    frame, fields = tables[name], cdm_tables()[name]
    misfits = sorted({n for n, _ in set(frame.dtypes) ^ {(f.name, f.type) for f in fields}})
    if misfits:
        return Survey(0, misfits, {}, {}, [])
    faults = _faults(name, fields)
    for key, parent in REFERENCES.items():
        if key in frame.columns and parent != name:
            keys = tables[parent].groupBy(key).agg(F.count("*").alias(f"_{parent}"))
            frame = frame.join(keys, key, "left")
            faults[f"foreign:{key}"] = F.count_if(
                F.col(key).isNotNull() & F.col(f"_{parent}").isNull()
            )
    sets = {field.name: F.collect_set(field.name) for field in fields if field.is_concept}
    if "unit_concept_id" in frame.columns:
        pair = F.shiftleft(f"{name}_concept_id", 32) + F.col("unit_concept_id")
        sets[_UNITS] = F.collect_set(F.when(F.col("value_as_number").isNotNull(), pair))
    asked = {"rows": F.count("*"), **faults, **sets}
    row: dict[str, Any] = dict(zip(asked, frame.agg(*asked.values()).collect()[0], strict=True))
    concepts = {key: row[key] or [] for key in sets}
    units = [divmod(pair, 1 << 32) for pair in concepts.pop(_UNITS, [])]
    return Survey(row["rows"], [], {key: row[key] or 0 for key in faults}, concepts, units)


def concepts_in_use(surveys: dict[str, Survey]) -> set[int]:
    return {id_ for each in surveys.values() for ids in each.concepts.values() for id_ in ids}


def omop_checks(
    surveys: dict[str, Survey], vocabulary: Vocabulary, analytes: Analytes
) -> list[Check]:
    known = vocabulary.concepts(concepts_in_use(surveys))
    misfits = {f"{table}.{name}": 1 for table, each in surveys.items() for name in each.misfits}
    return [
        none_of(
            "schema.columns",
            "Tables have the columns and types of CDM 5.4",
            misfits,
            _A_FAULT_OF_OURS,
        ),
        *(
            none_of(*named, _of_kind(kind, surveys), _A_FAULT_OF_OURS)
            for kind, named in _COUNTED.items()
        ),
        none_of(
            "concepts.standard",
            "Concepts exist, are standard, and are of their field's domain",
            _wrong_concepts(surveys, known),
            "The vocabulary lacks or has retired these concepts. Use a fuller Athena download.",
        ),
        none_of(
            "units.canonical",
            "Convertible results have their analyte's canonical unit, and a concept to match",
            _not_canonical(surveys, known, vocabulary, analytes),
            "The vocabulary may lack the LOINC code or unit that the contract calls for.",
        ),
    ]


def _faults(table: str, fields: list[Field]) -> dict[str, Column]:
    faults = {
        f"required:{f.name}": F.count_if(F.col(f.name).isNull()) for f in fields if f.required
    }
    if key := primary_key(table):
        faults[f"unique:{key}"] = F.count(key) - F.count_distinct(key)
    names = [field.name for field in fields]
    for name in names:
        if "_start_" in name and (end := name.replace("_start_", "_end_")) in names:
            faults[f"dates:{end}"] = F.count_if(F.col(end) < F.col(name))
    return faults


def _of_kind(kind: str, surveys: dict[str, Survey]) -> dict[str, int]:
    return {
        f"{table}.{key.removeprefix(f'{kind}:')}": count
        for table, each in surveys.items()
        for key, count in each.faults.items()
        if key.startswith(f"{kind}:")
    }


def _wrong_concepts(surveys: dict[str, Survey], known: dict[int, Concept]) -> dict[str, int]:
    return {
        f"{table}.{field.name}, concept {id_}": 1
        for table, each in surveys.items()
        for field in cdm_tables()[table]
        for id_ in sorted(each.concepts.get(field.name, ()))
        if id_ and not _fits(known.get(id_), field)
    }


def _fits(concept: Concept | None, field: Field) -> bool:
    if concept is None or not field.is_standard_concept:
        return concept is not None
    if field.name == "observation_concept_id":
        return concept.standard and concept.domain not in HAVE_OWN_TABLE
    return concept.standard and field.domain in (None, concept.domain)


def _not_canonical(
    surveys: dict[str, Survey],
    known: dict[int, Concept],
    vocabulary: Vocabulary,
    analytes: Analytes,
) -> dict[str, int]:
    unit_ids, wrong = UnitConcepts(vocabulary.units), {}
    for test_id, unit_id in sorted(pair for each in surveys.values() for pair in each.units):
        test, unit = known.get(test_id), known.get(unit_id) if unit_id else None
        analyte = analytes.of(test.code) if test and test.vocabulary == "LOINC" else None
        if not (test and unit and analyte):
            continue
        ucum = read_unit(unit.code, analyte)
        in_canonical_unit = unit_id == unit_ids.concept_id(analyte.unit)
        if in_canonical_unit and analyte.canonical_code(test.code) != test.code:
            wrong[f"{analyte.name} in {unit.code} under LOINC {test.code}"] = 1
        elif not in_canonical_unit and ucum and conversion(analyte, ucum):
            wrong[f"{analyte.name} in {unit.code}"] = 1
    return wrong
