"""The `local` engine: every site's program in this one process."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from contracts.release import SHARED_REPORT, Refusal
from contracts.study import Study
from federation.engine import Cost, Message, Phase, Progress, Transcript
from federation.operations import Mark, Program, Publish, Sum, Vector
from federation.plan import Plan
from federation.site import Here, program
from vocab.errors import InputError

QUIET_SECONDS = 10


@dataclass
class LocalEngine:
    study: Study
    models: Path  # Each site saves its models in a folder of this one.
    progress: Progress
    results: dict[str, Any] = field(default_factory=dict)  # What no other engine can hand over.

    @property
    def sites(self) -> list[str]:
        with_output = (path.parts[-3] for path in self.study.root.glob(f"out/*/{SHARED_REPORT}"))
        # A dot marks a site's other outputs, such as B.last-pass.
        return sorted({*self.study.sites(), *(site for site in with_output if "." not in site)})

    def run(self, phase: Phase, plan: Plan) -> Transcript:
        programs = {
            site: program(phase, Here(self.study, site, self.models / site), plan)
            for site in self.sites
            if site not in plan.leave_out
        }
        together = Together(self.progress)
        self.results = together.run(programs)
        return together.transcript


@dataclass
class Together:
    """Steps programs side by side, and keeps what they publish and what each stage costs."""

    progress: Progress = lambda line: None
    transcript: Transcript = field(default_factory=Transcript)
    _stages: dict[str, str] = field(default_factory=dict)
    _last_line: float = 0

    def run[T](self, programs: Mapping[str, Program[T]]) -> dict[str, T]:
        results: dict[str, T] = {}
        answer = None
        while True:
            offers = {}
            for site, each in programs.items():
                try:
                    offers[site] = self._next_offer(site, each, answer)
                except StopIteration as end:
                    results[site] = end.value
                except Refusal as refusal:
                    raise Refusal(f"Site {site} is refused: {refusal}.") from None
            if not offers:
                return results
            if results:
                raise RuntimeError("The sites' programs fell out of step.")
            answer = self._sum(offers)

    def _next_offer[T](self, site: str, program: Program[T], answer: Vector | None) -> Vector:
        while True:
            cost, started = self._cost(site), time.perf_counter()
            try:
                operation = program.send(None if answer is None else answer.copy())
            finally:
                cost.seconds += time.perf_counter() - started
            answer = None
            match operation:
                case Sum(vector):
                    cost.bytes += 2 * vector.nbytes
                    return vector
                case Publish(topic, content):
                    self.transcript.messages.append(Message(site, topic, content))
                case Mark():
                    self._marked(site, operation)

    def _cost(self, site: str) -> Cost:
        return self.transcript.costs.setdefault(self._stages.get(site, ""), Cost())

    def _marked(self, site: str, mark: Mark) -> None:
        new = mark.stage not in self.transcript.costs
        self._stages[site] = mark.stage
        if new or (mark.round and time.monotonic() > self._last_line + QUIET_SECONDS):
            self.progress(mark.stage + ("" if new else f", round {mark.round} of {mark.rounds}"))
            self._last_line = time.monotonic()

    @staticmethod
    def _sum(offers: Mapping[str, Vector]) -> Vector:
        """Every offer is checked before any is added, so that no part of a bad one is kept."""
        shape = next(iter(offers.values())).shape
        for site, vector in offers.items():
            if vector.shape != shape or not np.isfinite(vector).all():
                raise InputError(
                    f"Site {site} sent an update that is not finite or has the wrong size, so "
                    "training stopped. No model was written."
                )
        summed: Vector = np.sum(list(offers.values()), axis=0)
        return summed
