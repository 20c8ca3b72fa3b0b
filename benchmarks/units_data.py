"""The public data that the unit benchmarks read, from the folder named by OMOPFED_DATA."""

import gzip
import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from vocab.analytes import Analyte, Analytes
from vocab.unit_clues import unit_in_name
from vocab.unit_evidence import Sample
from vocab.units import conversion, read_unit
from vocab.values import read_value

ANALYTES = Analytes.load()
_VITALS = {
    "Blood Pressure": ("8480-6", "8462-4"),
    "BMI (kg/m2)": ("39156-5",),
    "Height (Inches)": ("8302-2",),
    "Weight (Lbs)": ("29463-7",),
}


@dataclass(frozen=True)
class Code:
    """One local code's results, under the label that they really carry."""

    name: str
    analyte: Analyte
    unit: str
    sample: Sample


def data(path: str) -> Path:
    return Path(os.environ["OMOPFED_DATA"]) / path


def is_held_out(key: str) -> bool:
    """Put about half of the analytes, or of the spellings, out of reach of any tuning."""
    return hashlib.sha256(key.encode()).digest()[0] % 2 == 1


@cache
def mimic_labs() -> pd.DataFrame:
    """MIMIC's numeric lab results, with the LOINC codes that its authors published."""
    labs = pd.read_csv(data("data/mimic_iv_demo/hosp/labevents.csv.gz"), parse_dates=["charttime"])
    patients = pd.read_csv(data("data/mimic_iv_demo/hosp/patients.csv.gz"))
    items = pd.read_csv(data("data/mimic_mappings/d_labitems_to_loinc.csv"))
    loinc = items.set_index("itemid (omop_source_code)")["omop_concept_code"]
    labs = labs[labs["valuenum"].notna()].merge(patients, on="subject_id", validate="many_to_one")
    return pd.DataFrame(
        {
            "code": labs["itemid"].astype(str),
            "loinc": labs["itemid"].map(loinc).fillna(""),
            "unit": labs["valueuom"].fillna("").str.strip(),
            "patient": labs["subject_id"],
            "day": labs["charttime"],
            "value": labs["valuenum"],
            "low": labs["ref_range_lower"],
            "high": labs["ref_range_upper"],
            "age": labs["anchor_age"] + labs["charttime"].dt.year - labs["anchor_year"],
        }
    )


def mimic_vitals() -> pd.DataFrame:
    """MIMIC's outpatient measures: a unit only in the name, and pressures as `120/80`."""
    omr = pd.read_csv(data("data/mimic_iv_demo/hosp/omr.csv.gz"), parse_dates=["chartdate"])
    rows = []
    for result in omr[omr["result_name"].isin(_VITALS)].itertuples():
        value, loinc = read_value(result.result_value), _VITALS[result.result_name]
        for code, number in zip(loinc, (value.number, value.second), strict=False):
            analyte = ANALYTES.of(code)
            assert analyte is not None
            unit = unit_in_name(result.result_name, analyte) or "mmHg"
            rows.append((result.subject_id, result.chartdate, code, code, number, unit))
    results = pd.DataFrame(rows, columns=["patient", "day", "code", "loinc", "value", "unit"])
    return results.assign(low=np.nan, high=np.nan, age=np.nan)


def synthea_bundles() -> pd.DataFrame:
    rows = [
        row
        for path in sorted(data("data/synthea_fhir_bundles").glob("*.json.gz"))
        for row in _quantities(json.loads(gzip.decompress(path.read_bytes())))
    ]
    return _with_ages(
        pd.DataFrame(rows, columns=["patient", "born", "day", "loinc", "value", "unit"])
    )


def _quantities(bundle: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    resources = [entry["resource"] for entry in bundle.get("entry", [])]
    patients = [each for each in resources if each["resourceType"] == "Patient"]
    for observation in (each for each in resources if each["resourceType"] == "Observation"):
        for part in (observation, *observation.get("component", [])):
            if quantity := part.get("valueQuantity"):
                who = patients[0]["id"], patients[0]["birthDate"]
                what = part["code"]["coding"][0]["code"], quantity["value"], quantity["unit"]
                yield *who, observation["effectiveDateTime"], *what


def synthea_csv() -> pd.DataFrame:
    results = pd.read_csv(data("data/synthea_csv/observations.csv.gz"), dtype=str)
    born = pd.read_csv(data("data/synthea_csv/patients.csv.gz")).set_index("Id")["BIRTHDATE"]
    names = {
        "PATIENT": "patient",
        "DATE": "day",
        "CODE": "loinc",
        "VALUE": "value",
        "UNITS": "unit",
    }
    results = results[results["TYPE"] == "numeric"].rename(columns=names)
    return _with_ages(results.assign(born=results["patient"].map(born)).fillna({"unit": ""}))


def _with_ages(results: pd.DataFrame) -> pd.DataFrame:
    day = pd.to_datetime(results["day"].str[:10])
    age = (day - pd.to_datetime(results["born"])).dt.days // 365.25
    return results.assign(code=results["loinc"], day=day, age=age, low=np.nan, high=np.nan)


def labelled(results: pd.DataFrame) -> Iterator[tuple[str, Analyte, str, pd.DataFrame]]:
    """Yield each covered code's rows under each unit text that it states."""
    for (code, loinc, text), rows in results.groupby(["code", "loinc", "unit"]):
        if text and (analyte := ANALYTES.of(loinc)):
            yield code, analyte, text, rows


def codes(results: pd.DataFrame) -> list[Code]:
    """Return the codes whose stated unit can be converted."""
    found = []
    for code, analyte, text, rows in labelled(results):
        unit = read_unit(text, analyte)
        if unit and conversion(analyte, unit):
            numbers = (rows[name].to_numpy(float) for name in ("value", "low", "high", "age"))
            patient = pd.factorize(rows["patient"])[0].astype(np.int64)
            sample = Sample(patient, rows["day"].to_numpy().astype("datetime64[D]"), *numbers)
            found.append(Code(code, analyte, unit, sample))
    return found
