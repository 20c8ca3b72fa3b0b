"""Drawing the people who may come to a hospital."""

import numpy as np
import pandas as pd

from omopfed.demo.catalogue import CONDITIONS
from omopfed.demo.frames import choose, days, text
from omopfed.demo.hospitals import Hospital

# No US postcode starts with 000.
POSTCODES = pd.DataFrame(
    {"postcode": [f"000{n}" for n in range(10, 30)], "residence": ["urban"] * 10 + ["rural"] * 10}
)
_RACES = {"white": 0.66, "black": 0.18, "asian": 0.08, "american_indian": 0.02, "unknown": 0.06}
_ETHNICITIES = {"not_hispanic": 0.8, "hispanic": 0.15, "unknown": 0.05}


def draw_people(hospital: Hospital, count: int, rng: np.random.Generator) -> pd.DataFrame:
    """Return a row per person, with the chronic conditions that they have throughout."""
    adult_age = rng.normal(hospital.mean_age, 16, count).clip(17, 99)
    age = np.where(rng.random(count) < 0.03, rng.uniform(6, 18, count), adult_age)
    sexes = {"female": hospital.female, "male": 0.997 - hospital.female, "unknown": 0.003}
    mixed = rng.random(count) < 0.02
    # Chronic conditions grow likelier with age.
    ageing = (1 + (age - hospital.mean_age) / 100).clip(0, None) * (age > 18)
    people = pd.DataFrame(
        {
            "person": np.arange(1, count + 1),
            "birth_date": _birth_dates(hospital, age),
            "sex": choose(rng, sexes, count),
            "race": choose(rng, _RACES, count),
            "second_race": pd.Series("pacific_islander", range(count)).where(mixed),
            "ethnicity": choose(rng, _ETHNICITIES, count),
            **{name: rng.random(count) < hospital.conditions[name] * ageing for name in CONDITIONS},
        }
    )
    return people.join(_homes(hospital, count, rng))


def _birth_dates(hospital: Hospital, age: np.ndarray) -> pd.Series:
    first, last = hospital.covers
    middle = pd.Timestamp(first + (last - first) / 2)
    born = pd.Series(middle - days((age * 365.25).astype(int)))
    # Conventions differ on when someone born on 29 February turns a year older.
    return born.mask((born.dt.month == 2) & (born.dt.day == 29), born + days(1))


def _homes(hospital: Hospital, count: int, rng: np.random.Generator) -> pd.DataFrame:
    rows = rng.integers(0, 10, count) + 10 * (rng.random(count) < hospital.rural)
    homes = POSTCODES.iloc[rows].reset_index(drop=True)
    postcode = text(homes.postcode)
    homes["postcode"] = postcode.mask(rng.random(count) < 0.2, postcode + "-1234")
    return homes.mask(pd.Series(rng.random(count) < 0.03), axis=0)
