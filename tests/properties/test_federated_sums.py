"""However patients are divided among sites, the totals are those of all the rows in one place."""

from dataclasses import replace

import numpy as np
import pytest

from tests.federation.releases import CONTRACT, QUICK, column, draw, release, trained

LEVEL = "discharge_disposition="


def part(tensors, chosen):
    """The stays of the chosen patients."""
    stays = chosen[tensors.patients]
    return replace(
        tensors,
        features=tensors.features[stays],
        labels=tensors.labels[stays],
        patients=np.unique(tensors.patients[stays], return_inverse=True)[1],
        patient_keys=tensors.patient_keys[chosen],
    )


def federated(root, tensors, sites, seed):
    """Divide the patients at random among sites of unequal size."""
    random = np.random.default_rng(seed)
    at = random.choice(sites, len(tensors.patient_keys), p=random.dirichlet([6] * sites))
    for site in range(sites):
        release(root, f"S{site}", part(tensors, at == site))
    return trained(root, "--models", "lr", *QUICK)


@pytest.mark.parametrize(("sites", "seed"), [(1, 0), (2, 1), (7, 2)])
def test_the_means_do_not_depend_on_the_division(tmp_path, sites, seed):
    tensors = draw(2000, seed)
    means = federated(tmp_path, tensors, sites, seed)["feature_means"]
    for name, values in zip(CONTRACT.columns, tensors.features.T, strict=True):
        is_flag = set(values) == {0, 1}
        # A flag's count is rounded to tens.
        expected = pytest.approx(np.nanmean(values), abs=(5 / 2000 if is_flag else 0) + 1e-9)
        assert means[name] == expected, name


def with_rare_level(rare, stays=100):
    """Of 100 patients, 43 go home, `rare` leave against advice, and the rest to a facility."""
    tensors = replace(draw(stays, 0), patients=np.arange(stays), patient_keys=np.arange(stays))
    place = np.arange(stays)
    levels = {"home": place < 43, "ama": place >= stays - rare, "unknown": place < 0}
    levels["facility"] = ~levels["home"] & ~levels["ama"]
    for level, members in levels.items():
        column(tensors.features, LEVEL + level)[:] = members
    return tensors


def test_the_other_levels_do_not_give_away_a_hidden_one(tmp_path):
    said = []
    for rare in (1, 2):
        release(tmp_path / str(rare), "A", with_rare_level(rare))
        report = trained(tmp_path / str(rare), "--models", "lr", *QUICK)
        (summary,) = (each["content"] for each in report["published"] if each["topic"] == "summary")
        shares = {name: each["nonzero"] for name, each in summary["columns"].items()}
        for figures in (report["feature_means"], shares):
            said.append({name: share for name, share in figures.items() if name.startswith(LEVEL)})
    assert said[0][f"{LEVEL}ama"] is None
    assert said[0][f"{LEVEL}facility"] == 0.6
    assert said == [said[0]] * 4


def test_a_mean_does_not_give_away_how_few_lack_a_value(tmp_path):
    tensors = draw(300, 0)
    column(tensors.features, "age")[:3] = np.nan
    release(tmp_path, "A", tensors)
    assert trained(tmp_path, "--models", "lr", *QUICK)["feature_means"]["age"] is None
