"""The part of a contract that judges a site's data as a whole, and says which checks only warn."""

from fnmatch import fnmatchcase

from pydantic import Field, field_validator

from contracts.documents import Document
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
    """docs/checks.md describes each one."""

    max_quarantined: float = Field(default=0.01, ge=0, le=1)
    max_without_unit: float = Field(default=0.01, ge=0, le=1)
    max_impossible: float = Field(default=0.01, ge=0, le=1)
    min_monthly_admissions: float = Field(default=0.25, ge=0, le=1)
    min_monthly_events: float = Field(default=0.25, ge=0, le=1)
    max_outside_stay: float = Field(default=0.05, ge=0, le=1)
    max_odd_stays: float = Field(default=0.01, ge=0, le=1)
    max_brief_stays: float = Field(default=0.1, ge=0, le=1)
    max_empty_stays: float = Field(default=0.2, ge=0, le=1)
    label_rate: tuple[float, float] = (0.01, 0.7)
    warn: tuple[str, ...] = USUALLY_WARN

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
