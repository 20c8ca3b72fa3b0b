"""Removing MIMIC's units, and falsifying them, to see what the values and ranges give away."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.units_data import Code, is_held_out
from vocab.unit_evidence import Sample, doubt_label, infer_unit
from vocab.unit_fit import FEWEST_PATIENTS, Floats, Mask
from vocab.units import conversion


def inferences(codes: list[Code]) -> pd.DataFrame:
    """Infer each code's unit from its results in each unit in use, its own among them."""
    return pd.DataFrame(
        _about(code, ranges)
        | {"unit": unit, "own_unit": _same(code, unit, code.unit), "inferred": found}
        | {"right": _same(code, found, unit)}
        for code in codes
        for unit in _units(code)
        for ranges in (True, False)
        for found in [infer_unit(code.analyte, _written_in(code, unit, ranges))]
    )


def injections(codes: list[Code]) -> pd.DataFrame:
    """Write some or all of each code's results in one unit, and label them all with another."""
    return pd.DataFrame(
        _about(code, ranges)
        | {"extent": extent, "label": label, "unit": unit, "caught": doubt is not None}
        | {"named": bool(doubt and doubt.extent == extent and _same(code, doubt.likely_unit, unit))}
        for code in codes
        for label, unit in permutations(_units(code), 2)
        if _differ_twofold(code, label, unit)
        for extent, wrong in _wrong_rows(code.sample)
        for ranges in (True, False)
        for doubt in [doubt_label(code.analyte, label, _mixed(code, label, unit, wrong, ranges))]
    )


def alarms(codes: list[Code], *, converted: bool = False) -> pd.DataFrame:
    """Doubt each code's own label, or else its true label in every other unit in use."""
    return pd.DataFrame(
        _about(code, ranges) | {"label": unit, "doubt": doubt_label(code.analyte, unit, sample)}
        for code in codes
        for unit in _units(code)
        if _same(code, unit, code.unit) != converted
        for ranges in (True, False)
        for sample in [_written_in(code, unit, ranges)]
    )


def _about(code: Code, ranges: bool) -> dict[str, Any]:
    return {
        "part": "held out" if is_held_out(code.analyte.key) else "tuning",
        "analyte": code.analyte.key,
        "code": code.name,
        "rows": len(code.sample),
        "ranges": ranges,
    }


def _units(code: Code) -> list[str]:
    """The code's own unit, and those in use that give other numbers."""
    units = (*reversed(code.analyte.units_in_use), code.unit)
    return sorted({conversion(code.analyte, unit): unit for unit in units}.values())


def _same(code: Code, one: str | None, other: str) -> bool:
    return one is not None and conversion(code.analyte, one) == conversion(code.analyte, other)


def _differ_twofold(code: Code, one: str, other: str) -> bool:
    median = np.median(code.sample.value[code.sample.value != 0])
    sizes = sorted(abs(_converted(code, np.array([median]), unit)[0]) for unit in (one, other))
    return bool(sizes[1] / sizes[0] >= 1.999)


def _wrong_rows(sample: Sample) -> Iterator[tuple[str, Mask]]:
    if sample.patients >= FEWEST_PATIENTS:
        yield "all", np.full(len(sample), True)
    if sample.patients >= 50:
        yield "period", sample.day >= np.sort(sample.day)[len(sample) // 2]
    if len(sample) >= 200:
        yield "share", np.random.default_rng(0).permutation(len(sample)) < len(sample) / 5


def _converted(code: Code, values: Floats, unit: str) -> Floats:
    into = code.analyte.substance.between(code.unit, unit)
    assert into is not None
    return values * into.scale + into.offset


def _written_in(code: Code, unit: str, ranges: bool) -> Sample:
    value, low, high = (
        column if unit == code.unit else _as_reported(_converted(code, column, unit))
        for column in (code.sample.value, code.sample.low, code.sample.high)
    )
    absent = np.full(len(value), np.nan)
    limits = {"low": low, "high": high} if ranges else {"low": absent, "high": absent}
    return replace(code.sample, value=value, **limits)


def _as_reported(values: Floats) -> Floats:
    """Round to three significant digits, as a laboratory would."""
    step = 10 ** (np.floor(np.log10(np.abs(np.where(values == 0, 1, values)))) - 2)
    return np.asarray(np.round(values / step) * step)


def _mixed(code: Code, label: str, unit: str, wrong: Mask, ranges: bool) -> Sample:
    right, other = _written_in(code, label, ranges), _written_in(code, unit, ranges)
    columns: dict[str, Any] = {
        name: np.where(wrong, getattr(other, name), getattr(right, name))
        for name in ("value", "low", "high")
    }
    return replace(right, **columns)
