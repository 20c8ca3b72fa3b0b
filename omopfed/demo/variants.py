"""A population as some hospitals would have it on file. None of this changes its truth."""

from dataclasses import replace

import pandas as pd

from omopfed.demo.frames import numbered
from omopfed.demo.population import Population

_EVENTS = ("diagnoses", "procedures", "results", "medications", "notes")


def with_false_patients(population: Population) -> tuple[Population, pd.Series]:
    """Add copies of a few patients and their visits. Return their ids, for a writer to mark."""
    patients, visits = population.patients, population.visits
    copied = patients[patients.merged_into.isna()][::200]
    last_patient = patients.patient.max()
    false = copied.assign(patient=copied.patient + last_patient)
    theirs = numbered(visits[visits.patient.isin(copied.patient)], "visit")
    visit = theirs.visit + visits.visit.max()
    theirs = theirs.assign(patient=theirs.patient + last_patient, visit=visit, account=visit)
    enlarged = replace(
        population,
        patients=pd.concat([patients, false], ignore_index=True),
        visits=pd.concat([visits, theirs], ignore_index=True),
    )
    return enlarged, false.patient


def with_vague_births(population: Population, periods: tuple[str, ...]) -> Population:
    """Cut a few birth dates back to the start of a period, `month` or `year`.

    `born_within` names it. It is done only where it changes nobody's age at any visit.
    """
    patients, visits = population.patients, population.visits
    person = patients.merged_into.fillna(patients.patient)
    period = (patients.patient % 20).map(dict(enumerate(periods)))
    period = period.mask(person.duplicated(keep=False))
    born = patients.birth_date
    cut = born.dt.to_period("M").dt.start_time.mask(
        period == "year", born.dt.to_period("Y").dt.start_time
    )
    anniversaries = pd.DataFrame({"cut": _day_in_year(cut), "true": _day_in_year(born)})
    at_visit = visits[["patient"]].join(anniversaries.set_index(patients.patient), on="patient")
    too_old = _day_in_year(visits.start).between(at_visit.cut, at_visit.true, inclusive="left")
    period = period.mask(patients.patient.isin(visits.patient[too_old]))
    vague = patients.assign(birth_date=born.mask(period.notna(), cut), born_within=period)
    return replace(population, patients=vague)


def _day_in_year(dates: pd.Series) -> pd.Series:
    return dates.dt.month * 100 + dates.dt.day


def at_two_facilities(population: Population) -> list[Population]:
    """Send every fourth person to a second facility, whose ids repeat those of the first."""
    patients = population.patients
    elsewhere = patients.merged_into.fillna(patients.patient) % 4 == 0
    return [_renumbered(population, patients[rows]) for rows in (~elsewhere, elsewhere)]


def _renumbered(population: Population, patients: pd.DataFrame) -> Population:
    """These patients' records, with every id that others refer to counted from 1 again."""
    visits = population.visits[population.visits.patient.isin(patients.patient)]
    patient_ids, visit_ids = _counted(patients.patient), _counted(visits.visit)

    def own(rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows[rows.patient.isin(patients.patient)]
        keys = {
            key: rows[key].factorize()[0] + 1 for key in rows.filter(["result", "order", "note"])
        }
        return rows.assign(
            patient=rows.patient.map(patient_ids), visit=rows.visit.map(visit_ids), **keys
        )

    return replace(
        population,
        patients=patients.assign(
            patient=patients.patient.map(patient_ids),
            merged_into=patients.merged_into.map(patient_ids).astype("Int64"),
        ),
        visits=own(visits).assign(account=visits.account.map(visit_ids)),
        **{name: own(getattr(population, name)) for name in _EVENTS},
    )


def _counted(ids: pd.Series) -> pd.Series:
    return pd.Series(range(1, len(ids) + 1), ids)
