"""The laboratory results and vital signs of the drawn stays, with decoys around the last ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from omopfed.demo.catalogue import tests_at
from omopfed.demo.frames import choose, minutes, numbered, some, stack, text
from omopfed.demo.hospitals import Hospital

_REMARK = "Called to the ward, read back by the nurse"


def results_of(visits: pd.DataFrame, hospital: Hospital, rng: np.random.Generator) -> pd.DataFrame:
    """Take `visits` joined to their stay's columns."""
    tests = tests_at(hospital)
    parts = [*_others(visits[visits.role == "main"], rng)]
    for test in ("glucose", "creatinine", "blood_pressure", "heart_rate"):
        taken = visits[visits["systolic_bp" if test == "blood_pressure" else test].notna()]
        parts += _series(taken, test, tests.decimals[test], rng)
    results = stack(*parts).sort_values("time", kind="stable", ignore_index=True)
    unit = text(results.test.map(tests.unit))
    remarked = ~results.test.map(tests.vital) & (rng.random(len(results)) < 0.02)
    comment = text(remarked.map({True: _REMARK, False: None}))
    if hospital.glucose_unit_in_comment:
        glucose = results.test == "glucose"
        comment = comment.mask(glucose, "Result reported in " + unit)
        unit = unit.mask(glucose)
    return numbered(results.assign(unit=unit, comment=comment), "result")


def plain_numbers(results: pd.DataFrame) -> pd.Series:
    """Each value that is a number and nothing else."""
    return results.value.where(results.value.str.fullmatch("[0-9.]+")).astype("float64[pyarrow]")


def half_of(pressures: pd.Series, test: str) -> pd.Series:
    """The `systolic_bp` or `diastolic_bp` of values such as 120/80."""
    other_half = {"systolic_bp": "/.*", "diastolic_bp": ".*/"}[test]
    return pressures.str.replace(other_half, "", regex=True)


def above_range(results: pd.DataFrame, tests: pd.DataFrame) -> pd.Series:
    return (plain_numbers(results) > results.test.map(tests.high)).fillna(False)


def _results(
    visits: pd.DataFrame, test: str, time: pd.Series, value: pd.Series, status: str = "valid"
) -> pd.DataFrame:
    return visits[["patient", "visit"]].assign(test=test, time=time, value=value, status=status)


def _series(
    visits: pd.DataFrame, test: str, decimals: int, rng: np.random.Generator
) -> Iterator[pd.DataFrame]:
    """A feature's results: on arrival, the last that counts, and later ones that must not."""

    def value(rows: pd.DataFrame, factor: np.ndarray | float) -> pd.Series:
        if test == "blood_pressure":
            high, low = (rows.systolic_bp * factor).round(), (rows.diastolic_bp * factor).round()
            return text(high) + "/" + text(low)
        return text((rows[test] * factor).round(decimals))

    def another(rows: pd.DataFrame, time: pd.Series, status: str = "valid") -> pd.DataFrame:
        return _results(rows, test, time, value(rows, rng.uniform(0.92, 1.2, len(rows))), status)

    seen = visits[visits.role.isin(["main", "lead_in", "clinic"])]
    yield another(seen, seen.start + minutes(20))
    ended = visits[(visits.role == "main") & visits.end.notna()]
    corrected = rng.random(len(ended)) < 0.03
    last = _results(ended, test, ended.end - minutes(90), value(ended, 1))
    yield last.assign(earlier_value=value(ended, 1.3).where(corrected))
    for offset, status in ((-60, "in_error"), (-30, "preliminary"), (120, "valid")):
        decoys = some(rng, ended[ended.disposition != "death"], 0.02)
        yield another(decoys, decoys.end + minutes(offset), status)


def _others(main: pd.DataFrame, rng: np.random.Generator) -> Iterator[pd.DataFrame]:
    """Results that are no feature."""

    def early(test: str, share: float, mean: float, sd: float, decimals: int = 0) -> pd.DataFrame:
        rows = some(rng, main, share)
        value = pd.Series(np.abs(rng.normal(mean, sd, len(rows))).round(decimals), rows.index)
        return _results(rows, test, rows.start + minutes(20), text(value))

    yield early("sodium", 0.4, 138, 3.5)
    yield early("temperature", 0.4, 36.8, 0.4, 1)
    yield early("weight", 0.3, 80, 13, 1)
    yield early("height", 0.3, 168, 9)
    troponin = early("troponin", 0.15, 0, 0.04, 2)
    yield troponin.assign(value=troponin.value.replace("0", "<0.01"))
    swabbed = some(rng, main, 0.1)
    answers = choose(rng, {"Not detected": 0.9, "Detected": 0.06, "DETECTED": 0.04}, len(swabbed))
    yield _results(swabbed, "covid", swabbed.start + minutes(20), pd.Series(answers, swabbed.index))
    # Later than the last blood glucose, so mistaking it for one would show.
    sampled = some(rng, main[main.end.notna()], 0.05)
    urine = pd.Series(rng.choice([10, 15, 50, 100, 250], len(sampled)), sampled.index)
    yield _results(sampled, "urine_glucose", sampled.end - minutes(45), text(urine))
