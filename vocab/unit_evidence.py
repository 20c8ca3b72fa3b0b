"""What a code's values and reference ranges say about its unit: a missing one, or a wrong one."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from vocab.analytes import Analyte
from vocab.conversions import Conversion
from vocab.unit_fit import FEWEST_PATIENTS, Expectation, Floats, Mask, Sample
from vocab.unit_mixtures import Suspicion
from vocab.units import conversion

__all__ = ["Doubt", "Sample", "doubt_label", "infer_unit"]

# Leads in cost (see `unit_fit`). A label is itself evidence, so overruling one takes more.
_LEAD_TO_INFER = 3.0
_LEAD_TO_DOUBT = 4.0
# No unit is inferred that makes the median patient more unusual than this normal score.
_FITS = 2.6
# Units that are closer than this factor cannot be told apart row by row.
_SMALLEST_STEP = 1.5
# The rows that a threshold may put on the wrong side, as a share of the smaller group.
_OVERLAP = 0.05


@dataclass(frozen=True)
class Doubt:
    """That results are not in the unit that their label says.

    `likely_unit` is None if no unit in use fits either. A period has no `since` if it starts with
    the data, and no `until` if it still lasts. A share has `below` or `above`, in the site's own
    figures, unless the values of the two units overlap.
    """

    likely_unit: str | None
    extent: Literal["all", "period", "share"]
    since: date | None = None
    until: date | None = None
    below: float | None = None
    above: float | None = None
    share: float = 1.0


def infer_unit(analyte: Analyte, sample: Sample) -> str | None:
    """Return the one unit in use that fits, or None: too few patients, none, several or a mix."""
    case = _Case.of(analyte, sample)
    if case is None:
        return None
    costs = case.expected.costs(case.rows, list(case.units))
    best = list(case.units)[int(np.argmin(costs))]
    alone = (costs < costs.min() + _LEAD_TO_INFER).sum() == 1
    return case.units[best] if alone and case.fits(best) and not case.mixture(best) else None


def doubt_label(analyte: Analyte, ucum: str, sample: Sample) -> Doubt | None:
    """Return the doubt that a code's results cast on their label, if any.

    A label of the wrong dimension is never converted, so there is nothing to doubt.
    """
    label, case = conversion(analyte, ucum), _Case.of(analyte, sample)
    if label is None or case is None:
        return None
    return case.mixture(label) or case.whole(label)


@dataclass(frozen=True)
class _Case:
    expected: Expectation
    rows: Sample
    # Units that give the same numbers, such as mmol/L and meq/L of sodium, are one candidate.
    units: dict[Conversion, str]

    @classmethod
    def of(cls, analyte: Analyte, sample: Sample) -> _Case | None:
        if analyte.typical is None:
            return None
        expected = Expectation(analyte, analyte.typical)
        rows = expected.informative(sample)
        units: dict[Conversion, str] = {}
        for unit in analyte.units_in_use:
            if into_canonical := conversion(analyte, unit):
                units.setdefault(into_canonical, unit)
        return cls(expected, rows, units) if rows.patients >= FEWEST_PATIENTS else None

    def fits(self, unit: Conversion) -> bool:
        return abs(self.expected.score(self.rows, unit)) < _FITS

    def whole(self, label: Conversion) -> Doubt | None:
        of_label, *costs = self.expected.costs(self.rows, [label, *self.units])
        best = list(self.units)[int(np.argmin(costs))]
        if of_label - min(costs) >= _LEAD_TO_DOUBT and self.fits(best):
            return Doubt(self.units[best], "all")
        return Doubt(None, "all") if self._is_absurd(label) else None

    def _is_absurd(self, label: Conversion) -> bool:
        """Say whether the median patient is impossible, or far beyond nearly anyone."""
        least, most = self.expected.analyte.possible
        first, last = self.expected.typical[0], self.expected.typical[-1]
        limits = np.array([max(least, min(first / 2, first * 2)), min(most, last * 2)])
        low, high = self.expected.logarithm(limits)
        return not low <= self.expected.centre(self.rows, label) <= high

    def mixture(self, label: Conversion) -> Doubt | None:
        period = self._best(label, self.rows, "period")
        # A few days of scattered errors can look like a period, but then the other days have more.
        if period and not self._best(label, self.rows[~period[1]], "share"):
            return self._as_period(*period)
        share = self._best(label, self.rows, "share")
        if share:
            return self._as_share(*share)
        return self._as_period(*period) if period else None

    def _best(self, label: Conversion, rows: Sample, extent: str) -> tuple[str, Mask] | None:
        found = list(self._explanations(label, rows, extent))
        return min(found, key=lambda each: each[0])[1:] if found else None

    def _explanations(
        self, label: Conversion, rows: Sample, extent: str
    ) -> Iterator[tuple[float, str, Mask]]:
        """Yield the cost of each way in which some rows are in a second unit, and the rest not."""
        units = [label, *self.units]
        for index, unit in enumerate(self.units, start=1):
            if abs(self.expected.shift(label, unit)) < np.log(_SMALLEST_STEP):
                continue
            suspicion = Suspicion(self.expected, rows, label, unit)
            suspects = suspicion.period() if extent == "period" else suspicion.share()
            if suspects is None:
                continue
            odd, rest = (self.expected.costs(rows[part], units) for part in (suspects, ~suspects))
            if odd[index] < odd[0] and rest[0] - rest.min() < _LEAD_TO_DOUBT:
                yield float(odd[index] + rest[0]), self.units[unit], suspects

    def _as_period(self, unit: str, inside: Mask) -> Doubt:
        first, last = self.rows.day[inside].min(), self.rows.day[inside].max()
        return Doubt(
            unit,
            "period",
            since=first.item() if (self.rows.day < first).any() else None,
            until=last.item() if (self.rows.day > last).any() else None,
            share=float(inside.mean()),
        )

    def _as_share(self, unit: str, suspects: Mask) -> Doubt:
        values = self.rows.value
        lower = bool(np.median(values[suspects]) < np.median(values[~suspects]))
        cut = _threshold(values, suspects if lower else ~suspects)
        if cut is None:
            return Doubt(unit, "share", share=float(suspects.mean()))
        if lower:
            return Doubt(unit, "share", below=cut, share=float((values < cut).mean()))
        return Doubt(unit, "share", above=cut, share=float((values > cut).mean()))


def _threshold(values: Floats, lower: Mask) -> float | None:
    """Return a round number between the lower group and the upper, or None if they overlap."""
    top, bottom = np.quantile(values[lower], 0.9), np.quantile(values[~lower], 0.1)
    if not 0 < top < bottom:
        return None
    # The middle of the widest gap, which is also no patient's own value.
    between = np.unique([top, bottom, *values[(values > top) & (values < bottom)]])
    widest = int(np.argmax(between[1:] / between[:-1]))
    start, end = between[widest : widest + 2]
    rounded = (float(f"{np.sqrt(start * end):.{digits}g}") for digits in range(2, 18))
    cut = next((cut for cut in rounded if start < cut < end), float(end))
    misplaced = ((values < cut) != lower).sum()
    return cut if misplaced <= _OVERLAP * min(lower.sum(), (~lower).sum()) else None
