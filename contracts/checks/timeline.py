"""Checks on when things happened: gaps inside `covers`, and events that stray from their stay."""

from collections.abc import Collection
from statistics import median

from contracts.checks.check import Check, Trace, quoted, rests_on
from contracts.contract import Contract
from contracts.features import Condition, IngredientCount, LastResult, Procedure
from contracts.findings import Findings, Month, StayTallies, Stream, Tally
from contracts.limits import Limits

# With fewer in the usual month, an empty month could be chance. Events come in bunches.
ENOUGH_ADMISSIONS, ENOUGH_EVENTS = 20, 50
DAYS_FROM_STAY = 2
STRAYS = (
    f"CAST(time AS date) < date_sub(CAST(admitted AS date), {DAYS_FROM_STAY}) "
    f"OR CAST(time AS date) > date_add(CAST(discharged AS date), {DAYS_FROM_STAY})"
)
BRIEF_HOURS, OPEN_DAYS = 2, 180
IN_EVERY_STAY = ("diagnoses", "medications")
KIND_OF = {Condition: "diagnoses", Procedure: "procedures", IngredientCount: "medications"}
_ODD = {
    "alive": (
        "Few stays begin after the patient's death",
        "Such stays are taken to end in death. Look for placeholder or misplaced death dates.",
    ),
    "distinct": (
        "Few stays are copies of another patient's",
        "Patients may be in the extract twice, under two ids. Export one id, or list the merges.",
    ),
    "closed": (
        f"Few stays are still open after {OPEN_DAYS} days",
        "Open stays are no index stays. Look for discharge times that were not exported.",
    ),
    "long_enough": (
        f"Few stays last under {BRIEF_HOURS} hours",
        "Look for clinic or emergency visits that are classed as stays.",
    ),
} | {
    kind: (
        f"Few index stays have no {kind} at all",
        "Their features would read as zero. Look for a missing part of a file.",
    )
    for kind in IN_EVERY_STAY
}


def timeline_checks(
    findings: Findings, contract: Contract, unavailable: Collection[str]
) -> list[Check]:
    if findings.stays is None:
        return []
    features = [each for name, each in contract.features.items() if name not in unavailable]
    needed = {KIND_OF.get(type(each)) for each in features}
    needed |= {each.analyte for each in features if isinstance(each, LastResult)}
    streams = [stream for stream in findings.streams if stream.name in needed]
    return [
        _admissions(findings.months, contract),
        _steady(streams, findings.months, contract),
        _in_stay([stream for stream in streams if stream.name != "diagnoses"], contract),
        *_odd_stays(findings.stays, needed, contract.limits),
    ]


def _usual(months: list[Month]) -> int:
    """The usual month is the median admission's, which no number of empty months can drag down."""
    counts = sorted(month.admissions for month in months)
    usual, seen = 0, 0
    for usual in counts:
        if (seen := seen + usual) * 2 >= sum(counts):
            break
    return usual


def _admissions(months: list[Month], contract: Contract) -> Check:
    usual, least = _usual(months), contract.limits.min_monthly_admissions
    applies = usual >= ENOUGH_ADMISSIONS
    return Check(
        name="covers.admissions",
        title="Admissions do not collapse inside `covers`",
        observed=min(month.admissions for month in months) / usual if applies else None,
        form="share",
        least=least,
        advice="Readmissions in these months would go unseen. Correct `covers` in site.yaml.",
        details=[
            f"{month.month}: {month.admissions:,} against a usual {usual:,}"
            for month in months
            if applies and month.admissions < least * usual
        ],
        applies=applies,
    )


def _steady(streams: list[Stream], months: list[Month], contract: Contract) -> Check:
    """The last month is left out: its stays may not have been coded yet."""
    busy = [month for month in months[:-1] if month.admissions >= ENOUGH_ADMISSIONS]
    shares: dict[str, float] = {}
    for stream in streams if busy else ():
        rates = {m.month: stream.by_month.get(m.month, 0) / m.admissions for m in busy}
        usual = median(filter(None, rates.values())) if any(rates.values()) else 0
        judged = (month.month for month in busy if usual * month.admissions >= ENOUGH_EVENTS)
        shares |= {f"{stream.name} in {month}": rates[month] / usual for month in judged}
    least = contract.limits.min_monthly_events
    return Check(
        name="events.steady",
        title="The records behind the features do not stop in any month",
        observed=min(shares.values(), default=None),
        form="share",
        least=least,
        advice="Look for a missing part of a file, or a new local code that is not mapped.",
        details=[
            f"{place}: {share:.0%} of usual" for place, share in shares.items() if share < least
        ],
        applies=bool(shares),
    )


def _in_stay(streams: list[Stream], contract: Contract) -> Check:
    """Only a stream with enough linked events is judged, so that one stray row blocks nothing."""
    judged = {s.name: s.outside / s.linked for s in streams if s.linked >= ENOUGH_EVENTS}
    most = contract.limits.max_outside_stay
    straying = [name for name, share in judged.items() if share > most]
    return Check(
        name="events.in_stay",
        title=f"Results, drugs and procedures lie within {DAYS_FROM_STAY} days of their stay",
        observed=max(judged.values(), default=None),
        form="share",
        most=most,
        advice="Look for shifted dates, swapped days and months, and wrong visit ids.",
        details=[f"{name}: {judged[name]:.1%}" for name in straying],
        traces=[
            Trace("detail/events", f"{quoted(name)} IN (kind, analyte) AND ({STRAYS})")
            for name in straying
        ],
        applies=bool(judged),
    )


def _odd_stays(stays: StayTallies, needed: Collection[object], limits: Limits) -> list[Check]:
    def check(name: str, flag: str, among: Tally, most: float) -> Check:
        odd: Tally = getattr(stays, flag)
        title, advice = _ODD[name]
        return Check(
            name=f"stays.{name}",
            title=title,
            observed=odd.count / among.count if among.count else None,
            form="share",
            most=most,
            patients=rests_on(odd, among),
            advice=advice,
            traces=[Trace("detail/visits", flag)],
            applies=among.count >= ENOUGH_EVENTS,
        )

    return [
        check("alive", "after_death", stays.all, limits.max_odd_stays),
        check("distinct", "copies", stays.all, limits.max_odd_stays),
        check("closed", "left_open", stays.all, limits.max_odd_stays),
        check("long_enough", "brief", stays.all, limits.max_brief_stays),
        *(
            check(kind, f"no_{kind}", stays.index, limits.max_empty_stays)
            for kind in IN_EVERY_STAY
            if kind in needed
        ),
    ]
