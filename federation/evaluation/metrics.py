"""Metrics from counts that add up, so that one site's and all sites' are computed alike.

Each comes with its influence: how far one more stay would move it. Adding up a patient's
influences before squaring them gives a variance that respects repeated stays. For AUROC this is
DeLong's variance, in Obuchowski's form for clusters.
"""

import numpy as np
from scipy.special import expit, logit

from federation.figures import Figures
from federation.learning.logistic import Z
from federation.operations import Integers, Mask, Vector

# The bins of logits that sites share, finest where most risks lie.
GRID = np.sinh(np.linspace(-3.5, 3.5, 4000))
UNBOUNDED = ("observed_to_expected", "calibration_slope", "gain")

# A histogram holds stays by label and by bin, and so does the influence of a metric made from one.
Estimate = tuple[float, Vector]


def binned(logits: Vector, levels: Vector) -> Integers:
    return np.maximum(np.searchsorted(levels, logits, side="right") - 1, 0)


def histogram_of(bins: Integers, labels: Integers, size: int) -> Vector:
    return np.bincount(labels * size + bins, minlength=2 * size).reshape(2, size).astype(np.float64)


def at_or_above(counts: Vector) -> Vector:
    return np.cumsum(counts[..., ::-1], axis=-1)[..., ::-1]


def auroc(histogram: Vector) -> Estimate:
    (negative, positive), sizes = histogram, histogram.sum(axis=1)
    beaten_by = (at_or_above(positive) - positive / 2) / sizes[1]
    beats = (np.cumsum(negative) - negative / 2) / sizes[0]
    value = float(positive @ beats / sizes[1])
    return value, (np.array([beaten_by, beats]) - value) / sizes[:, None]


def average_precision(histogram: Vector) -> Estimate:
    (false, true), positive = at_or_above(histogram), histogram[1]
    flagged = np.maximum(false + true, 1)
    value = float(positive @ (true / flagged) / true[0])
    harm, help_ = (np.cumsum(positive * each / flagged**2) for each in (true, false))
    return value, np.array([-harm, true / flagged + help_ - value]) / true[0]


def calibration_slope(histogram: Vector, levels: Vector) -> Estimate:
    """Of the outcome's log odds on the logit. Below 1, the risks are too extreme."""
    stays, design = histogram.sum(axis=0), np.column_stack([np.ones(len(levels)), levels])
    weights = np.array([logit(histogram[1].sum() / stays.sum()), 0])
    for _ in range(12):
        risks = expit(design @ weights)
        inverse = np.linalg.pinv((design.T * (stays * risks * (1 - risks))) @ design)
        weights += inverse @ design.T @ (histogram[1] - stays * risks)
    return float(weights[1]), design @ inverse[1] * np.array([-risks, 1 - risks])


def ratios(labels: Integers, risks: Vector, flagged: Mask) -> dict[str, tuple[Vector, Vector]]:
    """Each stay's share of the numerator and the denominator of every metric that is a ratio."""
    true, said, one = labels.astype(np.float64), flagged.astype(np.float64), np.ones(len(labels))
    return {
        "accuracy": (one - abs(true - said), one),
        "precision": (true * said, said),
        "recall": (true * said, true),
        "f1": (2 * true * said, true + said),
        "brier": ((risks - true) ** 2, one),
        "fpr": ((1 - true) * said, 1 - true),
        "fnr": (true * (1 - said), true),
        "observed_to_expected": (true, risks),
        "prevalence": (true, one),
        "predicted": (risks, one),
    }


def with_interval(name: str, value: float | None, variance: float) -> Figures:
    """A 95% interval. That of a share is symmetric in log odds, so it stays between 0 and 1."""
    reach, low, high = Z * np.sqrt(max(variance, 0)), None, None
    if value is not None and name in UNBOUNDED:
        low, high = value - reach, value + reach
    elif value is not None and 1e-6 < value < 1 - 1e-6:
        low, high = expit(logit(value) + np.array([-reach, reach]) / (value * (1 - value)))
    return {name: value, f"{name}_low": low, f"{name}_high": high}
