"""ROC, precision-recall and calibration curves over all sites, with no step of few patients."""

import numpy as np
from scipy.special import expit

from contracts.disclosure import MIN_PATIENTS
from federation.evaluation.measure import Measured, Scored
from federation.evaluation.metrics import GRID, at_or_above, binned
from federation.figures import Figures
from federation.operations import Integers, Program, counted

MAX_POINTS = 16
BAND_PATIENTS = 15  # Of each label: the aim for a band of risk, with room above the least allowed.


def curve(scored: Scored, measured: Measured) -> Program[list[Figures]]:
    """A point for each band of risk, from the lowest to the highest."""
    histogram, starts, rows = measured.histogram, _bands(measured), scored.rows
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


def _bands(measured: Measured) -> Integers:
    """The first bin of each band."""
    histogram, stays = measured.histogram, measured.histogram.sum(axis=1)
    patients = np.maximum([measured.patients["negative"], measured.patients["positive"]], 1)
    least = np.maximum(BAND_PATIENTS * stays.clip(1) / patients, stays.min() / MAX_POINTS)
    below, starts = np.cumsum(histogram, axis=1) - histogram, [0]
    while True:
        wanted = below[:, starts[-1]] + least
        start = max(np.searchsorted(below[label], wanted[label]) for label in (0, 1))
        if start == len(GRID):
            return np.array(starts)
        starts.append(int(start))
