"""What a site can do with the others: sum, and publish.

A site's program is a generator. It yields an operation, and an engine sends back the answer. The
algorithms are written once, as such programs, and know nothing of the engine that runs them.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Sum:
    """Offer a vector, and learn the total of all sites' vectors."""

    vector: Vector


@dataclass(frozen=True)
class Publish:
    """Send JSON to the coordinator in clear."""

    topic: str
    content: dict[str, Any]


@dataclass(frozen=True)
class Mark:
    """Say which stage begins, and in a long one which round. It tells nothing of the data."""

    stage: str
    round: int = 0
    rounds: int = 0


Operation = Sum | Publish | Mark
type Program[T] = Generator[Operation, Any, T]


def total(*parts: ArrayLike) -> Program[list[Vector]]:
    """Sum several arrays or numbers in one message, and return each one's total."""
    arrays = [np.asarray(part, np.float64) for part in parts]
    summed = yield Sum(np.concatenate([array.ravel() for array in arrays]))
    pieces = np.split(summed, np.cumsum([array.size for array in arrays])[:-1])
    return [piece.reshape(array.shape) for piece, array in zip(pieces, arrays, strict=True)]


def counted(*parts: ArrayLike) -> Program[list[Vector]]:
    """Sum counts. An engine's totals need not be exact, and a count decides ties."""
    return [np.rint(each) for each in (yield from total(*parts))]


def only[T](allowed: Callable[[str], bool], program: Program[T]) -> Program[T]:
    """Run a program, and keep back whatever it would publish on a topic that is not allowed."""
    answer = None
    while True:
        try:
            operation = program.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        kept_back = isinstance(operation, Publish) and not allowed(operation.topic)
        answer = None if kept_back else (yield operation)


def alone[T](program: Program[T]) -> T:
    """Run a program on one set of rows, with nobody to sum with or publish to."""
    answer = None
    try:
        while True:
            operation = program.send(answer)
            answer = operation.vector if isinstance(operation, Sum) else None
    except StopIteration as end:
        result: T = end.value
        return result
