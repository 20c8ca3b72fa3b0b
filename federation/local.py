"""The `local` engine: every site's program in this one process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from federation.operations import Program, Publish, Sum, T, Vector
from vocab.errors import InputError


@dataclass
class LocalEngine:
    published: list[dict[str, Any]] = field(default_factory=list)  # All that was sent in clear.
    bytes_summed: int = 0  # Offered and received, over all sites.

    def run(self, programs: Mapping[str, Program[T]]) -> dict[str, T]:
        """Step the programs together, and return what each returns."""
        results: dict[str, T] = {}
        answer = None
        while True:
            offers = {}
            for site, program in programs.items():
                try:
                    offers[site] = self._next_offer(site, program, answer)
                except StopIteration as end:
                    results[site] = end.value
            if not offers:
                return results
            if results:
                raise RuntimeError("The sites' programs fell out of step.")
            answer = self._sum(offers)

    def _next_offer(self, site: str, program: Program[T], answer: Vector | None) -> Vector:
        operation: Sum | Publish = program.send(None if answer is None else answer.copy())
        while isinstance(operation, Publish):
            self.published.append({"site": site, "topic": operation.topic, **operation.content})
            operation = program.send(None)
        return operation.vector

    def _sum(self, offers: Mapping[str, Vector]) -> Vector:
        """Every offer is checked before any is added, so that no part of a bad one is kept."""
        shape = next(iter(offers.values())).shape
        for site, vector in offers.items():
            if vector.shape != shape or not np.isfinite(vector).all():
                raise InputError(
                    f"Site {site} sent an update that is not finite or has the wrong size, so "
                    "training stopped. No model was written."
                )
        self.bytes_summed += 2 * sum(vector.nbytes for vector in offers.values())
        summed: Vector = np.sum(list(offers.values()), axis=0)
        return summed


def alone(program: Program[T]) -> T:
    """Run a program on one set of rows, with nobody to sum with."""
    return LocalEngine().run({"alone": program})["alone"]
