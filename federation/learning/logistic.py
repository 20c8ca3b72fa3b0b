"""Logistic regression by Newton's method on summed gradients and Hessians."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from contracts.features import Category
from federation.figures import Figures
from federation.inputs import Layout, Parts, Rows
from federation.models import Model
from federation.operations import Program, Vector, total
from federation.scaling import Scaling

RIDGE = 1.0  # As scikit-learn's C = 1.
SITE_RIDGE = 0.01  # Keeps the intercept of a site with one kind of outcome finite.
MAX_ROUNDS = 30
SETTLED = 1e-4  # The error after a Newton step is about the step's square.
Z = 1.959964


def fit_logistic(parts: Parts, scaling: Scaling) -> Program[Model]:
    """The same fit as if all rows were in one place."""
    train, held = (_with_ones(scaling(rows.inputs)) for rows in (parts.train, parts.validation))
    weights, losses = np.zeros(train.shape[1]), []
    ridge = np.r_[np.full(len(scaling.used), RIDGE), 1e-9]
    while True:
        risks = expit(train @ weights)
        gradient, upper, loss, stays = yield from total(
            train.T @ (risks - parts.train.labels),
            _upper(_hessian(train, risks)),
            log_loss(held @ weights, parts.validation),
            len(held),
        )
        losses.append(float(loss / stays.clip(1)))
        step = _damped(np.linalg.solve(_whole(upper) + np.diag(ridge), gradient + ridge * weights))
        weights -= step
        if np.abs(step).max() < SETTLED or len(losses) == MAX_ROUNDS:
            arrays = {"weight0": weights[None, :-1], "bias0": weights[-1:]}
            settings = {"rounds": len(losses), "kept_round": len(losses), "ridge": RIDGE}
            # The last step is too small to change the loss.
            return Model(scaling, arrays, settings, [*losses[1:], losses[-1]])


def log_loss(logits: Vector, rows: Rows) -> float:
    return float((np.logaddexp(0, logits) - rows.labels * logits).sum())


@dataclass(frozen=True)
class Effects:
    weights: Vector
    errors: Vector


def fit_effects(inputs: Vector, rows: Rows) -> Program[Effects]:
    """Fit with an intercept for each site, so that a difference between sites is no effect.

    Each site eliminates its intercept from its own Newton equations, so it is never sent. The
    standard errors are the sandwich estimate, with a patient's stays as one cluster.
    """
    weights, intercept = np.zeros(inputs.shape[1]), 0.0
    ridge = RIDGE * np.eye(len(weights))
    for _ in range(MAX_ROUNDS):
        risks = expit(inputs @ weights + intercept)
        residuals, variances = risks - rows.labels, risks * (1 - risks)
        pull, curvature = residuals.sum() + SITE_RIDGE * intercept, variances.sum() + SITE_RIDGE
        centre = variances @ inputs / curvature
        gradient, upper, unsettled = yield from total(
            inputs.T @ residuals - centre * pull,
            _upper(_hessian(inputs, risks) - curvature * np.outer(centre, centre)),
            abs(pull / curvature) >= SETTLED,
        )
        hessian = _whole(upper) + ridge
        step = _damped(np.linalg.solve(hessian, gradient + RIDGE * weights))
        weights -= step
        intercept -= np.clip(pull / curvature - centre @ step, -2, 2)
        if np.abs(step).max(initial=0) < SETTLED and unsettled < 0.5:
            break
    scores = rows.by_patient((inputs - centre) * residuals[:, None])
    (upper,) = yield from total(_upper(scores.T @ scores))
    # The prior's share keeps an interval wide where the data say nothing.
    inverse = np.linalg.inv(hessian)
    return Effects(weights, np.sqrt(np.diag(inverse @ (_whole(upper) + ridge) @ inverse)))


def odds_ratios(train: Rows, scaling: Scaling, layout: Layout) -> Program[list[Figures]]:
    """For a number, per spread. For a level, against the feature's most common one."""
    references = _reference_levels(scaling, layout)
    kept = np.flatnonzero(~np.isin(scaling.used, list(references.values())))
    effects = yield from fit_effects(scaling(train.inputs)[:, kept].astype(np.float64), train)

    def name(place: int) -> str:
        against = layout.names[references[place]].partition("=")[2] if place in references else ""
        return layout.names[place] + (f", against {against}" if against else "")

    return [
        {
            "input": name(scaling.used[place]),
            "per": None if layout.flags[scaling.used[place]] else scaling.spread[place],
            "odds_ratio": np.exp(weight),
            "odds_ratio_low": np.exp(weight - Z * error),
            "odds_ratio_high": np.exp(weight + Z * error),
        }
        for place, weight, error in zip(kept, effects.weights, effects.errors, strict=True)
    ]


def _reference_levels(scaling: Scaling, layout: Layout) -> dict[int, int]:
    shares = dict(zip(scaling.used.tolist(), scaling.centre, strict=True))
    references: dict[int, int] = {}
    for name, feature in layout.contract.features.items():
        levels = [place for place in layout.places[name] if place in shares]
        if isinstance(feature, Category) and len(levels) > 1:
            references |= dict.fromkeys(levels, max(levels, key=shares.__getitem__))
    return references


def _with_ones(inputs: np.ndarray) -> Vector:
    return np.column_stack([inputs, np.ones(len(inputs))])


def _hessian(inputs: Vector, risks: Vector) -> Vector:
    weighted = inputs * np.sqrt(risks * (1 - risks))[:, None]
    return np.asarray(weighted.T @ weighted)


def _damped(step: np.ndarray) -> Vector:
    """Far from the answer, a full Newton step can overshoot."""
    return np.asarray(step / max(np.abs(step).max(initial=0) / 3, 1))


def _upper(symmetric: Vector) -> Vector:
    return symmetric[np.triu_indices(len(symmetric))]


def _whole(upper: Vector) -> Vector:
    size = int(np.sqrt(2 * len(upper)))
    matrix = np.zeros((size, size))
    matrix[np.triu_indices(size)] = upper
    return matrix + np.triu(matrix, 1).T
