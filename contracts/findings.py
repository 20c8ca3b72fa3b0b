"""What a run found out about a site's data. These are exact, and stay at the site."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tally:
    """A count, and how many patients it rests on."""

    count: int = 0
    patients: int = 0


@dataclass(frozen=True)
class Fate:
    """What became of some of a table's rows."""

    outcome: str  # written, merged, skipped, quarantined, or `lookup`
    reason: str | None
    about: str | None
    rows: int
    patients: int


@dataclass(frozen=True)
class TableAccount:
    table: str
    files: list[str]
    read: int
    expected: int | None  # By the analyst's row counts.
    absent_columns: list[str]
    fates: list[Fate]

    def rows(self, outcome: str) -> int:
        return sum(fate.rows for fate in self.fates if fate.outcome == outcome)


@dataclass(frozen=True)
class UnknownValue:
    category: str
    value: str
    rows: int


@dataclass(frozen=True)
class UnmappedCode:
    kind: str
    system: str
    code: str
    name: str | None
    rows: int


@dataclass(frozen=True)
class MappingUse:
    lines: int
    applied: int
    aimless: list[str]  # Where lines stand whose target has no standard concept.


@dataclass(frozen=True)
class UnitFinding:
    """One code's numeric results under one label."""

    code: str
    name: str | None
    analyte: str | None
    stated: str | None
    unit: str | None
    origin: str | None
    rows: int
    patients: int
    doubted: bool
    problem: str | None
    fix: dict[str, str | float | None] | None  # A line for a mapping file.


@dataclass(frozen=True)
class AnalyteTally:
    """An analyte's numeric results."""

    results: Tally
    without_unit: Tally  # Those with an inferred unit are among them.
    impossible: Tally


@dataclass(frozen=True)
class FlowStep:
    step: str
    about: str
    count: int
    patients: int


@dataclass(frozen=True)
class Month:
    month: str
    admissions: int


@dataclass(frozen=True)
class Findings:
    account: list[TableAccount]
    unused_files: list[str]
    unread: dict[str, int]
    unknown_values: list[UnknownValue]
    unmapped: list[UnmappedCode]
    mappings: MappingUse
    units: list[UnitFinding]
    proposed_mappings: str | None  # The fixes of `units`, as a mapping file.
    analytes: dict[str, AnalyteTally]
    coded: dict[
        str, tuple[Tally, Tally]
    ]  # By feature: the rows behind it, and those not understood.
    flow: list[FlowStep]
    months: list[Month]
