"""DP-SGD (Abadi et al., 2016) with the patient as its unit, and a test figure to match."""

import sys
import warnings
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from opacus import GradSampleModule
from opacus.optimizers import DPOptimizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from contracts.disclosure import MIN_PATIENTS
from federation.evaluation.metrics import auroc, binned, with_interval
from federation.figures import Figures
from federation.inputs import Layout, Rows
from federation.learning.fedavg import Learner, fedavg, proximal_pull
from federation.learning.perceptron import Perceptron
from federation.models import Model
from federation.operations import Integers, Program, Vector, total
from federation.plan import ModelName, Plan
from federation.privacy.accounting import SAMPLE_RATE, STEPS_PER_EPOCH, Charge
from federation.privacy.noise import gaussian, uniform
from federation.scaling import fixed_scaling

# PyTorch's optimisers load its GPU compiler if they find it. It is large, and noisy at exit.
sys.modules.setdefault("triton", None)  # type: ignore[arg-type]

CLIP = 4.0
# Every weight takes its own noise, so a small network learns more than a large one.
HIDDEN = {"lr": (), "mlp": (16,)}
MAX_LEARNING_RATE = 2.0
TOLERATED_NOISE = 0.45  # In a weight, over all steps at the first learning rate.
PATIENTS_AT_ONCE = 1024  # Bounds the memory of the per-stay gradients.
LEVELS = np.linspace(-6, 3, 19)  # Few bins, for each takes its own noise too.


@dataclass(frozen=True)
class Noise:
    """What a site adds. One with no budget of its own takes the same steps, and adds nothing."""

    patients: float
    training: float = 0
    test: float = 0

    @classmethod
    def of(cls, charge: Charge, noisy_patients: float) -> Noise:
        return cls(noisy_patients, charge.training.noise, charge.test.noise)


def noisy_count(patients: int, charge: Charge) -> float:
    return max(patients + charge.count.noise * float(gaussian(1)[0]), MIN_PATIENTS)


class _Optimiser(DPOptimizer):  # type: ignore[misc]
    def add_noise(self) -> None:
        """Opacus's own noise comes from PyTorch's generator, whose seed has only 32 bits."""
        for each in self.params:
            noise = gaussian(each.numel()) * self.noise_multiplier * self.max_grad_norm
            each.grad = each.summed_grad + torch.from_numpy(noise).float().view_as(each)


class PrivateSteps:
    """Opacus clips rows, and rows are stays. Here it is given one row for each patient."""

    def __init__(self, network: Perceptron, rows: Rows, noise: Noise) -> None:
        self.rows, self.module = rows, GradSampleModule(network.module(), loss_reduction="sum")
        self.optimiser = _Optimiser(
            torch.optim.SGD(self.module.parameters()),
            noise_multiplier=noise.training,
            max_grad_norm=CLIP,
            expected_batch_size=max(noise.patients, 1) * SAMPLE_RATE,
        )

    def sample(self) -> Integers:
        """Poisson sampling, which is what the accountant assumes."""
        return np.flatnonzero(uniform(int(self.rows.firsts.sum())) < SAMPLE_RATE)

    def step(self, patients: Integers, rate: float) -> None:
        self.optimiser.param_groups[0]["lr"] = rate
        lots = np.array_split(patients, len(patients) // PATIENTS_AT_ONCE + 1)
        for number, lot in enumerate(lots, 1):
            self._gradients(self.rows.where(np.isin(self.rows.owners, lot)))
            self.optimiser.signal_skip_step(number < len(lots))
            self.optimiser.step()
            self.optimiser.zero_grad()

    def _gradients(self, batch: Rows) -> None:
        logits, labels = self.module(torch.from_numpy(batch.inputs)), torch.tensor(batch.labels)
        # PyTorch warns that the inputs need no gradient, which Opacus's hooks do not mind.
        with warnings.catch_warnings(action="ignore"):
            binary_cross_entropy_with_logits(logits, labels.float(), reduction="sum").backward()
        owners, patients = torch.from_numpy(batch.owners), max(int(batch.firsts.sum()), 1)
        for each in self.optimiser.params:
            by_patient = torch.zeros(patients, *each.shape)
            each.grad_sample = by_patient.index_add_(0, owners, each.grad_sample)


def fit_privately(
    name: ModelName, train: Rows, layout: Layout, plan: Plan, noise: Noise
) -> Program[Model]:
    """The last round is kept, since choosing one would look at the validation patients."""
    scaling = fixed_scaling(layout)
    rates = yield from _learning_rates(noise, plan)
    network = Perceptron(len(scaling.used), HIDDEN[name], plan.seed)
    scaled = Rows(scaling(train.inputs), train.labels, train.patients)
    steps = PrivateSteps(network, scaled, noise)
    schedule = iter(rates.tolist())

    def epoch(start: Tensor) -> None:
        for rate in islice(schedule, STEPS_PER_EPOCH):
            steps.step(steps.sample(), rate)
            network.flat.lerp_(start, proximal_pull(rate, plan))

    yield from fedavg(Learner(network, noise.patients, epoch), plan, f"{name} federated")
    settings = {
        "rounds": plan.rounds,
        "local_epochs": plan.local_epochs,
        "kept_round": plan.rounds,
        "hidden": "-".join(map(str, HIDDEN[name])),
        "learning_rate": round(rates[0], 3),
        "sample_rate": SAMPLE_RATE,
        "clip": CLIP,
    }
    return Model(scaling, network.arrays(), settings)


def _learning_rates(noise: Noise, plan: Plan) -> Program[Vector]:
    """Take shorter steps where there is more noise for each patient, and shorter at the end."""
    steps = plan.rounds * plan.local_epochs * STEPS_PER_EPOCH
    variance, patients = yield from total(noise.training**2, noise.patients)
    drift = CLIP * np.sqrt(abs(variance) * steps) / (SAMPLE_RATE * max(float(patients), 1))
    first = TOLERATED_NOISE / max(float(drift), TOLERATED_NOISE / MAX_LEARNING_RATE)
    return np.linspace(first, 0, steps, endpoint=False)


def noisy_auroc(model: Model, test: Rows, noise: Noise) -> Program[Figures]:
    """Over all sites, from a histogram in which each patient's stays weigh 1 together."""
    cells = test.labels * len(LEVELS) + binned(model.logits(test.inputs), LEVELS)
    own = np.bincount(cells, 1 / np.bincount(test.owners)[test.owners], 2 * len(LEVELS))
    noisy = own + noise.test * gaussian(len(own))
    histogram, variance = yield from total(noisy.reshape(2, -1), noise.test**2)
    if histogram.sum(axis=1).min() < MIN_PATIENTS + 3 * np.sqrt(abs(variance) * len(LEVELS)):
        return with_interval("auroc", None, 0)
    value, influence = auroc(histogram)
    spread = (influence**2 * (np.maximum(histogram, 0) + variance)).sum()
    return with_interval("auroc", float(np.clip(value, 0, 1)), spread)
