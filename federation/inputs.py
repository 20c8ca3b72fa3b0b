"""From a site's features to a model's inputs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from contracts.contract import Contract
from contracts.disclosure import MIN_PATIENTS
from contracts.features import Category
from contracts.release import Tensors
from federation.operations import Integers, Mask, Vector
from federation.splits import TEST, TRAIN, VALIDATION

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Rows:
    """Stays, those of one patient side by side."""

    inputs: Matrix
    labels: Integers
    patients: Integers

    def __len__(self) -> int:
        return len(self.labels)

    def where(self, chosen: Mask | Integers) -> Rows:
        return Rows(self.inputs[chosen], self.labels[chosen], self.patients[chosen])

    @cached_property
    def firsts(self) -> Mask:
        """One stay of each patient."""
        return np.diff(self.patients, prepend=-1).astype(bool)

    @cached_property
    def owners(self) -> Integers:
        """Each stay's patient, numbered from 0 without gaps."""
        return np.cumsum(self.firsts) - 1

    def by_patient(self, values: NDArray[Any]) -> Vector:
        """Add up each patient's rows of `values`."""
        return np.add.reduceat(values, np.flatnonzero(self.firsts), dtype=np.float64)

    def patients_with(self, marked: Mask) -> Vector:
        """For each column, the number of patients with a marked stay."""
        any_stay = np.logical_or.reduceat(marked, np.flatnonzero(self.firsts))
        return np.asarray(any_stay.sum(axis=0), np.float64)


@dataclass(frozen=True)
class Parts:
    train: Rows
    validation: Rows
    test: Rows


@dataclass(frozen=True)
class Layout:
    """The inputs: the contract's columns, then for each feature whether it is missing."""

    contract: Contract

    @cached_property
    def names(self) -> list[str]:
        return [*self.contract.columns, *(f"{name} missing" for name in self.contract.features)]

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Each feature's columns."""
        return {
            name: [self.names.index(column) for column in feature.columns(name)]
            for name, feature in self.contract.features.items()
        }

    @cached_property
    def ranges(self) -> Vector:
        """Each input's least and greatest plausible value."""
        ranges = np.tile([0.0, 1.0], (len(self.names), 1))
        for name, feature in self.contract.features.items():
            if not isinstance(feature, Category):
                ranges[self.places[name]] = feature.range
        return ranges

    @property
    def flags(self) -> Mask:
        return np.asarray((self.ranges == (0, 1)).all(axis=1))

    def inputs(self, features: Vector, fills: Vector, unavailable: Collection[str]) -> Matrix:
        """Whether a test was ordered tells something. That a site never has it tells nothing."""
        missing = np.isnan(features)
        indicators = [
            missing[:, places[0]] & (name not in unavailable)
            for name, places in self.places.items()
        ]
        inputs = np.column_stack([np.where(missing, fills, features), *indicators])
        # The contract tolerates a few implausible values, and one would swamp a column's spread.
        return np.asarray(np.clip(inputs, *self.ranges.T, out=inputs), np.float32)


def own_fills(tensors: Tensors, parts: Integers, contract: Contract) -> Vector:
    """The site's training medians, since ordering habits differ by site."""
    fills, training = np.array(contract.fills), parts == TRAIN
    for place, column in enumerate(tensors.features.T):
        known = training & ~np.isnan(column)
        if np.count_nonzero(np.bincount(tensors.patients[known])) >= MIN_PATIENTS:
            fills[place] = np.median(column[known])
    return fills


def divide(rows: Rows, parts: Integers) -> Parts:
    return Parts(*(rows.where(parts == part) for part in (TRAIN, VALIDATION, TEST)))


def joined(several: Sequence[Rows]) -> Rows:
    """Rows of different patients in one place."""
    return Rows(
        np.concatenate([each.inputs for each in several]),
        np.concatenate([each.labels for each in several]),
        np.cumsum(np.concatenate([each.firsts for each in several])),
    )


def pooled(sites: Sequence[Parts]) -> Parts:
    """All sites' rows in one place: what federation avoids, and is compared with."""
    names = ("train", "validation", "test")
    return Parts(*(joined([getattr(site, name) for site in sites]) for name in names))
