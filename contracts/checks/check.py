"""A check, and its result."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from contracts.findings import Tally

Status = Literal["pass", "fail", "waived", "not applicable", "could not run"]
A_FAULT_OF_OURS = (
    "The job should never write this. If nobody changed the output, tell omopfed's maintainers."
)


@dataclass(frozen=True)
class Trace:
    """Where `omopfed explain` finds a failed check's rows: a folder of the output, and SQL."""

    table: str
    where: str


@dataclass(frozen=True)
class Check:
    """A figure that must lie within limits."""

    name: str
    title: str  # Shared, so it holds nothing from the data.
    observed: float | None  # None if it could not be measured.
    form: Literal["count", "share", "number"]
    least: float | None = None
    most: float | None = None
    # The size of the smallest group of patients that `observed` tells of. None keeps it private.
    patients: int | None = None
    advice: str = ""  # Shared.
    details: list[str] = field(default_factory=list)  # For the site alone.
    traces: list[Trace] = field(default_factory=list)  # For the site alone.
    applies: bool = True


@dataclass(frozen=True)
class Result:
    check: Check
    status: Status
    only_warns: bool = False
    waiver: str | None = None

    @property
    def blocks(self) -> bool:
        """A check that could not run has not passed, whatever its failure would have meant."""
        return self.status == "could not run" or (self.status == "fail" and not self.only_warns)


def none_of(
    name: str, title: str, faults: dict[str, int], advice: str, traces: Iterable[Trace] = ()
) -> Check:
    """A check that allows no fault at all, from the number of faults in each place."""
    details = [f"{place}: {count:,}" for place, count in faults.items() if count]
    total = sum(faults.values())
    patients = None if total else 0
    return Check(name, title, total, "count", None, 0, patients, advice, details, list(traces))


def quoted(text: str) -> str:
    """Any text as SQL, in a form that no character of it can break out of."""
    return f"CAST(unhex('{text.encode().hex()}') AS string)"


def smallest_group(*patients: int) -> int:
    """A share tells of those inside it and those outside. An empty side tells of nobody."""
    return min(filter(None, patients), default=0)


def rests_on(part: Tally, whole: Tally) -> int:
    """The rest belongs to at least the patients with no row in the part, and at least to one."""
    rest = max(whole.patients - part.patients, 1) if part.count < whole.count else 0
    return smallest_group(part.patients, rest)
