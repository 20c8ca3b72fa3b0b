"""The audit across sites, on features that have no reference distribution."""

from types import SimpleNamespace

import numpy as np
import pytest

from contracts.release import Tensors
from federation.comparison import compare
from federation.summaries import summarise

COLUMNS = ["score", "mass", "warmth", "days", "flag", "other_flag"]
CONTRACT = SimpleNamespace(
    columns=COLUMNS,
    label=SimpleNamespace(name="outcome"),
    features={name: SimpleNamespace(columns=lambda name: [name]) for name in COLUMNS},
)


def draw(seed, stays=3000, sicker=0.0):
    random = np.random.default_rng(seed)
    health = random.normal(sicker, 1, stays)
    columns = {
        "score": np.exp(3 + 0.2 * health + random.normal(0, 0.2, stays)),
        "mass": random.normal(80, 15, stays) + 3 * health,
        "warmth": random.normal(37, 0.5, stays),
        "days": random.poisson(np.exp(1.3 + 0.3 * health)),
        "flag": health + random.normal(0, 1, stays) > 1,
        "other_flag": random.random(stays) < 0.1,
        "outcome": health + random.normal(0, 1.5, stays) > 2,
    }
    return {name: values.astype(float) for name, values in columns.items()}


def summary(site):
    patients = np.arange(len(site["outcome"]))
    features = np.column_stack([site[name] for name in COLUMNS])
    return summarise(Tensors(features, site["outcome"].astype(int), patients, patients), CONTRACT)


def findings(site):
    others = {name: summary(draw(seed)) for seed, name in enumerate("ABC")}
    return compare(others | {"X": summary(site)}, CONTRACT)


MISTAKES = {
    "pounds": ("mass", "pounds for kilograms", lambda s: {"mass": s["mass"] * 2.2046}),
    "a prefix": ("score", "a prefix such as milli", lambda s: {"score": s["score"] / 1000}),
    "Fahrenheit": ("warmth", "Fahrenheit", lambda s: {"warmth": s["warmth"] * 1.8 + 32}),
    "hours": ("days", "hours for days", lambda s: {"days": (s["days"] + 0.5) * 24}),
    "no known factor": ("warmth", "No population", lambda s: {"warmth": s["warmth"] + 273}),
    "swapped": ("score", "look swapped", lambda s: {"score": s["mass"], "mass": s["score"]}),
    "inverted": ("flag", "looks inverted", lambda s: {"flag": 1 - s["flag"]}),
    "never set": ("flag", "the same in every stay", lambda s: {"flag": s["flag"] * 0}),
    "a default": ("mass", "the same in every stay", lambda s: {"mass": s["mass"] * 0 + 70}),
    "label inverted": ("outcome", "looks inverted", lambda s: {"outcome": 1 - s["outcome"]}),
    "label lost": ("outcome", "cannot be right", lambda s: {"outcome": s["outcome"] * 0}),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_an_error_names_the_site_the_feature_and_the_cause(mistake):
    feature, cause, change = MISTAKES[mistake]
    site = draw(9)
    (error,) = (finding for finding in findings(site | change(site)) if finding.error)
    assert (error.site, error.feature) == ("X", feature)
    assert cause in error.text


@pytest.mark.parametrize("seed", range(10, 20))
@pytest.mark.parametrize(("stays", "sicker"), [(60, 0), (3000, 1.5), (3000, -1)])
def test_another_population_is_no_error(seed, stays, sicker):
    found = findings(draw(seed, stays, sicker))
    assert [finding for finding in found if finding.error] == []
    assert not sicker or any("may differ" in finding.text for finding in found)


def test_an_absent_feature_is_named():
    site = draw(9)
    (finding,) = findings(site | {"mass": site["mass"] * np.nan})
    assert (finding.site, finding.error, "absent" in finding.text) == ("X", False, True)


def test_nothing_in_a_summary_rests_on_ten_patients():
    site = draw(9)
    site["flag"] = (np.arange(3000) < 10).astype(float)
    site["mass"][10:] = np.nan
    columns = summary(site)["columns"]
    assert columns["flag"] == {"given": 1, "nonzero": None, "association": None}
    assert columns["mass"] == {"given": None}


def test_a_number_that_hardly_repeats_is_not_constant():
    site = draw(9, 201)
    site["mass"] = site["mass"].round()
    assert summary(site)["columns"]["mass"]["varies"] is None
    assert [finding for finding in findings(site) if finding.error] == []
