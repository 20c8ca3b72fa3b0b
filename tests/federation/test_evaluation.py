"""Metrics and their intervals, and what is hidden."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from federation.evaluation.calibration import calibrate
from federation.evaluation.curves import curve
from federation.evaluation.groups import characteristics, errors
from federation.evaluation.measure import Scored, gain, measure, measure_own
from federation.figures import publish
from federation.inputs import Rows, joined
from federation.learning.fitting import fit
from federation.operations import alone
from tests.federation.releases import LAYOUT, jointly, parts_of, plan


def scored_as(labels, logits, patients=None):
    patients = np.arange(len(labels)) if patients is None else patients
    return Scored(
        Rows(np.zeros((len(labels), 0)), np.asarray(labels) * 1, patients), logits, logits > -1
    )


def scored(patients, seed, shift=-1.5, stays_each=1):
    random = np.random.default_rng(seed)
    logits = random.normal(shift, 1, patients)
    labels = random.logistic(size=patients) < 0.8 * logits
    return scored_as(*(each.repeat(stays_each) for each in (labels, logits, np.arange(patients))))


def by_scikit_learn(labels, logits, flagged):
    risks = expit(logits)
    slope = LogisticRegression(alpha=0, tol=1e-10).fit(logits[:, None], labels).coef_[0, 0]
    return {
        "auroc": metrics.roc_auc_score(labels, risks),
        "pr_auc": metrics.average_precision_score(labels, risks),
        "calibration_slope": slope,
        "accuracy": metrics.accuracy_score(labels, flagged),
        "precision": metrics.precision_score(labels, flagged),
        "recall": metrics.recall_score(labels, flagged),
        "f1": metrics.f1_score(labels, flagged),
        "brier": metrics.brier_score_loss(labels, risks),
        "fpr": 1 - metrics.recall_score(labels, flagged, pos_label=0),
        "fnr": 1 - metrics.recall_score(labels, flagged),
        "observed_to_expected": labels.sum() / risks.sum(),
    }


@pytest.mark.parametrize("seed", range(3))
def test_summed_metrics_are_those_of_scikit_learn_on_the_pooled_predictions(seed):
    sites = [scored(n, (seed, n), shift) for n, shift in ((2000, -2.5), (600, 0), (40, -1))]
    found = jointly(map(measure, sites)).exact
    columns = [(site.rows.labels, site.logits, site.flagged) for site in sites]
    for name, value in by_scikit_learn(*map(np.concatenate, zip(*columns, strict=True))).items():
        binned = name in ("auroc", "pr_auc", "calibration_slope")
        assert found[name] == pytest.approx(value, abs=1e-3 if binned else 1e-12), name


def test_a_sites_own_metrics_are_exact_even_with_ties():
    site = scored(500, 0)
    site = scored_as(site.rows.labels, site.logits.round(1))
    expected = by_scikit_learn(site.rows.labels, site.logits, site.flagged)
    assert {name: measure_own(site).exact[name] for name in expected} == pytest.approx(expected)


def test_intervals_are_as_wide_as_new_samples_of_patients_vary():
    samples = [measure_own(scored(800, seed, stays_each=3)).exact for seed in range(150)]
    for name in (name.removesuffix("_low") for name in samples[0] if name.endswith("_low")):
        said = np.mean([each[f"{name}_high"] - each[f"{name}_low"] for each in samples]) / 3.92
        assert said == pytest.approx(np.std([each[name] for each in samples]), rel=0.2), name


def test_repeating_every_stay_narrows_no_interval():
    once, often = (measure_own(scored(400, 0, stays_each=n)).exact for n in (1, 5))
    assert often == pytest.approx(once | {"stays": 2000})


def test_the_interval_of_a_gain_is_paired():
    gains = []
    for seed in range(150):
        new = scored(600, seed)
        blur = np.random.default_rng((seed, 1)).normal(0, 0.5, 600)
        gains.append(gain(new, scored_as(new.rows.labels, new.logits + blur)))
    said = np.mean([each["gain_high"] - each["gain_low"] for each in gains]) / 3.92
    assert said == pytest.approx(np.std([each["gain"] for each in gains]), rel=0.2)
    assert np.mean([each["gain"] for each in gains]) > 0


@pytest.mark.parametrize(("patients", "shown"), [(10, False), (11, True)])
def test_figures_rest_on_patients_and_not_on_stays(patients, shown):
    owners = np.arange(200).repeat(4)
    logits = np.random.default_rng(0).normal(size=800)
    figures = measure_own(scored_as(owners < patients, logits, owners)).shown()
    assert {figures[name] is not None for name in ("auroc", "brier_low", "prevalence")} == {shown}


def test_a_small_cell_of_decisions_hides_the_rates_that_give_it_away():
    labels, logits = np.arange(300) < 50, np.full(300, -3.0)
    logits[:3] = logits[100:130] = 0
    figures = measure_own(scored_as(labels, logits)).shown()
    assert [figures[name] for name in ("recall", "precision", "f1", "fnr_high")] == [None] * 4
    assert figures["fpr"] == 30 / 250


def test_no_step_of_a_curve_holds_few_patients():
    site = scored(400, 0, shift=-0.5, stays_each=4)
    points = alone(curve(site, alone(measure(site))))
    assert len(points) > 2
    for name, label in (("recall", 1), ("fpr", 0)):
        patients = (site.rows.labels == label).sum() / 4
        assert -np.diff([*(point[name] for point in points), 0]).max() * patients > 10.99


def test_a_group_is_hidden_when_it_or_the_rest_is_small():
    site = scored(2000, 0)
    place = np.arange(2000)
    groups = {"few": place < 8, "all but a few": place >= 8, "half": place < 1000}
    for found in (alone(errors(site, groups)), characteristics(site.rows, groups)[1:]):
        assert [each["prevalence"] for each in found] == [
            None,
            None,
            pytest.approx(site.rows.labels[:1000].mean(), abs=0.005),
        ]


def test_a_site_recalibrates_to_its_own_rate_and_flags_as_many_as_have_the_outcome():
    rare, common = parts_of(3000, 0, log_odds=-3), parts_of(3000, 1, log_odds=0.5)
    model = jointly(fit("lr", site, LAYOUT, plan()) for site in (rare, common))
    calibration, known = calibrate(model, rare), joined([rare.train, rare.validation])
    assert expit(model.logits(known.inputs)).mean() > 2 * known.labels.mean()
    adapted = calibration.scored(known, model.logits(known.inputs))
    assert expit(adapted.logits).mean() == pytest.approx(known.labels.mean(), abs=1e-4)
    assert adapted.flagged[len(rare.train) :].sum() == pytest.approx(
        rare.validation.labels.sum(), abs=1
    )


def test_only_listed_figures_are_published_and_rounded():
    sent = next(publish("metrics", {"auroc": 0.71234, "recall_low": 0.456, "stays": 1234}))
    assert sent.content == {"auroc": 0.712, "recall_low": 0.46, "stays": 1230}
    with pytest.raises(KeyError):
        next(publish("errors", {"groups": [{"oldest": 97}]}))
