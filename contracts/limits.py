"""The part of a contract that judges a site's data as a whole, and says which checks only warn."""

from fnmatch import fnmatchcase

from pydantic import Field, field_validator

from contracts.documents import Document
from contracts.features import Span
from vocab.errors import closest

USUALLY_WARN = tuple(
    f"dqd.{name}"
    for name in (
        *("measurePersonCompleteness", "measureConditionEraCompleteness"),
        "standardConceptRecordCompleteness",
        *("sourceConceptRecordCompleteness", "sourceValueCompleteness"),
        *("plausibleValueLow", "plausibleValueHigh", "plausibleTemporalAfter"),
        *("plausibleDuringLife", "plausibleBeforeDeath", "withinVisitDates"),
        *("plausibleGender", "plausibleGenderUseDescendants", "plausibleUnitConceptIds"),
    )
)
# The checks on distributions that belong to no one feature. An unusual hospital may waive them.
WAIVABLE = (
    *USUALLY_WARN,
    *("dqd.plausibleAfterBirth", "label.rate", "stays.alive", "stays.distinct", "stays.closed"),
    *("stays.long_enough", "stays.diagnoses", "stays.medications", "sex.agrees"),
    *("events.steady", "events.in_stay"),
)
# Schema, key and unit checks are not among these, so no contract can make them warnings.
_MAY_WARN = (*WAIVABLE, "rows.quarantined", "rows.complete", "covers.admissions")
_OF_A_FEATURE = ("complete", "range", "centre", "codes")


class Limits(Document):
    """The thresholds of the checks on a site as a whole."""

    max_quarantined: float = Field(default=0.01, ge=0, le=1)
    """The share of a table's rows that may be lost."""
    max_without_unit: float = Field(default=0.01, ge=0, le=1)
    """The share of a feature's results that may lack a known, confirmed unit."""
    max_impossible: float = Field(default=0.01, ge=0, le=1)
    """The share of a feature's results that may be impossible."""
    min_monthly_admissions: float = Field(default=0.25, ge=0, le=1)
    """A month's admissions, as a share of the usual month's."""
    min_monthly_events: float = Field(default=0.25, ge=0, le=1)
    """A month's records per admission, as a share of the usual month's."""
    max_outside_stay: float = Field(default=0.05, ge=0, le=1)
    """The share of results, drugs or procedures that may lie far outside their stay."""
    max_odd_stays: float = Field(default=0.01, ge=0, le=1)
    """The share of stays that may begin after death, be copies, or never end."""
    max_brief_stays: float = Field(default=0.1, ge=0, le=1)
    """The share of stays that may be too brief to be stays."""
    max_empty_stays: float = Field(default=0.2, ge=0, le=1)
    """The share of index stays that may have no diagnosis, or no drug."""
    label_rate: Span = (0.01, 0.7)
    """The lowest and highest possible rate of the label."""
    warn: tuple[str, ...] = USUALLY_WARN
    """The checks that [only warn](checks.md#which-checks-only-warn)."""

    @field_validator("warn")
    @classmethod
    def _may_warn(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if name not in _MAY_WARN and name.rpartition(".")[2] not in _OF_A_FEATURE:
                raise ValueError(
                    f"`{name}` is not a check that may only warn{closest(name, _MAY_WARN)}"
                )
        return names

    def only_warns(self, check: str) -> bool:
        return any(fnmatchcase(check, name) for name in self.warn)
