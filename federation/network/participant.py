"""A site's part in a study: it runs the program that each order names, over the link."""

import fcntl
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from pydantic import ValidationError

from contracts.publishing import publish, workspace
from contracts.release import MANIFEST, Refusal, digest
from contracts.study import Study
from federation import site
from federation.engine import Cost, Phase
from federation.network.cipher import Cipher, check_range
from federation.network.journal import Journal, Total
from federation.network.link import Link, size_of
from federation.network.messages import Encrypted, Order, Position, Ready, Stop
from federation.operations import Mark, Operation, Program, Publish, Vector
from federation.plan import Plan
from vocab.errors import InputError

JOURNAL = "journal.sqlite"


@dataclass(frozen=True)
class Participant:
    """Everything here comes from the site's own machine. Only orders come from the coordinator."""

    study: Study
    code: str
    sites: tuple[str, ...]
    cipher: Cipher
    link: Link
    program: Callable[[Phase, site.Here, Plan], Program[Any]] = site.program

    def serve(self) -> NoReturn:
        """Carry out orders until the link raises Ended."""
        ready = Ready()
        while True:
            ready = self._answer(self.link.meet(ready, Order))

    @property
    def _folder(self) -> Path:
        return self.study.site_folder(self.code)

    def _answer(self, order: Order) -> Ready:
        try:
            with _one_at_a_time(self._folder / ".network.lock"):
                return self._carry_out(order)
        except (Refusal, InputError) as error:
            return Ready(stop=Stop(refused=isinstance(error, Refusal), reason=str(error)))
        except Exception as error:
            # Its text could quote a row, so that stays in the site's own log.
            logging.getLogger(__name__).exception("The study failed here")
            reason = f"it failed ({type(error).__name__}); its kit's log.txt has the details"
            return Ready(stop=Stop(refused=False, reason=reason))

    def _carry_out(self, order: Order) -> Ready:
        if order.phase == "forget":
            (self._folder / JOURNAL).unlink(missing_ok=True)
            return Ready()
        plan = _understood(order)
        with closing(Journal(self._folder / JOURNAL, self._subject(plan))) as journal:
            if order.phase == "train":
                return self._train(plan, journal)
            # What an interrupted attempt has spent must not count against resuming it.
            here = site.Here(self.study, self.code, self._folder / "models", journal.attempt())
            return self._drive(self.program(order.phase, here, plan), None)

    def _train(self, plan: Plan, journal: Journal) -> Ready:
        if set(plan.releases) != set(self.sites):
            raise Refusal(f"its kit is for a study of exactly these sites: {', '.join(self.sites)}")
        with workspace(self._folder / "models") as work:
            journal.start_at(self.link.meet(journal.position(), Position))
            here = site.Here(self.study, self.code, work / "built", journal.attempt())
            ready = self._drive(self.program("train", here, plan), journal)
            publish(here.models, self._folder / "models")
        return ready

    def _subject(self, plan: Plan) -> str:
        """A journal is replayed only if nothing that its run depended on has changed."""
        files = (self._folder / "site.yaml", self.study.output(self.code) / MANIFEST)
        own = [digest(path.read_bytes()) for path in files if path.exists()]
        return digest([version("omopfed"), plan.model_dump(mode="json"), own])

    def _drive(self, program: Program[Any], journal: Journal | None) -> Ready:
        published, costs = [], defaultdict[str, Cost](Cost)
        stage, step, answer, then = "", 0, None, time.monotonic()
        with closing(program):
            while operation := _next(program, answer):
                answer = None
                if isinstance(operation, Publish):
                    published.append(operation)
                elif isinstance(operation, Mark):
                    costs[stage].seconds += time.monotonic() - then
                    stage, then = operation.stage, time.monotonic()
                    self.link.mark(operation)
                else:
                    assert journal, "Only training may sum."
                    total = journal.total(step) or self._sum(journal, step, operation.vector)
                    costs[stage].bytes += total.bytes
                    step, answer = step + 1, total.vector
        costs[stage].seconds += time.monotonic() - then
        return Ready(published=published, costs=costs)

    def _sum(self, journal: Journal, step: int, vector: Vector) -> Total:
        check_range(vector)
        vector = journal.first_offer(step, np.asarray(vector, np.float64))
        offer = Encrypted(size=vector.size, blocks=self.cipher.encrypt(vector))
        answer = self.link.meet(offer, Encrypted)
        summed = self.cipher.decrypt(answer.blocks, offer.size)
        total = Total(summed, size_of(offer) + size_of(answer))
        journal.record(step, total)
        return total


def _understood(order: Order) -> Plan:
    try:
        return Plan.model_validate(order.plan)
    except ValidationError as error:
        settings = ", ".join(sorted({str(problem["loc"][0]) for problem in error.errors()}))
        raise Refusal(
            f"it does not accept the plan's {settings}. All parties need one version of omopfed"
        ) from None


def _next(program: Program[Any], answer: Vector | None) -> Operation | None:
    try:
        return program.send(answer)
    except StopIteration:
        return None


@contextmanager
def _one_at_a_time(lock: Path) -> Iterator[None]:
    """A job that resumes a study waits until the one before it has let go of the journal."""
    with lock.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
