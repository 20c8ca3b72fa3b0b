"""A check, and its result."""

from dataclasses import dataclass, field
from typing import Any, Literal

Status = Literal["pass", "fail", "waived", "could not run"]


@dataclass(frozen=True)
class Check:
    """A figure that must lie within limits."""

    name: str
    title: str  # Shared, so it holds nothing from the data.
    observed: float | None  # None if there was nothing to measure.
    form: Literal["count", "share", "number"]
    least: float | None = None
    most: float | None = None
    # The size of the smallest group of patients that `observed` tells of. None keeps it private.
    patients: int | None = None
    advice: str = ""  # Shared.
    details: list[str] = field(default_factory=list)  # For the site alone.
    # An expectation that judges the cohort's own rows. Without one, `observed` is judged.
    on_cohort: tuple[str, dict[str, Any]] | None = None


@dataclass(frozen=True)
class Result:
    check: Check
    status: Status
    waiver: str | None = None

    @property
    def blocks(self) -> bool:
        return self.status not in ("pass", "waived")


def none_of(name: str, title: str, faults: dict[str, int], advice: str) -> Check:
    """A check that allows no fault at all, from the number of faults in each place."""
    details = [f"{place}: {count:,}" for place, count in faults.items() if count]
    total = sum(faults.values())
    return Check(
        name,
        title,
        total,
        "count",
        most=0,
        patients=None if total else 0,
        advice=advice,
        details=details,
    )


def smallest_group(*patients: int) -> int:
    """A share tells of those inside it and those outside. An empty side tells of nobody."""
    return min(filter(None, patients), default=0)
