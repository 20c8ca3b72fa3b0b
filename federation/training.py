"""The second phase at a site: train each model alone and with the others, and measure it."""

from dataclasses import dataclass, field

import numpy as np
import torch

from contracts.disclosure import may_leave, public_share
from contracts.spreadsheets import as_csv
from federation.evaluation.calibration import Calibration, agree_threshold, calibrate
from federation.evaluation.curves import curve
from federation.evaluation.groups import characteristics, errors, groups_of
from federation.evaluation.measure import Scored, gain, measure, measure_own
from federation.figures import Figures, publish
from federation.inputs import Layout, Parts, Rows, divide, own_fills
from federation.learning.fitting import fit
from federation.learning.logistic import odds_ratios
from federation.models import Model, Saved, save_model
from federation.operations import Mark, Mask, Program, Vector, alone, counted, total
from federation.plan import ModelName, Plan
from federation.site import OWN_METRICS, Site
from federation.splits import TEST, split, split_independently


@dataclass
class Work:
    """A site's rows, and what it has made of them so far."""

    site: Site
    plan: Plan
    layout: Layout
    fills: Vector
    features: Vector  # Of all stays, as released.
    rows: Rows
    in_test: Mask
    parts: Parts
    models: dict[tuple[ModelName, str], Model] = field(default_factory=dict)  # By training too.
    calibrations: dict[tuple[ModelName, str], Calibration] = field(default_factory=dict)
    exact: list[Figures] = field(default_factory=list)  # The site's own metrics, for its own eyes.

    def scored(self, name: ModelName, training: str) -> Scored:
        """The test part, as the site would use the model: recalibrated, with its own threshold."""
        logits = self.models[name, training].logits(self.parts.test.inputs)
        return self.calibrations[name, training].scored(self.parts.test, logits)


def train(site: Site, plan: Plan) -> Program[Work]:
    torch.set_num_threads(1)  # Faster for batches this small, and the same on every machine.
    work = prepare(site, plan)
    cohort_groups, _ = groups_of(work.features, site.contract)
    yield from publish("cohort", {"groups": characteristics(work.rows, cohort_groups)})
    yield from _train_privately(work) if plan.private else _train_exactly(work)
    _save(work)
    return work


def prepare(site: Site, plan: Plan) -> Work:
    tensors, contract, layout = site.release.tensors, site.contract, Layout(site.contract)
    if site.privacy.epsilon:
        parts, fills = split_independently(tensors, plan.seed), np.array(contract.fills)
    else:
        parts = split(tensors, plan.seed, site.here.folder)
        fills = own_fills(tensors, parts, contract)
    order = np.argsort(tensors.patients, kind="stable")
    features, parts = tensors.features[order], parts[order]
    inputs = layout.inputs(features, fills, site.release.manifest.unavailable)
    rows = Rows(inputs, tensors.labels[order], tensors.patients[order])
    return Work(site, plan, layout, fills, features, rows, parts == TEST, divide(rows, parts))


def _train_exactly(work: Work) -> Program[None]:
    yield from _feature_means(work)
    for name in work.plan.models:
        yield from _train_alone(work, name)
        yield Mark(f"{name} federated")
        model = yield from fit(name, work.parts, work.layout, work.plan)
        yield Mark(f"{name} evaluation")
        yield from assess_here(work, name, "federated", model)
        yield from publish_training(work, name, "federated")
        for training in ("local", "federated"):
            yield from assess_overall(work, name, training)
        _, groups = groups_of(work.features[work.in_test], work.site.contract)
        found = yield from errors(work.scored(name, "federated"), groups)
        yield from publish("errors", {"model": name, "groups": found})
        if name == "lr":
            odds = yield from odds_ratios(work.parts.train, model.scaling, work.layout)
            yield from publish("odds", {"inputs": odds})
    yield from _site_only(work)


def _train_privately(work: Work) -> Program[None]:
    # Opacus takes seconds to load.
    from federation.privacy.dpsgd import Noise, fit_privately, noisy_auroc
    from federation.privacy.ledger import Ledger

    here, budget, parts = work.site.here, work.site.privacy, work.parts
    patients = int(parts.train.firsts.sum())
    noise = Noise(patients)
    if budget.epsilon:
        ledger = Ledger(here.folder, budget)
        entry = ledger.pay(here.attempt, work.plan, patients)
        noise = Noise.of(entry.charge, entry.patients)
        yield from publish("budget", ledger.statement(entry))
    for name in work.plan.models:
        yield from _train_alone(work, name)
        yield Mark(f"{name} federated")
        model = yield from fit_privately(name, parts.train, work.layout, work.plan, noise)
        yield Mark(f"{name} evaluation")
        yield from assess_here(work, name, "federated", model)
        yield from publish_training(work, name, "federated")
        overall = yield from noisy_auroc(model, parts.test, noise)
        yield from publish("overall", {"model": name, "training": "federated", **overall})


def _train_alone(work: Work, name: ModelName) -> Program[None]:
    yield Mark(f"{name} local")
    model = alone(fit(name, work.parts, work.layout, work.plan))
    yield Mark(f"{name} evaluation")
    yield from assess_here(work, name, "local", model)


def assess_here(work: Work, name: ModelName, training: str, model: Model) -> Program[None]:
    """Adapt a model to the site, and publish how it does there, also against the site's own."""
    work.models[name, training] = model
    work.calibrations[name, training] = calibrate(model, work.parts)
    scored = work.scored(name, training)
    measured = measure_own(scored)
    gained = gain(scored, work.scored(name, "local")) if training != "local" else {}
    about = {"model": name, "training": training}
    work.exact.append(about | measured.exact | gained)
    shown = measured.shown() | (gained if measured.may_show("auroc") else {})
    yield from publish("metrics", about | shown)


def assess_overall(work: Work, name: ModelName, training: str) -> Program[None]:
    """Publish how all sites' predictions do together, before any site adapts them."""
    model, validation, test = work.models[name, training], work.parts.validation, work.parts.test
    threshold = yield from agree_threshold(model.logits(validation.inputs), validation)
    scored = Calibration(0, threshold).scored(test, model.logits(test.inputs))
    measured = yield from measure(scored)
    points = yield from curve(scored, measured)
    about = {"model": name, "training": training, "curve": points}
    yield from publish("overall", about | measured.shown())


def publish_training(work: Work, name: ModelName, training: str) -> Program[None]:
    model, losses = work.models[name, training], []
    if model.losses:  # Under a budget there are none, and no exact count may be summed.
        (patients,) = yield from counted(work.parts.validation.firsts.sum())
        losses = [{"loss": loss} for loss in model.losses if may_leave(int(patients))]
    about = {"model": name, "training": training, "losses": losses}
    yield from publish("training", about | model.settings)


def _site_only(work: Work) -> Program[None]:
    """What pooled predictions score by knowing each site's rate and nothing about a patient."""
    labels, test = work.parts.train.labels, work.parts.test
    log_odds = np.log((labels.sum() + 0.5) / ((1 - labels).sum() + 0.5))
    measured = yield from measure(Calibration(log_odds, 0).scored(test, np.zeros(len(test))))
    about = {"model": "site only", "training": "local", "auroc": measured.shown()["auroc"]}
    yield from publish("overall", about)


def _feature_means(work: Work) -> Program[None]:
    """Each column's mean over all sites: their means, weighted by their stays with a value."""
    values, given = work.features, ~np.isnan(work.features)
    # A mean is exact enough to tell how many stays it is of, and so how many lack a value.
    sides = (given, ~given, given & (values == 0), given & (values != 0))
    counts, sums, patients = yield from total(
        given.sum(axis=0), np.nansum(values, axis=0), [work.rows.patients_with(s) for s in sides]
    )

    def mean(place: int) -> float | None:
        count, summed = round(counts[place]), float(sums[place])
        if not count or not all(map(may_leave, np.rint(patients[:, place]))):
            return None
        return public_share(round(summed), count) if work.layout.flags[place] else summed / count

    columns = enumerate(work.site.contract.columns)
    yield from publish("means", {"inputs": [{"input": n, "mean": mean(p)} for p, n in columns]})


def _save(work: Work) -> None:
    folder = work.site.here.models
    folder.mkdir(parents=True, exist_ok=True)
    for name in work.plan.models:
        calibration = work.calibrations[name, "federated"]
        own = {"fills": work.fills} | {k: np.array([v]) for k, v in vars(calibration).items()}
        saved = Saved(work.models[name, "federated"], own, work.plan.contract_sha256, work.plan.id)
        save_model(folder / f"{name}.safetensors", saved, work.layout)
    (folder / OWN_METRICS).write_text(as_csv(list(work.exact[-1]), work.exact))
