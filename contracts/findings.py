"""What a run found out about a site's data. These are exact, and stay at the site."""

from dataclasses import dataclass, field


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
    # The 5th, 25th, 50th, 75th and 95th percentiles in `canonical`: its own, and those expected.
    canonical: str | None = None
    percentiles: tuple[float, ...] = ()
    expected: tuple[float, ...] = ()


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
class Stream:
    """The records of one kind, or the results of one analyte, over time."""

    name: str
    by_month: dict[str, int]
    linked: int  # To a stay.
    outside: int  # Linked, but dated well before or after it.


@dataclass(frozen=True)
class StayTallies:
    all: Tally
    index: Tally
    after_death: Tally
    copies: Tally
    left_open: Tally
    brief: Tally
    # Of the index stays: those with no such record at all.
    no_diagnoses: Tally
    no_medications: Tally


@dataclass(frozen=True)
class Coverage:
    """How much of one kind of record has a standard concept."""

    kind: str
    rows: int
    mapped_rows: int
    codes: int
    mapped_codes: int


@dataclass(frozen=True)
class Findings:
    account: list[TableAccount]
    flow: list[FlowStep]
    unused_files: list[str] = field(default_factory=list)
    unread: dict[str, int] = field(default_factory=dict)
    unknown_values: list[UnknownValue] = field(default_factory=list)
    coverage: list[Coverage] = field(default_factory=list)
    unmapped: list[UnmappedCode] = field(default_factory=list)
    mappings: MappingUse | None = None
    units: list[UnitFinding] = field(default_factory=list)
    proposed_mappings: str | None = None  # The fixes of `units`, as a mapping file.
    analytes: dict[str, AnalyteTally] = field(default_factory=dict)
    # By feature: the rows behind it, and those not understood.
    coded: dict[str, tuple[Tally, Tally]] = field(default_factory=dict)
    months: list[Month] = field(default_factory=list)
    streams: list[Stream] = field(default_factory=list)
    stays: StayTallies | None = None
