"""The `diabetes-130` preset: real stays, dealt to five artificial sites."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from contracts.documents import Document, read_document
from omopfed.demo.hospitals import preset_path
from omopfed.demo.public import TableSite, read_download

_DIAGNOSES = {f"diagnosis_{number}": f"diag_{number}" for number in (1, 2, 3)}


class _Site(Document):
    name: str
    weight: float
    favours: dict[str, dict[str, float]]


class _Recoding(Document):
    column: str
    values: dict[str, str]


class _Preset(Document):
    settings: dict[str, Any]
    sites: dict[str, _Site]
    not_ending_in: list[str]
    copied: dict[str, str]
    logged: dict[str, str]
    recoded: dict[str, _Recoding]
    diagnoses: dict[int, str]


def prepare(data: Path) -> dict[str, TableSite]:
    preset = read_document(preset_path("diabetes-130"), _Preset)
    stays = _stays(preset, data)
    dealt = stays.patient_id.map(_site_of_each_patient(stays, preset.sites))
    return {
        code: TableSite({"name": site.name} | preset.settings, stays[dealt == code])
        for code, site in preset.sites.items()
    }


def _stays(preset: _Preset, data: Path) -> pd.DataFrame:
    recoded = [each.column for each in preset.recoded.values()]
    columns = [*preset.copied.values(), *preset.logged.values(), *recoded, *_DIAGNOSES.values()]
    rows = read_download(data, "diabetic_data.csv", columns, header=True)
    rows = rows[~rows.discharge_disposition_id.isin(preset.not_ending_in)]
    return pd.DataFrame(
        {name: rows[column] for name, column in preset.copied.items()}
        | {name: _logged(rows[column]) for name, column in preset.logged.items()}
        | {n: rows[r.column].map(r.values).fillna("other") for n, r in preset.recoded.items()}
        | {name: _groups(rows[column], preset.diagnoses) for name, column in _DIAGNOSES.items()}
    )


def _logged(counts: pd.Series) -> pd.Series:
    return np.log1p(pd.to_numeric(counts, errors="coerce")).round(6)


def _groups(codes: pd.Series, groups: dict[int, str]) -> pd.Series:
    """The set's ICD-9 codes have lost their leading zeros, so they are compared as numbers."""
    numbers = pd.to_numeric(codes, errors="coerce")
    grouped = pd.cut(numbers, [*groups, 1000], False, list(groups.values()), ordered=False)
    lettered = codes.str[0].map({"V": "v_code", "?": "none"}).fillna("other")
    return grouped.astype(object).where(grouped.notna(), lettered)


def _site_of_each_patient(stays: pd.DataFrame, sites: dict[str, _Site]) -> pd.Series:
    """Only a patient's first stay is looked at: that there are later ones tells of the label."""
    in_order = stays.sort_values("stay_id", key=lambda ids: ids.str.zfill(20))
    first = in_order.drop_duplicates("patient_id").set_index("patient_id")
    weights = pd.DataFrame({code: site.weight for code, site in sites.items()}, first.index)
    for code, site in sites.items():
        for column, factors in site.favours.items():
            weights[code] *= first[column].map(factors).fillna(1)
    # The first of independent exponential clocks to ring is each with a chance by its rate.
    # The sites are the same for every seed, as real hospitals would be.
    waits = np.random.default_rng(0).exponential(1 / weights)
    return pd.DataFrame(waits, first.index, weights.columns).idxmin(axis="columns")
