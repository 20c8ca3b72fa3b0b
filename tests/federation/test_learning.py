"""The three algorithms, against independent references."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from federation.inputs import Rows, pooled
from federation.learning.fedavg import Recipe, fit_mlp
from federation.learning.fitting import fit
from federation.learning.logistic import SITE_RIDGE, fit_effects, log_loss, odds_ratios
from federation.learning.perceptron import Perceptron
from federation.local import Together
from federation.models import LEAF
from federation.operations import alone
from federation.scaling import agree_scaling
from tests.federation.releases import LAYOUT, jointly, parts_of, plan

SITES = [parts_of(1500, 0), parts_of(700, 1, log_odds=0.5), parts_of(300, 2, log_odds=-2.5)]
ALL = pooled(SITES)
SCALING = alone(agree_scaling(ALL.train, LAYOUT))
torch.set_num_threads(1)


def federated(name, sites=SITES, **settings):
    return jointly(fit(name, site, LAYOUT, plan(**settings)) for site in sites)


def flat(model):
    return np.concatenate([array.ravel() for array in model.arrays.values()])


def auroc(model):
    return roc_auc_score(ALL.test.labels, model.logits(ALL.test.inputs))


def reference(inputs, intercept=True):
    fitter = LogisticRegression(solver="newton-cholesky", tol=1e-12, fit_intercept=intercept)
    return fitter.fit(inputs.astype(float), ALL.train.labels)


def test_logistic_regression_is_the_pooled_fit_of_scikit_learn():
    model = federated("lr")
    expected = reference(model.scaling(ALL.train.inputs))
    assert flat(model) == pytest.approx(np.r_[expected.coef_[0], expected.intercept_], abs=1e-6)
    assert model.settings["rounds"] <= 10


def test_effects_are_those_of_a_pooled_fit_with_an_intercept_for_each_site():
    effects = jointly(fit_effects(SCALING(s.train.inputs).astype(float), s.train) for s in SITES)
    site = np.repeat(np.eye(3), [len(each.train) for each in SITES], axis=0) / SITE_RIDGE**0.5
    expected = reference(np.column_stack([SCALING(ALL.train.inputs), site]), intercept=False)
    assert effects.weights == pytest.approx(expected.coef_[0, :-3], abs=1e-6)


def test_a_difference_between_sites_is_no_effect_and_intervals_cover_the_truth():
    covered = []
    for seed in range(100):
        random, programs = np.random.default_rng(seed), []
        for shift in (-1, 1):
            # Each patient's stay is there three times, which adds no knowledge.
            inputs = random.normal(shift, 1, (300, 2)).repeat(3, axis=0)
            labels = random.logistic(size=300).repeat(3) < 0.7 * (inputs[:, 0] - shift) + shift
            programs.append(fit_effects(inputs, Rows(inputs, labels * 1, np.arange(900) // 3)))
        effects = jointly(programs)
        covered += list(abs(effects.weights - [0.7, 0]) < 1.96 * effects.errors)
    assert 0.9 <= np.mean(covered) <= 0.99


def test_odds_ratios_name_their_unit_and_their_reference():
    rows = {r["input"]: r for r in jointly(odds_ratios(s.train, SCALING, LAYOUT) for s in SITES)}
    assert rows["heart_failure"]["odds_ratio_low"] < np.e < rows["heart_failure"]["odds_ratio_high"]
    assert rows["age"]["per"] == pytest.approx(ALL.train.inputs[:, 0].std(), rel=0.01)
    assert [name for name in rows if name.startswith("sex=")] == ["sex=male, against female"]


@pytest.fixture(scope="module")
def forest():
    return federated("rf")


def test_the_forest_is_the_pooled_forest(forest):
    assert np.array_equal(flat(forest), flat(alone(fit("rf", ALL, LAYOUT, plan()))))
    assert auroc(forest) > 0.7


def leaves(model, rows):
    answers = model.scaling(rows.inputs)[:, model.arrays["column"]] > model.arrays["cut"]
    for questions in model.arrays["question"]:
        node = np.ones(len(rows), int)
        while (inner := questions[node] != LEAF).any():
            node[inner] = 2 * node[inner] + answers[inner, questions[node[inner]]]
        yield from (rows.patients[node == leaf] for leaf in set(node))


def test_no_leaf_holds_few_patients_however_many_stays_they_have():
    own = SITES[2].train
    frequent = own.where(np.arange(len(own)).repeat(np.where(own.labels, 30, 1)))
    sizes = [len(set(p)) for p in leaves(federated("rf", [replace(ALL, train=frequent)]), frequent)]
    assert len(sizes) > 200
    assert min(sizes) >= 11


def test_a_flag_of_ten_patients_gets_no_weight():
    place, inputs = LAYOUT.names.index("copd"), ALL.train.inputs.copy()
    for patients, used in ((10, False), (11, True)):
        inputs[:, place] = ALL.train.owners < patients
        scaling = alone(agree_scaling(replace(ALL.train, inputs=inputs), LAYOUT))
        assert (place in scaling.used) == used


@pytest.mark.parametrize("hidden", [(), (8, 4)])
def test_the_written_backward_pass_is_that_of_autograd(hidden):
    ours, theirs = Perceptron(5, hidden, 0), Perceptron(5, hidden, 0)
    inputs = torch.randn(20, 5, generator=torch.Generator().manual_seed(0))
    labels, module = (inputs[:, 0] > 0).float(), theirs.module()
    optimiser = torch.optim.SGD(module.parameters(), 0.05)
    for _ in range(3):
        ours.descend(inputs, labels[:, None], 0.05, 1)
        optimiser.zero_grad()
        torch.nn.BCEWithLogitsLoss(reduction="sum")(module(inputs), labels).backward()
        optimiser.step()
    assert ours.read() == pytest.approx(theirs.read(), abs=1e-6)
    assert not np.allclose(ours.read(), Perceptron(5, hidden, 0).read())


def test_fedavg_weighs_sites_by_their_stays():
    once = plan(rounds=1, local_epochs=2)
    own = [flat(alone(fit_mlp(site, SCALING, once))) for site in SITES]
    shared = flat(jointly(fit_mlp(site, SCALING, once) for site in SITES))
    weighted = np.average(own, axis=0, weights=[len(site.train) for site in SITES])
    assert shared == pytest.approx(weighted, abs=1e-6)
    assert shared != pytest.approx(np.mean(own, axis=0), abs=1e-3)


def test_the_best_round_by_validation_is_kept():
    sites, eager = SITES[1:], Recipe(weight_decay=0)
    model = jointly(fit_mlp(site, SCALING, plan(rounds=20), eager) for site in sites)
    held_out = pooled(sites).validation
    assert model.losses[-1] > min(model.losses) + 0.01, "the last round should have overfitted"
    assert model.settings["kept_round"] == np.argmin(model.losses) + 1
    loss = log_loss(model.logits(held_out.inputs), held_out) / len(held_out)
    assert loss == pytest.approx(min(model.losses), abs=1e-6)


def test_fedprox_holds_a_site_near_the_agreed_weights():
    start = Perceptron(len(SCALING.used), Recipe().hidden, 0).arrays()["weight0"]
    free, held = (
        np.linalg.norm(federated("mlp", rounds=1, proximal=mu).arrays["weight0"] - start)
        for mu in (0, 2)
    )
    assert held < free / 2


def test_each_server_optimiser_learns_in_its_own_way():
    models = [
        federated("mlp", rounds=8, local_epochs=1, server_optimiser=name)
        for name in ("average", "momentum", "adam")
    ]
    assert min(map(auroc, models)) > 0.7
    assert len({model.losses[-1] for model in models}) == 3


@pytest.mark.parametrize("name", ["lr", "rf", "mlp"])
def test_totals_need_not_be_exact(name, monkeypatch):
    exact = federated(name, SITES[1:], rounds=1)
    add, random = Together._sum, np.random.default_rng(0)

    def noisy(offers):
        summed = add(offers)
        return summed + random.normal(0, 1e-8, len(summed)) * (1 + abs(summed))

    monkeypatch.setattr(Together, "_sum", staticmethod(noisy))
    assert flat(federated(name, SITES[1:], rounds=1)) == pytest.approx(flat(exact), abs=1e-5)
