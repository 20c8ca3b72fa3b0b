"""The patients and visits that a hospital would have on file for the drawn stays."""

import numpy as np
import pandas as pd

from omopfed.demo.frames import days, minutes, numbered, some, stack, text
from omopfed.demo.hospitals import Hospital

_FAMILY_NAMES = np.array(["Example", "Sample", "O'Test", "Fictif", "Muster"], object)
_GIVEN_NAMES = np.array(["Alex", "Sam", "Robin", "René", "Kim", "Noor", "Jo"], object)


def with_duplicate_records(stays: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Add `patient`, the record that holds the stay. Some first stays are under a duplicate."""
    first_of_several = ~stays.person.duplicated() & stays.person.duplicated(keep="last")
    misfiled = first_of_several & (rng.random(len(stays)) < 0.06)
    return stays.assign(patient=stays.person.mask(misfiled, stays.person.max() + misfiled.cumsum()))


def patients_of(stays: pd.DataFrame, hospital: Hospital, rng: np.random.Generator) -> pd.DataFrame:
    records = stays.drop_duplicates("patient", keep="last").reset_index(drop=True)
    ended, count = records.discharge_disposition, len(records)
    # Late enough not to precede any of the visits that follow a stay.
    at_home = records.discharged + days(rng.integers(21, 60, count))
    dies = (ended == "hospice") | (np.isinf(records.days_until) & (rng.random(count) < 0.02))
    death = records.discharged.where(ended == "death", at_home.where(dies))
    kept = ["patient", "birth_date", "sex", "race", "second_race", "ethnicity"]
    return records[[*kept, "residence", "postcode"]].assign(
        death=death.where(death < pd.Timestamp(hospital.covers[1]) + days(1)),
        merged_into=records.person.where(records.person != records.patient).astype("Int64"),
        family_name=_FAMILY_NAMES[records.person % len(_FAMILY_NAMES)],
        given_name=_GIVEN_NAMES[records.person % len(_GIVEN_NAMES)],
        street=text(records.person) + " Invented Road, Flat 2",
    )


def visits_of(stays: pd.DataFrame, hospital: Hospital, rng: np.random.Generator) -> pd.DataFrame:
    """Return the visits, each with the `stay` that it belongs to or lies beside, and its `role`."""
    first, last = map(pd.Timestamp, hospital.covers)
    beside = stack(*_before(stays, rng), *_after(stays, rng)).assign(planned=False)
    beside = beside[beside.start.between(first, last)]
    visits = stack(*_within(stays, rng), beside).sort_values(["start", "stay"], ignore_index=True)
    # One emergency visit in 200 has a mistyped discharge, for the quarantine.
    mistyped = visits.index[visits.role == "emergency"][199::200]
    visits.loc[mistyped, "end"] -= days(365)
    return numbered(visits, "visit")


def _visits(stays: pd.DataFrame, role: str, kind: str, **columns: object) -> pd.DataFrame:
    given = {"role": role, "kind": kind, "status": "valid", **columns}
    return stays[["stay", "patient"]].assign(**given)


def _within(stays: pd.DataFrame, rng: np.random.Generator) -> list[pd.DataFrame]:
    """A stay is one visit, or two if the patient was discharged and taken back the same day."""
    count = len(stays)
    short = (stays.length_of_stay_days <= 1) & (rng.random(count) < 0.5)
    split = (stays.length_of_stay_days >= 2) & ~stays.is_open & (rng.random(count) < 0.04)
    noon = stays.day + days(1) + minutes(12 * 60)
    planned = pd.Series(rng.random(count) < 0.15, stays.index)
    main = _visits(
        stays,
        "main",
        "inpatient",
        start=stays.admitted.mask(split, noon + minutes(150)),
        end=stays.discharged.mask(stays.is_open),
        disposition=stays.discharge_disposition.mask(stays.is_open),
        planned=planned,
        on_ward=(stays.admitted + minutes(120)).mask(split | planned),
    )
    lead_in = main.assign(role="lead_in", start=stays.admitted, end=noon, disposition="home")
    return [main.assign(kind=main.kind.mask(short, "observation")), lead_in[split]]


def _before(stays: pd.DataFrame, rng: np.random.Generator) -> list[pd.DataFrame]:
    """Clinic visits since the last stay, and some that are too old to count."""

    def clinic(rows: pd.DataFrame, role: str, days_before: np.ndarray) -> pd.DataFrame:
        start = rows.day - days(days_before) + minutes(9 * 60)
        return _visits(rows, role, "outpatient", start=start, end=start + minutes(40))

    recent = some(rng, stays[stays.days_since >= 2], 0.3)
    old = some(rng, stays.drop_duplicates("person"), 0.05)
    return [
        clinic(recent, "clinic", rng.integers(1, recent.days_since.clip(upper=366).astype(int))),
        clinic(old, "old_clinic", rng.integers(366, 500, len(old))),
    ]


def _after(stays: pd.DataFrame, rng: np.random.Generator) -> list[pd.DataFrame]:
    """Visits soon after discharge that are not readmissions."""
    free = stays[(stays.days_until >= 2) & stays.discharge_disposition.isin(["home", "facility"])]

    def visit(share: float, role: str, kind: str) -> pd.DataFrame:
        rows = some(rng, free, share)
        days_after = rng.integers(1, rows.days_until.clip(upper=20).astype(int))
        start = rows.discharged.dt.normalize() + days(days_after) + minutes(13 * 60)
        return _visits(rows, role, kind, start=start, end=start + minutes(300), disposition="home")

    never_came = {"end": None, "disposition": None}
    return [
        visit(0.12, "emergency", "emergency"),
        visit(0.02, "rehabilitation", "non_acute"),
        visit(0.02, "cancelled", "inpatient").assign(status="cancelled", **never_came),
        visit(0.02, "booked", "inpatient").assign(status="planned", **never_came),
    ]
