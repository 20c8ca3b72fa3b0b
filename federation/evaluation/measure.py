"""Measuring predictions, over all sites or at one, and hiding what rests on too few patients."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from contracts.disclosure import MIN_PATIENTS, may_leave
from federation.evaluation import metrics
from federation.evaluation.metrics import GRID, binned, histogram_of, with_interval
from federation.figures import Figures
from federation.inputs import Rows
from federation.operations import Mask, Program, Vector, alone, total

RANKING = ("auroc", "pr_auc", "calibration_slope")
# The groups of patients that a figure would give away, beyond those with each label.
CELLS = ("true negative", "false positive", "false negative", "true positive")
RESTS_ON = {
    "accuracy": ("right", "wrong"),
    "fpr": CELLS[:2],
    **dict.fromkeys(("precision", "recall", "f1", "fnr"), CELLS),
}


@dataclass(frozen=True)
class Scored:
    rows: Rows
    logits: Vector
    flagged: Mask

    def where(self, chosen: Mask) -> Scored:
        return Scored(self.rows.where(chosen), self.logits[chosen], self.flagged[chosen])


@dataclass(frozen=True)
class Measured:
    exact: Figures  # None where a metric is undefined.
    patients: dict[str, int]
    histogram: Vector

    def may_show(self, name: str) -> bool:
        if name == "stays":
            return may_leave(self.patients["all"])
        rests_on = RESTS_ON.get(name.removesuffix("_low").removesuffix("_high"), ())
        both_labels = min(self.patients["negative"], self.patients["positive"]) >= MIN_PATIENTS
        return both_labels and all(may_leave(self.patients[group]) for group in rests_on)

    def shown(self) -> Figures:
        return {name: value if self.may_show(name) else None for name, value in self.exact.items()}


def measure(scored: Scored, levels: Vector = GRID) -> Program[Measured]:
    """The first sum gives the metrics, and the second their variances."""
    rows, groups = scored.rows, _groups(scored)
    bins = binned(scored.logits, levels)
    ratios = metrics.ratios(rows.labels, expit(scored.logits), scored.flagged)
    summed, sums, patients = yield from total(
        histogram_of(bins, rows.labels, len(levels)),
        [[above.sum(), below.sum()] for above, below in ratios.values()],
        rows.patients_with(np.column_stack(list(groups.values()))),
    )
    histogram = np.rint(summed)
    names = [*RANKING[:2], *ratios, *RANKING[2:]]
    values: dict[str, float | None] = dict.fromkeys(names)
    influences = dict.fromkeys(names, np.zeros(len(rows)))
    for name, (value, influence) in _ranking(histogram, levels).items():
        values[name], influences[name] = value, influence[rows.labels, bins]
    for (name, (above, below)), (top, bottom) in zip(ratios.items(), sums, strict=True):
        if bottom > 1e-3:
            values[name], influences[name] = top / bottom, (above - top / bottom * below) / bottom
    by_patient = rows.by_patient(np.column_stack(list(influences.values())))
    (variances,) = yield from total((by_patient**2).sum(axis=0))
    exact: Figures = {}
    for name, variance in zip(names, variances, strict=True):
        exact |= with_interval(name, values[name], variance)
    counts = dict(zip(groups, np.rint(patients).astype(int).tolist(), strict=True))
    return Measured(exact | {"stays": int(histogram.sum())}, counts, histogram)


def measure_own(scored: Scored) -> Measured:
    """A site has its own scores, and needs no bins."""
    return alone(measure(scored, np.unique(np.r_[scored.logits, 0])))


def gain(new: Scored, old: Scored) -> Figures:
    """The difference in AUROC on the same stays, which is far surer than either AUROC."""
    rows, estimates = new.rows, []
    if len(np.unique(rows.labels)) < 2:
        return with_interval("gain", None, 0)
    for scored in (new, old):
        levels, bins = np.unique(scored.logits, return_inverse=True)
        value, influence = metrics.auroc(histogram_of(bins, rows.labels, len(levels)))
        estimates.append((value, rows.by_patient(influence[rows.labels, bins])))
    (after, influence_after), (before, influence_before) = estimates
    return with_interval("gain", after - before, ((influence_after - influence_before) ** 2).sum())


def _ranking(histogram: Vector, levels: Vector) -> dict[str, metrics.Estimate]:
    if not histogram.sum(axis=1).all():
        return {}
    return {
        "auroc": metrics.auroc(histogram),
        "pr_auc": metrics.average_precision(histogram),
        "calibration_slope": metrics.calibration_slope(histogram, levels),
    }


def _groups(scored: Scored) -> dict[str, Mask]:
    true, said = scored.rows.labels == 1, scored.flagged
    cells = {name: 2 * true + said == number for number, name in enumerate(CELLS)}
    sides = {"negative": ~true, "positive": true, "right": true == said, "wrong": true != said}
    return cells | sides | {"all": true | ~true}
