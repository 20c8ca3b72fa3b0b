"""Drawing the truth: each stay, its features and whether another follows.

More people are drawn than needed, and whole histories are then kept until the hospital has exactly
its number of index stays and of readmissions.
"""

import numpy as np
import pandas as pd

from omopfed.demo.catalogue import DRUGS, tests_at
from omopfed.demo.frames import choose, days, line_numbers, minutes, numbered
from omopfed.demo.hospitals import Hospital
from omopfed.demo.people import draw_people

WINDOW = 30  # Days, for the label, for earlier stays and at both ends of `covers`.
GLUCOSE_MG_DL_PER_MMOL_L = 18.0182
CREATININE_UMOL_L_PER_MG_DL = 88.42

_NOT_INDEX = {"death": 0.02, "hospice": 0.012, "acute_transfer": 0.015}
_DISPOSITIONS = {"home": 0.735, "facility": 0.18, "ama": 0.02, "unknown": 0.018, **_NOT_INDEX}


def draw_stays(hospital: Hospital, count: int, rng: np.random.Generator) -> pd.DataFrame:
    """Return a row per stay, of which `count` have `is_index`. Results are in the site's units."""
    people = draw_people(hospital, 2 * count + 1000, rng)
    stays = _judged(_histories(hospital, people, rng), hospital)
    stays = _whole_histories(stays, count, round(count * hospital.readmitted))
    stays = numbered(stays.reset_index(drop=True), "stay")
    # Seconds make `admitted` unique, so that tests can join on it.
    stays["admitted"] += pd.to_timedelta(line_numbers(stays.admitted) - 1, unit="s")
    return _with_results(stays, hospital, rng)


def _histories(hospital: Hospital, people: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Draw everyone's first stay, then the next stay of those who return, and so on."""
    first, last = map(pd.Timestamp, hospital.covers)
    # Histories start a year early, or the first months would lack people who return.
    first_day = first + days(rng.integers(-365, (last - first).days + 1, len(people)))
    due = people.assign(day=first_day, days_since=np.inf)
    rounds = []
    while len(due):
        stays = _stays_on(due, hospital, rng)
        stays["days_until"] = _days_until_next(stays, hospital, rng)
        rounds.append(stays)
        back = stays[np.isfinite(stays.days_until)]
        day = back.discharged.dt.normalize() + days(back.days_until.astype(int))
        due = back[people.columns].assign(day=day, days_since=back.days_until)[day <= last]
    stays = pd.concat(rounds, ignore_index=True).sort_values(["person", "admitted"])
    return stays[stays.discharged >= first]


def _stays_on(due: pd.DataFrame, hospital: Hospital, rng: np.random.Generator) -> pd.DataFrame:
    """Draw a stay for each person on their `day`. Clocks never change between 04:00 and 24:00."""
    count = len(due)
    length = rng.negative_binomial(3, 3 / (3 + hospital.usual_stay + 1.5 * due.heart_failure))
    arrival = rng.integers(4 * 60, np.where(length == 0, 7 * 60, 21 * 60))
    drugs = _prescribed(due, rng)
    return due.assign(
        admitted=due.day + minutes(arrival),
        discharged=due.day + days(length) + minutes(rng.integers(11 * 60, 18 * 60, count)),
        age=_completed_years(due.birth_date, due.day),
        length_of_stay_days=length,
        discharge_disposition=choose(rng, _DISPOSITIONS, count),
        procedure_flag=rng.random(count) < 0.22,
        drugs=drugs @ (1 << np.arange(len(DRUGS))),  # A bit for each row of DRUGS.
        medications_count=_ingredient_counts(drugs),
        # Standard scores, which become results once the hospital's stays are chosen.
        glucose=rng.normal(0.8 * due.diabetes - 0.2),
        creatinine=rng.normal(0.6 * due.heart_failure + 0.3 * due.diabetes),
        systolic_bp=rng.normal(0.6 * due.hypertension - 0.3),
        heart_rate=rng.normal(0.3 * due.copd),
    )


def _completed_years(born: pd.Series, day: pd.Series) -> pd.Series:
    def as_number(dates: pd.Series) -> pd.Series:
        return dates.dt.year * 10_000 + dates.dt.month * 100 + dates.dt.day

    return (as_number(day) - as_number(born)) // 10_000


def _prescribed(due: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    """Return, by stay and drug, whether it was prescribed."""
    chances = [
        drug.share * (1 + 3 * due[drug.treats]) if drug.treats else np.full(len(due), drug.share)
        for drug in DRUGS.itertuples()
    ]
    return np.asarray(rng.random((len(due), len(DRUGS))) < np.column_stack(chances))


def _ingredient_counts(prescribed: np.ndarray) -> np.ndarray:
    ingredients = DRUGS.has.str.join("|").str.get_dummies().to_numpy(bool)
    return np.asarray((prescribed @ ingredients).sum(axis=1))


def _risk(stays: pd.DataFrame) -> pd.Series:
    """Log odds of readmission, about 0 for an ordinary stay. The weights are invented."""
    return (
        0.015 * (stays.age - 62)
        + 0.3 * stays.diabetes
        + 0.1 * stays.hypertension
        + 0.55 * stays.heart_failure
        + 0.4 * stays.copd
        + 0.15 * (stays.residence == "rural")
        + 0.05 * stays.length_of_stay_days
        + 0.5 * (stays.days_since <= WINDOW)
        + 0.35 * (stays.discharge_disposition == "facility")
        + 0.7 * (stays.discharge_disposition == "ama")
        + 0.04 * stays.medications_count
        - 0.15 * stays.procedure_flag
        + 0.2 * stays.glucose
        + 0.2 * stays.creatinine
        + 0.12 * stays.heart_rate
        - 0.1 * stays.systolic_bp
        - 0.9
    )


def _days_until_next(
    stays: pd.DataFrame, hospital: Hospital, rng: np.random.Generator
) -> np.ndarray:
    """Calendar days from discharge to the next admission; infinite if there is none."""
    count = len(stays)
    usual = np.log(hospital.readmitted / (1 - hospital.readmitted))
    alive = ~stays.discharge_disposition.isin(["death", "hospice"])
    soon = alive & (rng.logistic(usual + _risk(stays)) > 0)
    later = alive & (rng.random(count) < 0.2)
    gaps = [rng.integers(1, WINDOW + 1, count), WINDOW + rng.geometric(1 / 150, count)]
    return np.select([soon, later], gaps, np.inf)


def _judged(stays: pd.DataFrame, hospital: Hospital) -> pd.DataFrame:
    """Add the label, the count of recent stays, and whether each is an index stay."""
    first, last = map(pd.Timestamp, hospital.covers)
    left = stays.discharged.dt.normalize()
    by_person = left.groupby(stays.person)
    earlier = (by_person.shift(back) for back in range(1, by_person.size().max() + 1))
    return stays.assign(
        readmitted_30d=stays.days_until <= WINDOW,
        prior_admissions_30d=sum(stays.day - ended <= days(WINDOW) for ended in earlier),
        is_open=left > last,
        is_index=(stays.age >= 18)
        & ~stays.discharge_disposition.isin(_NOT_INDEX)
        & (stays.day - days(WINDOW) >= first)
        & (left + days(WINDOW) <= last),
    )


def _whole_histories(stays: pd.DataFrame, count: int, readmitted: int) -> pd.DataFrame:
    index_stays = stays.is_index.groupby(stays.person).sum()
    readmissions = (stays.is_index & stays.readmitted_30d).groupby(stays.person).sum()
    returned = _adding_up_to(readmitted, readmissions[readmissions > 0])
    others = _adding_up_to(count - index_stays[returned].sum(), index_stays[readmissions == 0])
    return stays[stays.person.isin(returned.union(others))]


def _adding_up_to(total: int, counts: pd.Series) -> pd.Index:
    """Take people from the top while they fit, and make up the rest with those who count once."""
    fits = counts.cumsum() <= total
    ones = counts[~fits & (counts == 1)]
    return counts.index[fits].union(ones.index[: total - counts[fits].sum()])


def _with_results(
    stays: pd.DataFrame, hospital: Hospital, rng: np.random.Generator
) -> pd.DataFrame:
    """Turn standard scores into each stay's last results, rounded as the hospital writes them."""
    count, decimals = len(stays), tests_at(hospital).decimals
    no_vitals = rng.random(count) < 0.03
    skewed = np.exp(0.3 * stays.glucose).mask(rng.random(count) < 0.06)
    mean, sd = hospital.glucose
    glucose = mean + sd * (skewed - skewed[stays.is_index].mean()) / skewed[stays.is_index].std()
    per_mg_dl = CREATININE_UMOL_L_PER_MG_DL if hospital.si_units else 1
    creatinine = 0.95 * np.exp(0.3 * stays.creatinine) * per_mg_dl
    diastolic = rng.normal(72 + 6 * stays.systolic_bp, 7).clip(35, None)
    return stays.assign(
        glucose=glucose.round(decimals.glucose),
        creatinine=creatinine.round(decimals.creatinine).mask(rng.random(count) < 0.06),
        systolic_bp=(126 + 15 * stays.systolic_bp).round().mask(no_vitals),
        diastolic_bp=np.where(no_vitals, np.nan, diastolic.round()),
        heart_rate=(79 + 11 * stays.heart_rate).round().mask(no_vitals),
    )


def truth_of(stays: pd.DataFrame, hospital: Hospital) -> pd.DataFrame:
    """Return a row per index stay, with the built-in contract's features and label."""
    index = stays[stays.is_index]
    glucose, creatinine = index.glucose, index.creatinine
    if hospital.si_units:
        glucose = glucose * GLUCOSE_MG_DL_PER_MMOL_L
        creatinine = creatinine / CREATININE_UMOL_L_PER_MG_DL
    whole = ["diabetes", "hypertension", "heart_failure", "copd", "length_of_stay_days"]
    whole += ["prior_admissions_30d", "medications_count", "procedure_flag", "readmitted_30d"]
    as_drawn = ["systolic_bp", "diastolic_bp", "heart_rate", "discharge_disposition"]
    truth = index[["admitted", "discharged", *as_drawn]].assign(
        discharged=index.discharged.astype(index.admitted.dtype),
        age=index.age.clip(upper=90).astype("int64"),
        sex=index.sex.mask(index.sex == "unknown", None),
        residence=index.residence.mask(index.residence.isna(), None),
        glucose_mg_dl=glucose,
        creatinine_mg_dl=creatinine,
        **index[whole].astype("int64"),
    )
    return truth.sort_values("admitted", ignore_index=True)
