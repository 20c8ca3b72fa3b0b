"""How well one code's results fit an analyte, if they are taken to be in some unit.

Values are compared on a logarithmic scale, where a wrong unit is a shift. A "cost" is a negative
log-likelihood, so a difference of 3 means odds of 20 to 1. Evidence is counted in patients: one
patient's hundred results say little more about the unit than one of them does.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from vocab.analyte_entries import PERCENTILES
from vocab.analytes import Analyte
from vocab.conversions import Conversion

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

FEWEST_PATIENTS = 5
# Reference ranges may be stale or another system's, so they cannot outvote impossible values.
MOST_FROM_RANGES = 9.0

_SCORES = np.array([NormalDist().inv_cdf(percentile / 100) for percentile in PERCENTILES])
# How far a hospital's median patient lies from the typical one, in standard deviations.
_SITES_DIFFER = 0.5
# A median's variance, as a multiple of a mean's.
MEDIAN_VARIANCE = np.pi / 2
_ADULT = 18.0
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Sample:
    """One local code's results under one label, as the site wrote them. Absent numbers are NaN."""

    patient: NDArray[np.int64]
    day: NDArray[np.datetime64]
    value: Floats
    low: Floats
    high: Floats
    age: Floats

    def __getitem__(self, rows: NDArray[np.bool_ | np.intp]) -> Sample:
        return Sample(*(getattr(self, column.name)[rows] for column in fields(self)))

    def __len__(self) -> int:
        return len(self.value)

    @cached_property
    def patients(self) -> int:
        return len(np.unique(self.patient))


class Expectation:
    """An analyte's typical results and reference range."""

    def __init__(self, analyte: Analyte, typical: tuple[float, ...]) -> None:
        self.analyte = analyte
        self.typical = typical
        self._signed = typical[0] < 0
        self._linear_below = typical[-1] / (5 if self._signed else 1e9)
        # Tied percentiles, as of a saturation at 100%, are moved a little apart.
        self._levels = self.logarithm(np.array(typical)) + 0.01 * _SCORES
        self.spread = float((self._levels[4] - self._levels[2]) / (_SCORES[4] - _SCORES[2]))

    def informative(self, sample: Sample) -> Sample:
        """Return the rows that can tell units apart, in an order that depends only on them."""
        usable = np.isfinite(sample.value) & (self._signed | (sample.value > 0))
        if self.analyte.children:
            usable &= ~(sample.age < self.analyte.children[0][0])
        rows = sample[usable]
        # Sorted by value, a day's results would seem to change in smaller jumps than they do.
        scrambled = rows.value.view(np.uint64) * _SCRAMBLER
        return rows[np.lexsort((rows.age, rows.high, rows.low, scrambled, rows.day, rows.patient))]

    def logarithm(self, values: Floats) -> Floats:
        """A logarithm, but for a constant, that also takes zero and negative values."""
        return np.arcsinh(values / self._linear_below)

    def levels(self, rows: Sample, unit: Conversion) -> Floats:
        """Each value's logarithm in the canonical unit, a child's scaled up to an adult's."""
        values = rows.value * unit.scale + unit.offset
        if self.analyte.children:
            ages, medians = zip(*self.analyte.children, (_ADULT, self.typical[3]), strict=True)
            expected = np.interp(np.nan_to_num(rows.age, nan=_ADULT), ages, medians)
            values = values * self.typical[3] / expected
        return self.logarithm(values)

    def scores(self, levels: Floats) -> Floats:
        """Standard normal scores: 0 for the typical median, and 2.33 for the 99th percentile."""
        slopes = np.diff(_SCORES) / np.diff(self._levels)
        below = np.minimum(levels - self._levels[0], 0) * slopes[0]
        above = np.maximum(levels - self._levels[-1], 0) * slopes[-1]
        return np.asarray(np.interp(levels, self._levels, _SCORES) + below + above)

    def centre(self, rows: Sample, unit: Conversion) -> float:
        """The level of the median patient."""
        return float(np.median(by_patient(rows, self.levels(rows, unit))))

    def score(self, rows: Sample, unit: Conversion) -> float:
        return float(self.scores(np.array([self.centre(rows, unit)]))[0])

    def shift(self, label: Conversion, unit: Conversion) -> float:
        """How far a typical result's level moves if it is in `unit` but read as `label`."""
        misread = label((self.typical[3] - unit.offset) / unit.scale)
        return float(np.diff(self.logarithm(np.array([self.typical[3], misread])))[0])

    def range_costs(self, rows: Sample, unit: Conversion) -> Floats:
        """What each row's reference range costs; NaN if it has none that can be judged."""
        costs = np.full((2, len(rows)), np.nan)
        if self.analyte.normal and not self._signed:
            for side, limits in enumerate((rows.low, rows.high)):
                if (normal := self.analyte.normal[side]) > 0:
                    given = np.where(limits > 0, limits * unit.scale + unit.offset, np.nan)
                    apart = self.logarithm(given) - self.logarithm(np.array([normal]))
                    costs[side] = heavy_tailed(apart / self._range_spread)
        judged = np.isfinite(costs).any(axis=0)
        if self.analyte.children:
            judged &= ~(rows.age < _ADULT)
        return np.asarray(np.where(judged, np.nansum(costs, axis=0), np.nan))

    @cached_property
    def _range_spread(self) -> float:
        """Laboratories agree closely on a narrow range, and loosely on a wide or one-sided one."""
        low, high = self.analyte.normal or (0, 0)
        if self.analyte.normal_varies:
            return float(np.log(self.analyte.normal_varies))
        return max(0.05, 0.25 * float(np.log(high / low))) if low > 0 else 0.35

    def costs(self, rows: Sample, units: list[Conversion]) -> Floats:
        """The cost of each unit for all these rows, from their values and their ranges."""
        scores = np.array([self.score(rows, unit) for unit in units])
        by_values = robust(scores / np.sqrt(_SITES_DIFFER**2 + MEDIAN_VARIANCE / rows.patients))
        by_ranges = np.array([median_of_known(self.range_costs(rows, unit)) for unit in units])
        return np.asarray(by_values + np.minimum(by_ranges - by_ranges.min(), MOST_FROM_RANGES))


def by_patient(rows: Sample, levels: Floats) -> Floats:
    """Return each patient's median level."""
    in_order = levels[np.lexsort((levels, rows.patient))]
    counts = np.unique(rows.patient, return_counts=True)[1]
    starts = np.cumsum(counts) - counts
    return np.asarray((in_order[starts + (counts - 1) // 2] + in_order[starts + counts // 2]) / 2)


def median_of_known(values: Floats) -> float:
    """Return the median, or 0 if fewer than a fifth of the rows have a value."""
    known = values[np.isfinite(values)]
    return float(np.median(known)) if len(known) * 5 >= max(len(values), 1) else 0.0


def robust(scores: Floats) -> Floats:
    """The normal distribution's cost, growing only linearly beyond 3 standard deviations."""
    size = np.abs(scores)
    return np.asarray(np.where(size < 3, size**2 / 2, 3 * size - 4.5))


def heavy_tailed(scores: Floats) -> Floats:
    """The cost under Student's t with four degrees of freedom."""
    return np.asarray(2.5 * np.log1p(scores**2 / 4))
