"""Metrics from counts that add up, so that one site's and all sites' are computed alike."""

from collections.abc import Callable
from dataclasses import astuple, dataclass

import numpy as np

from contracts.disclosure import MIN_PATIENTS
from federation.inputs import Parts, Rows
from federation.operations import Program, Vector, publish, total

BINS = 4000
Figures = dict[str, float | None]


@dataclass(frozen=True)
class Counts:
    histogram: Vector  # Stays by label and by bin of risk.
    confusion: Vector  # Stays by label and by decision.
    squared_error: Vector
    patients: Vector  # Who have a negative stay, a positive stay, and a flagged stay.


def evaluate(topic: str, predict: Callable[[Rows], Vector], parts: Parts) -> Program[Figures]:
    """Publish the site's own test metrics, and return those of all sites' predictions pooled."""
    threshold = _best_threshold(predict(parts.validation), parts.validation)
    own = _count(predict(parts.test), parts.test, threshold)
    yield from publish(topic, figures(own))
    return figures(Counts(*(yield from total(*astuple(own)))))


def figures(counts: Counts) -> Figures:
    """A metric is None where its denominator holds fewer than MIN_PATIENTS patients."""
    (true_negative, false_positive), (false_negative, true_positive) = counts.confusion
    stays, positives = counts.confusion.sum(), false_negative + true_positive
    flagged = false_positive + true_positive
    both_labels, enough_flagged = (
        min(counts.patients[:2]) >= MIN_PATIENTS,
        counts.patients[2] >= MIN_PATIENTS,
    )
    measures: dict[str, tuple[bool, Callable[[], float]]] = {
        "auroc": (both_labels, lambda: _auroc(counts.histogram)),
        "pr_auc": (both_labels, lambda: _average_precision(counts.histogram)),
        "accuracy": (
            both_labels and enough_flagged,
            lambda: (true_negative + true_positive) / stays,
        ),
        "precision": (both_labels and enough_flagged, lambda: true_positive / flagged),
        "recall": (both_labels and enough_flagged, lambda: true_positive / positives),
        "f1": (both_labels and enough_flagged, lambda: 2 * true_positive / (flagged + positives)),
        "brier": (both_labels, lambda: counts.squared_error / stays),
        "prevalence": (both_labels, lambda: positives / stays),
        "stays": (max(counts.patients) >= MIN_PATIENTS, lambda: stays),
    }
    return {name: float(measure()) if safe else None for name, (safe, measure) in measures.items()}


def _bins(risks: Vector) -> Vector:
    return np.minimum(np.floor(risks * BINS), BINS - 1)


def _histogram(risks: Vector, rows: Rows) -> Vector:
    cells = rows.labels * BINS + _bins(risks).astype(np.int64)
    return np.bincount(cells, minlength=2 * BINS).reshape(2, BINS).astype(np.float64)


def _count(risks: Vector, rows: Rows, threshold: int) -> Counts:
    flagged = _bins(risks) >= threshold
    groups = (rows.labels == 0, rows.labels == 1, flagged)
    return Counts(
        _histogram(risks, rows),
        np.bincount(rows.labels * 2 + flagged, minlength=4).reshape(2, 2).astype(np.float64),
        np.asarray(((risks - rows.labels) ** 2).sum()),
        np.array([len(np.unique(rows.patients[group])) for group in groups], np.float64),
    )


def _at_or_above(histogram: Vector) -> Vector:
    return np.cumsum(histogram[:, ::-1], axis=1)[:, ::-1]


def _best_threshold(risks: Vector, rows: Rows) -> int:
    """The bin from which flagging gives the best F1. At 0.5 a rare outcome is hardly flagged."""
    false, true = _at_or_above(_histogram(risks, rows))
    return int(np.argmax(true / np.maximum(false + true + true[0], 1)))


def _auroc(histogram: Vector) -> float:
    negative, positive = histogram
    beaten = np.cumsum(negative) - negative / 2
    return float(positive @ beaten / (positive.sum() * negative.sum()))


def _average_precision(histogram: Vector) -> float:
    false, true = _at_or_above(histogram)
    return float(histogram[1] @ (true / np.maximum(false + true, 1)) / true[0])
