"""The tests, diagnoses, procedures and drugs of catalogue.yaml, as frames.

Each has a `number`, from which the writers make a hospital's local ids.
"""

from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from omopfed.demo.hospitals import Hospital

_CATALOGUE = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())


def _frame(entries: dict[str, dict[str, Any]], **defaults: Any) -> pd.DataFrame:
    rows = pd.DataFrame([defaults | entry for entry in entries.values()], index=list(entries))
    return rows.assign(number=range(1, len(rows) + 1))


DIAGNOSES = _frame(_CATALOGUE["diagnoses"], shows="")  # By ICD-10-CM code: name, shows.
PROCEDURES = _frame(_CATALOGUE["procedures"], major=False)  # By ICD-10-PCS code: name, major.
DRUGS = _frame(_CATALOGUE["drugs"], treats="", part="")  # By RxNorm code: name, dose (mg), has.
CONDITIONS = tuple(DIAGNOSES.shows[DIAGNOSES.shows != ""].unique())
OUNCES_PER_KG = 35.274


def tests_at(hospital: Hospital) -> pd.DataFrame:
    """By test: name, loinc, unit, low, high, decimals and vital, in the hospital's units."""
    entries = {
        test: entry | entry.get("si", {}) if hospital.si_units else entry
        for test, entry in _CATALOGUE["tests"].items()
    }
    return _frame(entries, unit=None, decimals=0, vital=False).drop(columns="si")
