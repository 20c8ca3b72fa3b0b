"""FedAvg (McMahan et al., 2017): each round, the sites' weights are averaged by their stays."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

import numpy as np
import torch
from torch import Tensor

from federation.inputs import Parts, Rows
from federation.learning.logistic import log_loss
from federation.learning.perceptron import Perceptron
from federation.models import Model
from federation.operations import Mark, Program, Vector, total
from federation.plan import Plan
from federation.scaling import Scaling

MAX_LEARNING_RATE = 0.2


@dataclass(frozen=True)
class Recipe:
    hidden: tuple[int, ...] = (64, 32)
    batch_size: int = 64
    # The learning rate times the batches in an epoch. With one rate for all, a large site would
    # count twice: by its weight in the average, and by its many steps.
    pace: float = 1.5
    weight_decay: float = 3e-3

    def settings(self) -> dict[str, object]:
        return asdict(self) | {"hidden": "-".join(map(str, self.hidden))}


@dataclass(frozen=True)
class Learner:
    """A site's side of FedAvg."""

    network: Perceptron
    weight: float
    epoch: Callable[[Tensor], None]  # Takes the weights that the round began with.
    validation: Callable[[], tuple[float, int]] | None = None  # The summed loss, and the stays.


def fit_mlp(
    parts: Parts, scaling: Scaling, plan: Plan, recipe: Recipe | None = None, stage: str = ""
) -> Program[Model]:
    """Run alone, this is plain SGD."""
    recipe = recipe or Recipe()
    network = Perceptron(len(scaling.used), recipe.hidden, plan.seed)
    held_out = torch.from_numpy(scaling(parts.validation.inputs))

    def validation() -> tuple[float, int]:
        logits = network.activations(held_out)[-1][:, 0].double().numpy()
        return log_loss(logits, parts.validation), len(held_out)

    epoch = _epochs(network, parts.train, scaling, recipe, plan)
    kept, losses = yield from fedavg(
        Learner(network, len(parts.train), epoch, validation), plan, stage
    )
    schedule = {"rounds": plan.rounds, "local_epochs": plan.local_epochs, "kept_round": kept}
    return Model(scaling, network.arrays(), schedule | recipe.settings(), losses)


def fedavg(learner: Learner, plan: Plan, stage: str) -> Program[tuple[int, list[float]]]:
    """Leave the network at its best round by validation, or with no validation at its last.

    Return that round, and each round's validation loss.
    """
    network, advance = learner.network, _server_optimiser(plan)
    agreed = best = network.read()
    kept, losses = 0, list[float]()
    for done in range(plan.rounds + 1):
        # The last round's loss travels with this round's update, so a round is one message.
        own = learner.validation() if learner.validation else (0, 0)
        if done < plan.rounds:
            yield Mark(stage, done + 1, plan.rounds)
            _train_locally(learner, plan)
            change = (network.read() - agreed) * learner.weight
            changes, weight, (loss, stays) = yield from total(change, learner.weight, own)
        else:
            ((loss, stays),) = yield from total(own)
        if done and stays > 0.5:
            losses.append(float(loss / stays))
        if not losses or losses[-1] == min(losses):
            best, kept = agreed, done
        if done < plan.rounds:
            agreed = agreed + advance(changes / weight.clip(1))
            network.write(agreed)
            agreed = network.read()
    network.write(best)
    return kept, losses


def _train_locally(learner: Learner, plan: Plan) -> None:
    start = learner.network.flat.clone()
    for _ in range(plan.local_epochs):
        learner.epoch(start)


def _epochs(
    network: Perceptron, rows: Rows, scaling: Scaling, recipe: Recipe, plan: Plan
) -> Callable[[Tensor], None]:
    inputs = torch.from_numpy(scaling(rows.inputs))
    labels = torch.from_numpy(rows.labels).float()[:, None]
    shuffler, size = torch.Generator().manual_seed(plan.seed), recipe.batch_size
    batches = max(-(-len(rows) // size), 1)
    rate = min(recipe.pace / batches, MAX_LEARNING_RATE)
    step, keep = rate * batches / max(len(rows), 1), 1 - rate * recipe.weight_decay
    pull = proximal_pull(rate, plan)

    @torch.inference_mode()
    def epoch(start: Tensor) -> None:
        order = torch.randperm(len(rows), generator=shuffler)
        shuffled = (each.index_select(0, order).split(size) for each in (inputs, labels))
        for batch, outcomes in zip(*shuffled, strict=True):
            network.descend(batch, outcomes, step, keep)
            if pull:
                network.flat.lerp_(start, pull)

    return epoch


def proximal_pull(rate: float, plan: Plan) -> float:
    """How far FedProx (Li et al., 2020) draws the weights back after a step."""
    return rate * plan.proximal / (1 + rate * plan.proximal)


def _server_optimiser(plan: Plan) -> Callable[[Vector], Vector]:
    """Turns the mean change into a step (Reddi et al., 2021). Every site runs it on the totals."""
    velocity = variance = np.zeros(1)

    def momentum(change: Vector) -> Vector:
        nonlocal velocity
        velocity = 0.7 * velocity + change
        return velocity

    def adam(change: Vector) -> Vector:
        nonlocal velocity, variance
        velocity, variance = 0.9 * velocity + 0.1 * change, 0.99 * variance + 0.01 * change**2
        return np.asarray(0.02 * velocity / (np.sqrt(variance) + 1e-3))

    steps = {"average": lambda change: change, "momentum": momentum, "adam": adam}
    return steps[plan.server_optimiser]
