"""The checks that a row passes or fails by itself, as SQL over a table in its context.

Limits are DataQualityDashboard's defaults. They follow from a field's name and type.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from contracts.cdm import Field, cdm_tables

DAYS_AFTER_DEATH, DAYS_FROM_VISIT = 60, 7
_FIRST_DAY = {"person": "1850-01-01", "cdm_source": "2000-01-01"}
_LEAST = {
    **dict.fromkeys(("day_of_birth", "month_of_birth", "days_supply", "quantity"), 1),
    **dict.fromkeys(("condition_occurrence_count", "drug_exposure_count"), 1),
    **dict.fromkeys(("refills", "gap_days", "dose_value"), 0),
    "year_of_birth": 1850,
    "drug_exposure.quantity": 1e-7,
}
_MOST = {"day_of_birth": 31, "month_of_birth": 12, "days_supply": 365, "refills": 24}
# Results and notes can be filed long after a death, so only `plausibleBeforeDeath` asks of them.
_NOT_CARE = {"measurement", "observation", "note", "specimen", "payer_plan_period"}
_OVERLAPS = """observation_period_start_date <= date_add(max(observation_period_end_date) OVER (
    PARTITION BY person_id ORDER BY observation_period_start_date, observation_period_id
    ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 1)"""


@dataclass(frozen=True)
class Rule:
    type: str
    field: str
    fault: str
    among: str = "true"
    most: float = 0  # The share of those rows that may have the fault.


def row_rules(table: str, last_day: date) -> list[Rule]:
    rules = [rule for field in cdm_tables()[table] for rule in _of_field(table, field, last_day)]
    if table == "observation_period":
        rules.append(Rule("measureObservationPeriodOverlap", "person_id", _OVERLAPS))
    return rules


def found_flag(field: Field) -> str:
    """The context's column that is not null if the row that this field refers to exists."""
    return f"_has_{field.name}"


def _of_field(table: str, field: Field, last_day: date) -> Iterator[Rule]:
    name, empty = field.name, lacks_value(field.name)
    yield Rule("measureValueCompleteness", name, empty, most=0 if field.required else 1)
    if field.required:
        yield Rule("isRequired", name, empty)
    if field.references:
        yield Rule("isForeignKey", name, f"{found_flag(field)} IS NULL", has_value(name))
    if field.type in ("date", "timestamp_ntz"):
        yield from _of_date(table, name, last_day)
        return
    least = _LEAST.get(f"{table}.{name}", _LEAST.get(name))
    most = last_day.year + 1 if name == "year_of_birth" else _MOST.get(name)
    if least is not None:
        yield Rule("plausibleValueLow", name, f"{name} < {least}", has_value(name), 0.01)
    if most is not None:
        yield Rule("plausibleValueHigh", name, f"{name} > {most}", has_value(name), 0.01)


def _of_date(table: str, name: str, last_day: date) -> Iterator[Rule]:
    names = [field.name for field in cdm_tables()[table]]
    day, filled = f"CAST({name} AS date)", has_value(name)
    first_day = _FIRST_DAY.get(table, "1950-01-01")
    yield Rule("plausibleValueLow", name, f"{day} < DATE '{first_day}'", filled, 0.01)
    yield Rule("plausibleValueHigh", name, f"{day} > DATE '{last_day}'", filled, 0.01)
    start = _start_of(table, name)
    if start:
        reversed_ = f"{day} < CAST({start} AS date)"
        most = 0 if table == "cdm_source" else 0.01
        yield Rule("plausibleTemporalAfter", name, reversed_, filled, most)
        most = 0 if table == "observation_period" else most
        if name != "verbatim_end_date":  # That is the source's own, right or wrong.
            yield Rule("plausibleStartBeforeEnd", start, reversed_, filled, most)
    if "person_id" not in names or table == "person":
        return
    yield Rule("plausibleAfterBirth", name, f"{day} < _born", filled, 0.01)
    if not start:
        yield Rule("plausibleTemporalAfter", name, f"{day} < _born", filled, 0.01)
    if table != "death":
        late = f"{day} > date_add(_died, {DAYS_AFTER_DEATH})", f"{filled} AND _died IS NOT NULL"
        yield Rule("plausibleBeforeDeath", name, *late, 0.01)
        if table not in _NOT_CARE and not name.endswith("era_end_date"):
            yield Rule("plausibleDuringLife", name, *late, 0.01)
    in_visit = "visit_occurrence_id" in names and table != "visit_occurrence"
    if in_visit and name.endswith("_date") and (not start or table == "visit_detail"):
        outside = (
            f"{name} < date_sub(_visit_start, {DAYS_FROM_VISIT}) "
            f"OR {name} > date_add(_visit_end, {DAYS_FROM_VISIT})"
        )
        most = 0.01 if table == "visit_detail" else 0.05
        yield Rule("withinVisitDates", name, outside, "_visit_start IS NOT NULL", most)


def _start_of(table: str, name: str) -> str | None:
    """The field that holds the start of which this one is the end."""
    names = [field.name for field in cdm_tables()[table]]
    special = {
        "verbatim_end_date": "drug_exposure_start_date",
        "cdm_release_date": "source_release_date",
    }
    candidates = (special.get(name), name.replace("_end_", "_start_"), name.replace("_end_", "_"))
    return next((each for each in candidates if each in names and each != name), None)


def has_value(name: str) -> str:
    return f"{name} IS NOT NULL"


def lacks_value(name: str) -> str:
    return f"`{name}` IS NULL"
