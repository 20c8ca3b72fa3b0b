"""A population as the `plain` source's files."""

from pathlib import Path

import pandas as pd

from omopfed.demo.catalogue import DIAGNOSES, DRUGS, PROCEDURES
from omopfed.demo.frames import text, write_tables
from omopfed.demo.hospitals import Hospital
from omopfed.demo.population import Population
from omopfed.demo.writing import Setup, mapping


def write(extract: Path, hospital: Hospital, population: Population) -> Setup:
    diagnoses, procedures, notes = population.diagnoses, population.procedures, population.notes
    tables = {
        "patients": _patients(population.patients),
        "merges": _merges(population.patients),
        "visits": _visits(population.visits),
        "diagnoses": _coded(diagnoses, "ICD10CM", DIAGNOSES).assign(
            date=diagnoses.time.dt.date, status=diagnoses.status
        ),
        "procedures": _coded(procedures, "ICD10PCS", PROCEDURES).assign(date=procedures.time),
        "results": _results(population.results, population.tests),
        "medications": _medications(population.medications),
        "notes": _links(notes).assign(time=notes.time, text=notes.text),
    }
    write_tables(extract, tables)
    tests = population.tests
    labs = mapping("results", tests.index.str.upper(), "LOINC", tests.loinc)
    return Setup({"source": "plain"}, [labs], postcodes=False)


def _links(rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {"patient_id": "P" + text(rows.patient), "visit_id": "V" + text(rows.visit)}
    )


def _coded(rows: pd.DataFrame, system: str, catalogue: pd.DataFrame) -> pd.DataFrame:
    return _links(rows).assign(system=system, code=rows.code, name=rows.code.map(catalogue.name))


def _patients(patients: pd.DataFrame) -> pd.DataFrame:
    return patients[["sex", "race", "ethnicity", "residence", "family_name", "street"]].assign(
        patient_id="P" + text(patients.patient),
        birth_date=patients.birth_date.dt.date,
        death_date=patients.death,
    )


def _merges(patients: pd.DataFrame) -> pd.DataFrame:
    merged = patients[patients.merged_into.notna()]
    ids = {"from_id": "P" + text(merged.patient), "to_id": "P" + text(merged.merged_into)}
    return pd.DataFrame({"record": "patient", **ids})


def _visits(visits: pd.DataFrame) -> pd.DataFrame:
    columns = visits[["kind", "start", "end", "disposition", "planned", "status"]]
    return _links(visits).join(columns.rename(columns={"kind": "class"}))


def _results(results: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    about = results[["test"]].join(tests[["name", "low", "high"]], on="test").drop(columns="test")
    coded = _links(results).assign(system="local", code=results.test.str.upper())
    return coded.join([about, results[["time", "value", "unit", "comment", "status"]]])


def _medications(medications: pd.DataFrame) -> pd.DataFrame:
    return _coded(medications, "RxNorm", DRUGS).assign(
        start=medications.time,
        dose=medications.code.map(DRUGS.dose),
        unit="mg",
        route="oral",
        **medications[["end", "type", "status"]],
    )
