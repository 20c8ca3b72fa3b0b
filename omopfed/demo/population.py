"""A hospital's records in no vendor's form, and the cohort that they must give."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from omopfed.demo import events
from omopfed.demo.catalogue import tests_at
from omopfed.demo.frames import numbered, stack
from omopfed.demo.hospitals import Hospital
from omopfed.demo.results import half_of, results_of
from omopfed.demo.stays import draw_stays, truth_of
from omopfed.demo.visits import patients_of, visits_of, with_duplicate_records


@dataclass(frozen=True)
class Population:
    """Ids are integers, times are on the wall clock, and words are those of etl/categories.yaml.

    Every event has an id of its own, a `patient`, a `visit` and a `time`. A writer may leave out
    rows whose `status` is not `valid`, if its vendor has no way to mark them.
    """

    # patient, birth_date, sex, race, second_race, ethnicity, residence, postcode, death,
    # family_name, given_name, street, and merged_into if it duplicates another record.
    patients: pd.DataFrame
    # visit, patient, kind (the class), start, end, disposition, planned, status (valid, cancelled,
    # planned), on_ward (the end of an emergency phase), and account, which a stay's visits share.
    visits: pd.DataFrame
    # diagnosis, code (a row of DIAGNOSES), status (valid, in_error, unconfirmed). Only outpatient
    # visits have rows that are not valid. The time is the visit's start.
    diagnoses: pd.DataFrame
    # procedure, code (a row of PROCEDURES).
    procedures: pd.DataFrame
    # result, test (a row of `tests`), value (text, such as 120/80 or <0.01), unit, comment,
    # status (valid, preliminary, in_error), and earlier_value if it was corrected.
    results: pd.DataFrame
    # medication, order, code (a row of DRUGS), type (prescription, administration), end,
    # status (valid, cancelled, not_done). An administration shares `order` with its prescription.
    medications: pd.DataFrame
    # note, text.
    notes: pd.DataFrame
    tests: pd.DataFrame
    truth: pd.DataFrame

    def results_with_pressures_apart(self) -> pd.DataFrame:
        """Return `results` with 120/80 as two rows. All get new ids; `panel` is the old one."""
        results = self.results.rename(columns={"result": "panel"})
        both = results[results.test == "blood_pressure"]
        halves = [
            both.assign(
                test=test,
                value=half_of(both.value, test),
                earlier_value=half_of(both.earlier_value, test),
            )
            for test in ("systolic_bp", "diastolic_bp")
        ]
        return numbered(stack(results.drop(both.index), *halves), "result")


def draw_population(
    hospital: Hospital, scale: float = 1, seed: int | tuple[int, ...] = 0
) -> Population:
    """Draw `scale` times the hospital's index stays, and all that surrounds them."""
    rng = np.random.default_rng(seed)
    stays = with_duplicate_records(draw_stays(hospital, hospital.stays_at(scale), rng), rng)
    visits = visits_of(stays, hospital, rng)
    in_context = visits.merge(stays.drop(columns="patient"), on="stay")
    main_visit = visits[visits.role == "main"].set_index("stay").visit
    account = visits.visit.mask(visits.role == "lead_in", visits.stay.map(main_visit))
    return Population(
        patients=patients_of(stays, hospital, rng),
        visits=visits.drop(columns=["stay", "role"]).assign(account=account),
        diagnoses=events.diagnoses_of(in_context, rng),
        procedures=events.procedures_of(in_context, rng),
        results=results_of(in_context, hospital, rng),
        medications=events.medications_of(in_context, rng),
        notes=events.notes_of(in_context, rng),
        tests=tests_at(hospital),
        truth=truth_of(stays, hospital),
    )
