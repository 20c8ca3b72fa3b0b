"""The diagnoses, procedures, drugs and notes that give each stay its drawn features.

The functions take `visits` joined to their stay's columns. Besides the records that count, they
add decoys that would change a feature if a source took them at face value.
"""

import numpy as np
import pandas as pd

from omopfed.demo.catalogue import CONDITIONS, DIAGNOSES, DRUGS, PROCEDURES
from omopfed.demo.frames import minutes, numbered, some, stack, text


def _coded(
    visits: pd.DataFrame, codes: pd.Index, rng: np.random.Generator, status: str = "valid"
) -> pd.DataFrame:
    code = text(pd.Series(rng.choice(codes, len(visits)), visits.index))
    return visits[["patient", "visit"]].assign(time=visits.start, code=code, status=status)


def diagnoses_of(visits: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    main, clinic, old = (visits[visits.role == role] for role in ("main", "clinic", "old_clinic"))
    complaints = DIAGNOSES.index[DIAGNOSES.shows == ""]
    parts = [_coded(visits[visits.role.isin(["main", "emergency"])], complaints, rng)]
    for condition in CONDITIONS:
        codes = DIAGNOSES.index[DIAGNOSES.shows == condition]
        # A condition that the clinic recorded is not coded again in the stay.
        at_clinic = some(rng, clinic[clinic[condition]], 0.5)
        parts += [
            _coded(at_clinic, codes, rng),
            _coded(main[main[condition] & ~main.stay.isin(at_clinic.stay)], codes, rng),
            _coded(some(rng, old, 0.3), codes, rng),
            _coded(some(rng, clinic, 0.02), codes, rng, "in_error"),
            _coded(some(rng, clinic, 0.02), codes, rng, "unconfirmed"),
        ]
    return numbered(stack(*parts), "diagnosis")


def procedures_of(visits: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    main = visits[visits.role == "main"]
    major = _coded(main[main.procedure_flag], PROCEDURES.index[PROCEDURES.major], rng)
    minor = _coded(some(rng, main, 0.15), PROCEDURES.index[~PROCEDURES.major], rng)
    done = stack(major, minor).drop(columns="status")
    return numbered(done.assign(time=done.time + minutes(150)), "procedure")


def medications_of(visits: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    main = visits[visits.role == "main"]
    rows, drugs = np.nonzero(main.drugs.to_numpy()[:, None] >> np.arange(len(DRUGS)) & 1)
    prescribed = main[["patient", "visit", "start", "end"]].iloc[rows].reset_index(drop=True)
    prescribed = prescribed.rename(columns={"start": "time"})
    orders = stack(
        prescribed.assign(code=DRUGS.index[drugs], status="valid"),
        _coded(some(rng, main, 0.1), DRUGS.index, rng, "cancelled"),
        _coded(some(rng, visits[visits.role == "clinic"], 0.3), DRUGS.index, rng),
    )
    orders = numbered(orders.assign(time=orders.time + minutes(30), type="prescription"), "order")
    due = orders[orders.end.notna()].drop(columns="end").assign(type="administration")
    given, missed = some(rng, due, 0.3), some(rng, due, 0.02)
    every = stack(
        orders,
        given.assign(time=given.time + minutes(100)),
        missed.assign(time=missed.time + minutes(130), status="not_done"),
    )
    return numbered(every, "medication")


def notes_of(visits: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    noted = some(rng, visits[(visits.role == "main") & visits.end.notna()], 0.1)
    lines = "Discharged after " + text(noted.length_of_stay_days) + ' days.\nFeels "much better".'
    return numbered(noted[["patient", "visit"]].assign(time=noted.end, text=lines), "note")
