"""From a release to a model's inputs: filling at each site, and scaling across them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from contracts.contract import Contract
from contracts.disclosure import may_leave
from contracts.release import Release, Tensors
from federation.operations import Program, Vector, total
from federation.splits import TEST, TRAIN, VALIDATION, Integers


@dataclass(frozen=True)
class Rows:
    inputs: Vector
    labels: Integers
    patients: Integers


@dataclass(frozen=True)
class Parts:
    train: Rows
    validation: Rows
    test: Rows


@dataclass(frozen=True)
class Scaling:
    mean: Vector
    spread: Vector

    def __call__(self, rows: Rows) -> torch.Tensor:
        return torch.from_numpy((rows.inputs - self.mean) / self.spread).float()


def input_names(contract: Contract) -> list[str]:
    return [*contract.columns, *(f"{name} missing" for name in contract.features)]


def prepare(release: Release, parts: Integers, contract: Contract) -> Parts:
    """A missing value gets an indicator and the site's own training median.

    Whether a test was ordered tells something, and ordering habits differ by site. A feature that
    the site never has tells nothing, so it takes the contract's fill value and no indicator.
    """
    tensors = release.tensors
    features, missing = tensors.features, np.isnan(tensors.features)
    known = (column[~np.isnan(column)] for column in features[parts == TRAIN].T)
    fills = [
        np.median(v) if len(v) else fill for v, fill in zip(known, contract.fills, strict=True)
    ]
    indicators = [
        missing[:, contract.columns.index(feature.columns(name)[0])]
        & (name not in release.manifest.unavailable)
        for name, feature in contract.features.items()
    ]
    inputs = np.column_stack([np.where(missing, fills, features), *indicators])

    def rows(chosen: NDArray[np.bool_]) -> Rows:
        return Rows(inputs[chosen], tensors.labels[chosen], tensors.patients[chosen])

    return Parts(*(rows(parts == part) for part in (TRAIN, VALIDATION, TEST)))


def pooled(sites: Sequence[Parts]) -> Parts:
    """All sites' rows in one place: what federation avoids, and is compared with."""

    def joined(part: str) -> Rows:
        names = ("inputs", "labels", "patients")
        return Rows(*(np.concatenate([getattr(getattr(s, part), n) for s in sites]) for n in names))

    return Parts(joined("train"), joined("validation"), joined("test"))


def agree_scaling(train: Rows) -> Program[Scaling]:
    count, sums = yield from total(len(train.inputs), train.inputs.sum(axis=0))
    mean = sums / count
    (squares,) = yield from total(((train.inputs - mean) ** 2).sum(axis=0))
    spread = np.sqrt(squares / count)
    return Scaling(mean, np.where(spread > 1e-9, spread, 1.0))


def feature_means(tensors: Tensors) -> Program[list[float | None]]:
    """Each column's mean over all sites: their means, weighted by their stays with a value."""
    values = tensors.features
    given = ~np.isnan(values)
    groups = (given, given & (values == 0), given & (values != 0))
    patients = [[len(np.unique(tensors.patients[rows])) for rows in group.T] for group in groups]
    counts, sums, behind = yield from total(given.sum(axis=0), np.nansum(values, axis=0), patients)
    return [
        float(sum_ / count) if count and all(may_leave(int(n)) for n in each) else None
        for count, sum_, each in zip(counts, sums, behind.T, strict=True)
    ]
