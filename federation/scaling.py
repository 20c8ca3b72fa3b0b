"""Which inputs a model uses, and on what scale."""

from dataclasses import dataclass

import numpy as np

from contracts.disclosure import MIN_PATIENTS
from federation.inputs import Layout, Matrix, Rows
from federation.operations import Integers, Program, Vector, total


@dataclass(frozen=True)
class Scaling:
    used: Integers
    centre: Vector
    spread: Vector

    def __call__(self, inputs: Matrix) -> Matrix:
        centred = inputs.take(self.used, axis=1) - self.centre.astype(np.float32)
        return np.asarray(centred / self.spread.astype(np.float32))


def agree_scaling(train: Rows, layout: Layout) -> Program[Scaling]:
    """Standardise numbers over all sites. Flags stay 1 apart, so that a rare one is not magnified.

    A flag that few patients have, or few lack, is left out: its weight would describe them.
    """
    values, flags = train.inputs, layout.flags
    count, sums, squares, having, lacking = yield from total(
        len(train),
        values.sum(axis=0, dtype=np.float64),
        np.einsum("ij,ij->j", values, values, dtype=np.float64),
        train.patients_with(values != 0),
        train.patients_with(values != 1),
    )
    stays = max(round(float(count)), 1)
    mean = sums / stays
    spread = np.sqrt(np.maximum(squares / stays - mean**2, 0))
    common = np.rint(np.minimum(having, lacking)) >= MIN_PATIENTS
    used = np.flatnonzero(common & (spread > 1e-3 * np.abs(mean)))
    # Rounded, so that the model's file holds no exact statistic. The nudge settles ties.
    centre = np.where(flags, np.round(mean + 1e-6, 1), _three_digits(mean))
    return Scaling(used, centre[used], np.where(flags, 1, _three_digits(spread))[used])


def fixed_scaling(layout: Layout) -> Scaling:
    """The contract's centres and spreads, which owe nothing to any patient."""
    contract, inputs = layout.contract, len(layout.names)
    centre, spread = np.zeros(inputs), np.ones(inputs)
    centre[: len(contract.columns)] = contract.fills
    spread[: len(contract.columns)] = contract.spreads
    return Scaling(np.arange(inputs), centre, np.where(layout.flags, 1, spread))


def _three_digits(values: Vector) -> Vector:
    return np.array([float(f"{value:.3g}") for value in values])
