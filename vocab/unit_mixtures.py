"""Finding results in a second unit under one label: in a period, or among the others.

With thousands of rows, any real hospital differs significantly from the typical distribution. So
no test here asks whether it does. Each looks for a step, or a second peak, of just the size that
separates two units.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vocab.conversions import Conversion
from vocab.unit_fit import (
    FEWEST_PATIENTS,
    MEDIAN_VARIANCE,
    MOST_FROM_RANGES,
    Expectation,
    Floats,
    Mask,
    Sample,
    by_patient,
    heavy_tailed,
    median_of_known,
    robust,
)

# A step needs long odds, because it is the best of many periods that were tried.
_STEP_EVIDENCE = 7.0
_BEYOND_CHANCE = 5.0
# How far a hospital's own patients change over the years, in standard deviations.
_DRIFT = 0.3
# The most that one row's value says about where a period starts.
_MOST_FROM_A_ROW = 6.0
# Fewer rows than this are typing errors, which the possible range deals with.
_SMALLEST_SHARE = 0.01
# A group of patients this far out, beyond the 1st or 99th percentile, is not just very ill.
_IMPLAUSIBLE = 2.6
_CLEAR_RANGE = 3.0


@dataclass(frozen=True)
class Suspicion:
    """That some of `rows`, all of which are labelled `label`, are in `unit`."""

    expected: Expectation
    rows: Sample
    label: Conversion
    unit: Conversion

    def period(self) -> Mask | None:
        """Return the rows of a period in which results stepped to the other unit."""
        inside = self._likeliest_period()
        if not (self._divides(inside) and self._stands_out(inside)):
            return None
        during, otherwise = self.rows[inside], self.rows[~inside]
        evidence = self._step_in_values(during, otherwise) + self._step_in_ranges(during, otherwise)
        return inside if evidence >= _STEP_EVIDENCE else None

    def share(self) -> Mask | None:
        """Return rows in the other unit that lie among the rest."""
        for find in (self._with_other_ranges, self._in_a_second_peak, self._jumping):
            suspects = find()
            if suspects is not None and _SMALLEST_SHARE <= suspects.mean() <= 1 - _SMALLEST_SHARE:
                return suspects
        return None

    def _divides(self, suspects: Mask) -> bool:
        return min(self.rows[part].patients for part in (suspects, ~suspects)) >= FEWEST_PATIENTS

    @cached_property
    def _votes_of_values(self) -> Floats:
        """How much better each row's value fits the other unit than its label."""
        as_labelled, as_other = (
            robust(self.expected.scores(self.expected.levels(self.rows, unit)))
            for unit in (self.label, self.unit)
        )
        return np.clip(as_labelled - as_other, -_MOST_FROM_A_ROW, _MOST_FROM_A_ROW)

    @cached_property
    def _votes_of_ranges(self) -> Floats:
        as_labelled, as_other = (
            self.expected.range_costs(self.rows, unit) for unit in (self.label, self.unit)
        )
        return np.clip(np.nan_to_num(as_labelled - as_other), -MOST_FROM_RANGES, MOST_FROM_RANGES)

    def _likeliest_period(self) -> Mask:
        """Return the run of days with the most votes, each patient having one in all."""
        _, patient, results = np.unique(self.rows.patient, return_inverse=True, return_counts=True)
        votes = (self._votes_of_values + self._votes_of_ranges) / results[patient]
        day = np.unique(self.rows.day, return_inverse=True)[1]
        before = np.concatenate([[0], np.cumsum(np.bincount(day, votes))])
        end = int(np.argmax(before - np.minimum.accumulate(before)))
        start = int(np.argmin(before[: end + 1]))
        return np.asarray((day >= start) & (day < end))

    def _stands_out(self, inside: Mask) -> bool:
        """Among thousands of patients, five on dialysis will some day come in a row."""
        votes = self._votes_of_values + self._votes_of_ranges
        parts = [by_patient(self.rows[part], votes[part]) > 0 for part in (inside, ~inside)]
        everyone = np.concatenate(parts)
        explained = _entropy(everyone) - sum(_entropy(part) for part in parts)
        return bool(explained >= np.log(len(everyone)) + _BEYOND_CHANCE)

    def _step_in_values(self, during: Sample, otherwise: Sample) -> float:
        """How much better the other unit joins these rows to the rest than their label does."""
        rest = by_patient(otherwise, self.expected.levels(otherwise, self.label))
        as_labelled, as_other = (
            by_patient(during, self.expected.levels(during, unit))
            for unit in (self.label, self.unit)
        )
        residuals = np.concatenate([rest - np.median(rest), as_other - np.median(as_other)])
        spread = max(1.25 * float(np.abs(residuals).mean()), self.expected.spread / 2)
        chance = MEDIAN_VARIANCE * spread**2 * (1 / len(rest) + 1 / len(as_other))
        steps = np.array([np.median(as_labelled), np.median(as_other)]) - np.median(rest)
        costs = robust(steps / np.sqrt(chance + (_DRIFT * self.expected.spread) ** 2))
        return float(costs[0] - costs[1])

    def _step_in_ranges(self, during: Sample, otherwise: Sample) -> float:
        """The same for the upper limits. Within one laboratory, those change little."""
        inside, outside = (
            median_of_known(np.where(rows.high > 0, rows.high, np.nan))
            for rows in (during, otherwise)
        )
        if not (inside and outside):
            return 0.0
        limits = np.array([self.label(inside), self.unit(inside), self.label(outside)])
        levels = self.expected.logarithm(limits)
        costs = heavy_tailed((levels[:2] - levels[2]) / 0.1)
        # An unchanged range clears nothing: it may come from a table that nobody updated.
        return float(np.clip(costs[0] - costs[1], -1, MOST_FROM_RANGES))

    def _with_other_ranges(self) -> Mask | None:
        """Rows whose reference range is in the other unit, if their values moved with it."""
        votes = self._votes_of_ranges
        suspects = votes > 0
        if not self._divides(suspects):
            return None
        odd, rest = self.rows[suspects], self.rows[~suspects]
        evidence = self._step_in_values(odd, rest) + self._step_in_ranges(odd, rest)
        clear = np.median(votes[suspects]) >= _CLEAR_RANGE and evidence >= _STEP_EVIDENCE
        return suspects if clear else None

    def _in_a_second_peak(self) -> Mask | None:
        """Implausible values that stand apart, where the rest would be in the other unit."""
        suspects = self._votes_of_values > 0
        if not self._divides(suspects):
            return None
        if abs(self.expected.score(self.rows[suspects], self.label)) < _IMPLAUSIBLE:
            return None
        levels = self.expected.levels(self.rows, self.label)
        from_the_rest = (levels - np.median(levels[~suspects])) / self._shift
        return from_the_rest > 0.5 if _peaks_at_one(from_the_rest) else None

    def _jumping(self) -> Mask | None:
        """Results that differ by the units' factor from the same patient's previous or next one."""
        same_patient = np.diff(self.rows.patient) == 0
        jumps = np.diff(self.expected.levels(self.rows, self.label)) / self._shift
        if not _peaks_at_one(np.abs(jumps[same_patient])):
            return None
        full = same_patient & (np.abs(np.abs(jumps) - 1) < 0.25)
        suspects = np.append(full & (jumps < 0), False) | np.insert(full & (jumps > 0), 0, False)
        return suspects if self._divides(suspects) else None

    @property
    def _shift(self) -> float:
        return self.expected.shift(self.label, self.unit)


def _entropy(answers: Mask) -> float:
    counts = np.unique(answers, return_counts=True)[1]
    return float(-(counts * np.log(counts / len(answers))).sum())


def _peaks_at_one(distances: Floats) -> bool:
    """Say whether clearly more distances lie near 1 than in some gap between 0 and 1."""
    near = [int((np.abs(distances - at) < 0.15).sum()) for at in (0.3, 0.4, 0.5, 0.6, 0.7, 1)]
    gap, peak = min(near[:-1]), near[-1]
    return peak >= 1.5 * gap and peak - gap >= 3 * (peak + gap) ** 0.5 > 0
