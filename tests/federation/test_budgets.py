"""Differential privacy: the mechanism, its accounting, the ledger, and what else may leave."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from opacus.accountants import PRVAccountant, RDPAccountant
from sklearn.metrics import roc_auc_score

from contracts.privacy import Privacy, read_privacy
from contracts.release import Refusal
from contracts.study import Study
from etl.settings import Settings
from federation.inputs import Rows
from federation.learning.perceptron import Perceptron
from federation.models import load_model
from federation.operations import Publish, Sum, alone
from federation.privacy import dpsgd
from federation.privacy.accounting import ORDERS, SAMPLE_RATE, price, spent
from federation.privacy.dpsgd import CLIP, Noise, PrivateSteps, fit_privately, noisy_auroc
from federation.site import Here, program
from tests.federation.releases import (
    CONTRACT,
    LAYOUT,
    draw,
    parts_of,
    plan,
    release,
    row,
    set_privacy,
    study,
    trained,
)
from tests.hospital import omopfed

SHORT = ("--models", "lr", "--rounds", 2)


@pytest.fixture
def seeded_noise(monkeypatch):
    """For bounds that a rare draw of the samples or of the noise would cross."""
    system = SimpleNamespace(urandom=np.random.default_rng(0).bytes)
    monkeypatch.setattr("federation.privacy.noise.os", system)


def ledger(root, site="A"):
    return json.loads((root / "sites" / site / "privacy-ledger.json").read_text())["entries"]


def gradient_sum(rows, patients, noise=0, hidden=(4,)):
    """What one step adds up, before it is divided by the expected number of patients."""
    network = Perceptron(rows.inputs.shape[1], hidden, 0)
    before = network.read()
    PrivateSteps(network, rows, Noise(1 / SAMPLE_RATE, noise)).step(np.array(patients), rate=1)
    return before - network.read()


def extreme_rows(stays_each=50, patients=6, columns=10):
    inputs = np.random.default_rng(0).normal(0, 20, (patients, columns)).astype(np.float32)
    owners = np.arange(patients).repeat(stays_each)
    return Rows(inputs[owners], owners % 2, owners)


def test_one_patient_moves_a_step_by_at_most_the_clip_whatever_their_stays():
    rows = extreme_rows()
    everyone = gradient_sum(rows, range(6))
    others = (gradient_sum(rows, np.delete(range(6), patient)) for patient in range(6))
    assert max(np.linalg.norm(everyone - each) for each in others) == pytest.approx(CLIP, rel=1e-4)


def test_a_large_sample_is_taken_in_lots_with_the_same_result(monkeypatch):
    whole = gradient_sum(extreme_rows(), range(6))
    monkeypatch.setattr(dpsgd, "PATIENTS_AT_ONCE", 2)
    assert gradient_sum(extreme_rows(), range(6)) == pytest.approx(whole, abs=1e-5)


@pytest.mark.parametrize("patients", [[], range(6)])
def test_every_step_has_its_noise_once_even_with_nobody_sampled(patients, monkeypatch):
    monkeypatch.setattr(dpsgd, "PATIENTS_AT_ONCE", 2)
    rows = extreme_rows(1, columns=2000)
    noise = gradient_sum(rows, patients, noise=3) - gradient_sum(rows, patients)
    assert noise.std() == pytest.approx(3 * CLIP, rel=0.06)


def test_the_sampling_is_what_is_accounted_for():
    """In Opacus, a class-balancing sampler changed the rate behind the reported ε."""
    owners = np.arange(1000).repeat(np.where(np.arange(1000) < 50, 9, 1))
    rows = Rows(np.zeros((len(owners), 1), np.float32), (owners < 50) * 1, owners)
    steps = PrivateSteps(Perceptron(1, (), 0), rows, Noise(1000))
    samples = [steps.sample() for _ in range(500)]
    rates = np.bincount(np.concatenate(samples)) / 500
    accounted = price(Privacy(epsilon=3), [], plan()).training.sample_rate
    assert [rates[:50].mean(), rates[50:].mean()] == pytest.approx([accounted] * 2, abs=0.02)
    assert np.std([len(each) for each in samples]) > 8, "Poisson samples differ in size"


def test_a_site_of_forty_stays_is_charged_for_the_steps_that_it_takes(tmp_path, monkeypatch):
    """In Opacus, a batch larger than the data set crashed the accountant."""
    taken, step = [], PrivateSteps.step

    def counting(self, patients, rate):
        taken.append(self.optimiser.noise_multiplier)
        step(self, patients, rate)

    monkeypatch.setattr(PrivateSteps, "step", counting)
    report = trained(study(tmp_path, {"A": 40}, {"epsilon": 2}), "--rounds", 3, "--local-epochs", 2)
    noise, rate, times = ledger(tmp_path)[0]["charge"]["training"]
    assert (taken, rate) == ([noise] * times, SAMPLE_RATE)
    assert report["sites"][0]["budget"]["spent"] <= 2
    assert np.isfinite(
        load_model(tmp_path / "sites/A/models/mlp.safetensors").model.arrays["weight0"]
    ).all()


@pytest.mark.filterwarnings("ignore:Optimal order")
@pytest.mark.parametrize("epsilon", [0.1, 1, 8])
def test_a_study_uses_its_budget_and_no_more(epsilon):
    charge = price(
        Privacy(epsilon=epsilon), [], plan(rounds=20, local_epochs=1, models=["lr", "mlp"])
    )
    training, test = RDPAccountant(), RDPAccountant()
    training.history, test.history = [charge.count, charge.training], [charge.test]
    assert 0.97 * epsilon < training.get_epsilon(1e-6, ORDERS) <= spent([charge], 1e-6) <= epsilon
    assert test.get_epsilon(1e-6, ORDERS) <= epsilon


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_another_accountant_agrees():
    charge = price(Privacy(epsilon=3), [], plan(rounds=20, local_epochs=1, models=["lr"]))
    accountant = PRVAccountant()
    accountant.history = [charge.count, charge.training]
    assert 2.5 < accountant.get_epsilon(1e-6) <= 3


def test_the_noisy_auroc_is_near_the_truth_and_hidden_when_noise_swamps_it(seeded_noise):
    parts = parts_of(4000, 0)
    short = plan(rounds=5, local_epochs=1)
    model = alone(fit_privately("lr", parts.train, LAYOUT, short, Noise(1800)))
    weights = 1 / np.bincount(parts.test.owners)[parts.test.owners]
    truth = roc_auc_score(parts.test.labels, model.logits(parts.test.inputs), sample_weight=weights)
    exact, swamped = (alone(noisy_auroc(model, parts.test, Noise(1, test=n))) for n in (0, 1e4))
    noisy = [alone(noisy_auroc(model, parts.test, Noise(1, test=2)))["auroc"] for _ in range(20)]
    assert truth > 0.7
    assert exact["auroc"] == pytest.approx(truth, abs=0.01)
    assert (len(set(noisy)), np.mean(noisy)) == (20, pytest.approx(truth, abs=0.05))
    assert swamped["auroc"] is None


def test_the_ledger_carries_the_budget_across_studies_until_the_site_stops(tmp_path):
    root = study(tmp_path, {"A": 200, "B": 200})
    set_privacy(root, "A", {"epsilon": 3, "epsilon_per_study": 2})
    weights, used = [], []
    for _ in range(2):
        used.append(trained(root, *SHORT)["sites"][0]["budget"]["spent"])
        weights.append(load_model(root / "out/federation/lr.safetensors").model.arrays["weight0"])
    assert used[0] <= 2 < used[1] <= 3
    assert not np.allclose(*weights), "the same seed gave the same noise"
    ran = omopfed(root, "federate", *SHORT)
    assert ran.status == 3
    assert ran.err.startswith("Site A is refused: its privacy budget is spent")
    assert len(ledger(root)) == 2
    assert trained(root, *SHORT, "--leave-out", "A", "--extras", "none")["plan"]["private"] is False


def test_under_a_budget_nothing_uncounted_is_published_or_trained(tmp_path, seeded_noise):
    root = study(tmp_path, {"A": 1500, "B": 1500, "C": 1500}, {"epsilon": 8})
    set_privacy(root, "C", None)
    report = trained(root, "--rounds", 5)
    said = {site: {m["topic"] for m in report["published"] if m["site"] == site} for site in "AB"}
    assert said == {"A": {"site", "budget", "training", "overall"}, "B": {"site", "budget"}}
    assert [report["sites"][0][name] for name in ("stays", "tensors_sha256")] == [None, None]
    assert (report["plan"]["models"], report["extras"]) == (["lr", "mlp"], [])
    assert row(report, "lr", "federated", "A")["auroc"] is None
    assert row(report, "lr", "federated", "C")["auroc"] > 0.65
    assert row(report, "lr", "federated", "all")["auroc"] > 0.65
    assert "federated" in (root / "sites/A/models/metrics.csv").read_text()
    saved = load_model(root / "sites/A/models/lr.safetensors")
    assert list(saved.own["fills"]) == list(saved.model.scaling.centre[: len(CONTRACT.fills)])
    assert list(saved.own["fills"]) == CONTRACT.fills


def sent(root, attempt, **settings):
    """Run site A's training alone, and return all that it sends."""
    run = json.loads((root / "out/A/release/manifest.json").read_text())["run"]
    asked = plan(
        **{"models": ["lr"], "rounds": 1, "private": True, "releases": {"A": run}} | settings
    )
    steps, operations, answer = (
        program("train", Here(Study(root), "A", root / "m", attempt), asked),
        [],
        None,
    )
    while True:
        try:
            operations.append(steps.send(answer))
        except StopIteration:
            return operations
        answer = operations[-1].vector if isinstance(operations[-1], Sum) else None


def test_no_sum_under_a_budget_gives_an_exact_figure_of_the_data(tmp_path):
    """A value that a second run repeats has no noise, so other data must give it too."""
    runs = []
    for attempt, tensors in enumerate((draw(300, 0), draw(300, 0), draw(500, 1))):
        release(tmp_path / str(attempt), "A", tensors, {"epsilon": 1})
        sums = [each.vector for each in sent(tmp_path / str(attempt), "") if isinstance(each, Sum)]
        runs.append(np.concatenate(sums))
    repeated = runs[0] == runs[1]
    assert repeated.mean() < 0.2
    assert (runs[0] == runs[2])[repeated].all()


def test_a_resumed_study_is_charged_once_and_a_changed_one_again(tmp_path):
    root = study(tmp_path, {"A": 200}, {"epsilon": 1})
    first, resumed = sent(root, "one"), sent(root, "one")
    statements = [next(o for o in each if isinstance(o, Publish)) for each in (first, resumed)]
    assert statements[0] == statements[1]
    assert len(ledger(root)) == 1
    for attempt, settings in (("two", {}), ("one", {"rounds": 9})):
        with pytest.raises(Refusal, match="budget is spent"):
            sent(root, attempt, **settings)


@pytest.mark.parametrize("asked", [{"private": False}, {"models": ["rf"]}])
def test_no_plan_gets_round_a_budget(tmp_path, asked):
    with pytest.raises(Refusal, match="privacy budget"):
        sent(study(tmp_path, {"A": 200}, {"epsilon": 1}), "one", **asked)


def test_a_forest_is_refused_before_anything_is_spent(tmp_path):
    ran = omopfed(study(tmp_path, {"A": 200}, {"epsilon": 1}), "federate", "--models", "rf")
    assert (ran.status, ran.err[-20:]) == (1, "se --models lr,mlp.\n")
    assert not list(tmp_path.glob("sites/A/privacy-ledger.json"))


def test_a_lost_ledger_does_not_renew_the_budget(tmp_path):
    root = study(tmp_path, {"A": 200}, {"epsilon": 1})
    brief = ("federate", "--models", "lr", "--rounds", 1, "--extras", "none")
    assert omopfed(root, *brief).status == 0
    (root / "sites/A/privacy-ledger.json").unlink()
    ran = omopfed(root, *brief)
    assert (ran.status, "privacy-ledger.json is missing" in ran.err) == (1, True)


def test_a_damaged_ledger_is_not_taken_for_an_empty_one(tmp_path):
    root = study(tmp_path, {"A": 200}, {"epsilon": 1})
    (root / "sites/A/privacy-ledger.json").write_text("")
    ran = omopfed(root, "federate")
    assert ran.status == 1
    assert "privacy-ledger.json is damaged" in ran.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("privcy: {epsilon: 1}", "no setting `privcy`"),
        ("privacy:\nepsilon: 1", "Privacy settings go under `privacy:`"),
        ("privacy: {epsilom: 1}", "closest: epsilon"),
        ("privacy:\n  epsilon:", "line 3: under `privacy`, `epsilon` is blank"),
        ("privacy:\n  publish:", "`publish` is blank"),
        ("privacy: {epsilon: 0}", "greater than or equal to 0.1"),
        ("privacy: {epsilon: .nan}", "privacy.epsilon"),
        ("privacy: {epsilon_per_study: 1}", "a budget needs `epsilon`"),
        ("privacy: {epsilon: 1, epsilon_per_study: 2}", "cannot be more than"),
    ],
)
def test_a_mistyped_budget_is_never_taken_for_none(tmp_path, text, message):
    root = study(tmp_path, {"A": 100})
    (root / "sites/A/site.yaml").write_text(f"name: A\n{text}\n")
    ran = omopfed(root, "federate")
    assert ran.status == 1
    assert message in ran.err


def test_no_other_setting_is_taken_for_a_mistyped_budget(tmp_path):
    path = tmp_path / "site.yaml"
    path.write_text("".join(f"{name}:\n" for name in Settings.model_fields))
    assert read_privacy(path) == Privacy()
