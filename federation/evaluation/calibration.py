"""Adapting a shared model to one site, without the test part."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from federation.evaluation.measure import Scored
from federation.evaluation.metrics import GRID, at_or_above, binned, histogram_of
from federation.inputs import Parts, Rows
from federation.learning.logistic import SITE_RIDGE
from federation.models import Model
from federation.operations import Program, Vector, alone, counted


@dataclass(frozen=True)
class Calibration:
    offset: float  # Added to every logit.
    threshold: float  # The logit, offset included, from which a stay is flagged.

    def scored(self, rows: Rows, logits: Vector) -> Scored:
        return Scored(rows, logits + self.offset, logits + self.offset >= self.threshold)


def calibrate(model: Model, parts: Parts) -> Calibration:
    """Shift the risks until their mean is the site's own rate."""
    held_out = model.logits(parts.validation.inputs)
    logits = np.r_[model.logits(parts.train.inputs), held_out]
    positives = parts.train.labels.sum() + parts.validation.labels.sum()

    def excess(offset: float) -> float:
        return float(expit(logits + offset).sum() - positives + SITE_RIDGE * offset)

    reach = (len(logits) + 1) / SITE_RIDGE
    offset = brentq(excess, -reach, reach)
    return Calibration(offset, alone(agree_threshold(held_out + offset, parts.validation)))


def agree_threshold(logits: Vector, validation: Rows) -> Program[float]:
    """Flag as many validation stays as have the outcome.

    At a risk of 0.5 a rare outcome is hardly ever flagged, and on the few validation patients of
    one site the threshold with the best F1 is mostly chance.
    """
    own = histogram_of(binned(logits, GRID), validation.labels, len(GRID))
    stays, positives = yield from counted(own.sum(axis=0), own[1].sum())
    if not 0 < positives < stays.sum():
        return 0.0
    excess = np.abs(at_or_above(stays) - positives)
    closest = np.flatnonzero(excess == excess.min())
    return float(GRID[closest[len(closest) // 2]])
