"""The two things that a site can do with the others.

A site's program is a generator. It yields an operation, and an engine sends back the answer. The
algorithms are written once, as such programs, and know nothing of the engine that runs them.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

T = TypeVar("T")
Vector = NDArray[np.float64]

# Every figure that a site may send in clear, and the decimals that it is rounded to.
PUBLISHABLE = (
    {"stays": -1}
    | dict.fromkeys(("auroc", "pr_auc", "brier"), 3)
    | dict.fromkeys(("prevalence", "accuracy", "precision", "recall", "f1"), 2)
)


@dataclass(frozen=True)
class Sum:
    """Offer a vector, and learn the total of all sites' vectors."""

    vector: Vector


@dataclass(frozen=True)
class Publish:
    """Send figures in clear. None stands for one that rests on too few patients."""

    topic: str
    content: dict[str, Any]


@dataclass(frozen=True)
class Mark:
    """Say which stage begins, and in a long one which round. It tells nothing of the data."""

    stage: str
    round: int = 0
    rounds: int = 0


Operation = Sum | Publish | Mark
Program = Generator[Operation, Any, T]


def total(*parts: ArrayLike) -> Program[list[Vector]]:
    """Sum several arrays or numbers in one message, and return each one's total."""
    arrays = [np.asarray(part, np.float64) for part in parts]
    summed = yield Sum(np.concatenate([array.ravel() for array in arrays]))
    pieces = np.split(summed, np.cumsum([array.size for array in arrays])[:-1])
    return [piece.reshape(array.shape) for piece, array in zip(pieces, arrays, strict=True)]


def publish(topic: str, figures: dict[str, float | None]) -> Program[None]:
    rounded = {
        name: None if value is None else round(value, PUBLISHABLE[name])
        for name, value in figures.items()
    }
    yield Publish(topic, rounded)
