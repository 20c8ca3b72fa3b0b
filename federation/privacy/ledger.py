"""A site's record of the privacy that it has spent, across studies."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from contracts.formats import Format
from contracts.privacy import Privacy
from contracts.publishing import write_whole
from contracts.release import Refusal
from federation.figures import Figures
from federation.plan import Plan
from federation.privacy.accounting import Charge, affordable, price, spent
from federation.privacy.dpsgd import noisy_count
from vocab.errors import InputError

FORMAT = Format(
    "privacy ledger",
    1,
    "Restore it from a backup.\nDeleting it would forget privacy that has been spent.",
)


class Entry(BaseModel):
    attempt: str
    study: str
    time: datetime
    charge: Charge
    patients: float  # With its noise, which a resumed study must not draw again.


ENTRIES = TypeAdapter(list[Entry])


@dataclass(frozen=True)
class Ledger:
    folder: Path
    budget: Privacy

    @property
    def path(self) -> Path:
        return self.folder / "privacy-ledger.json"

    def check(self, resumed: str | None = None) -> None:
        """Refuse a study that the budget cannot pay for. A resumed attempt is not paid twice."""
        charges = [each.charge for each in self._read() if each.attempt != resumed]
        if not affordable(self.budget, charges):
            used = spent(charges, self.budget.delta)
            raise Refusal(
                f"its privacy budget is spent: it has used ε = {used:.2f} of "
                f"{self.budget.epsilon:g}, and another study would pass that"
            )

    def pay(self, attempt: str, plan: Plan, patients: int) -> Entry:
        """Charge the whole study before anything is sent, so that a crash cannot lose a charge."""
        with self._locked():
            entries = self._read()
            for entry in entries:
                if (entry.attempt, entry.study) == (attempt, _identity(plan)):
                    return entry
            self.check()
            charge = price(self.budget, [each.charge for each in entries], plan)
            entry = Entry(
                attempt=attempt,
                study=_identity(plan),
                time=datetime.now(UTC),
                charge=charge,
                patients=noisy_count(patients, charge),
            )
            self._write([*entries, entry])
            return entry

    def statement(self, entry: Entry) -> Figures:
        """Depends on the settings alone, so it may be published."""
        delta = self.budget.delta
        return {
            "epsilon": self.budget.epsilon,
            "delta": delta,
            "this_study": spent([entry.charge], delta),
            "spent": spent([each.charge for each in self._read()], delta),
            "noise": entry.charge.training.noise,
        }

    def _read(self) -> list[Entry]:
        if not self.path.exists():
            self._refuse_if_lost()
            return []
        return ENTRIES.validate_python(FORMAT.read_json(self.path)["entries"])

    def _write(self, entries: list[Entry]) -> None:
        stored = {"entries": ENTRIES.dump_python(entries, mode="json")}
        write_whole(self.path, FORMAT.as_json(stored))
        self._witness.touch()

    @property
    def _witness(self) -> Path:
        return self.folder / ".privacy-spent"

    def _refuse_if_lost(self) -> None:
        if self._witness.exists():
            raise InputError(
                f"{self.path} is missing, but this site has spent privacy. Restore it from a "
                f"backup.\nTo count the whole budget as unspent instead, delete {self._witness}."
            )

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with (self.folder / ".privacy-ledger.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def _identity(plan: Plan) -> str:
    """The id is the coordinator's word, so what was paid for is spelt out beside it."""
    return (
        f"{plan.id}: {'+'.join(plan.models)}, {plan.rounds}x{plan.local_epochs}, seed {plan.seed}"
    )
