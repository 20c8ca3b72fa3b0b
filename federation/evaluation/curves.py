"""ROC, precision-recall and calibration curves over all sites, with no step of few patients."""

import numpy as np
from scipy.special import expit

from contracts.disclosure import MIN_PATIENTS
from federation.evaluation.measure import Scored
from federation.evaluation.metrics import GRID, at_or_above, binned
from federation.figures import Figures
from federation.operations import Integers, Program, Vector, counted

MAX_POINTS = 16
MIN_STAYS = 15  # Of each label in a band of risk.


def curve(scored: Scored, histogram: Vector) -> Program[list[Figures]]:
    """A point for each band of risk, from the lowest to the highest."""
    starts, rows = _bands(histogram), scored.rows
    cells = 2 * binned(scored.logits, GRID[starts]) + rows.labels
    (patients,) = yield from counted(rows.patients_with(cells[:, None] == range(2 * len(starts))))
    # A band with too few patients joins its neighbour.
    starts = starts[patients.reshape(-1, 2).min(axis=1) >= MIN_PATIENTS]
    if len(starts) < 2:
        return []
    starts[0] = 0
    bands = np.add.reduceat(histogram, starts, axis=1)
    predicted = np.add.reduceat(histogram.sum(axis=0) * expit(GRID), starts) / bands.sum(axis=0)
    false, true = at_or_above(bands)
    columns = {
        "fpr": false / false[0],
        "recall": true / true[0],
        "precision": true / (false + true),
        "predicted": predicted,
        "prevalence": bands[1] / bands.sum(axis=0),
    }
    return [{name: each[band] for name, each in columns.items()} for band in range(len(starts))]


def _bands(histogram: Vector) -> Integers:
    """The first bin of each band."""
    least = max(MIN_STAYS, histogram.sum(axis=1).min() / MAX_POINTS)
    below, starts = np.cumsum(histogram, axis=1) - histogram, [0]
    while True:
        so_far = below[:, starts[-1]]
        start = max(np.searchsorted(below[label], so_far[label] + least) for label in (0, 1))
        if start == len(GRID):
            return np.array(starts)
        starts.append(int(start))
