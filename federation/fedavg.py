"""FedAvg (McMahan et al., 2017): each round, the sites' weights are averaged by their stays."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from federation.inputs import Parts, agree_scaling
from federation.models import Architecture, Model
from federation.operations import Program, Vector, total


@dataclass(frozen=True)
class Schedule:
    rounds: int
    local_epochs: int
    seed: int


def fedavg(parts: Parts, architecture: Architecture, schedule: Schedule) -> Program[Model]:
    """Train, and keep the round with the least validation loss. Run alone, this is plain SGD."""
    scaling = yield from agree_scaling(parts.train)
    inputs, labels = scaling(parts.train), torch.from_numpy(parts.train.labels).float()
    held_out = scaling(parts.validation), torch.from_numpy(parts.validation.labels).float()
    network = architecture.build(inputs.shape[1], schedule.seed)
    shuffler = torch.Generator().manual_seed(schedule.seed)
    losses: list[float] = []
    best = _weights(network)
    for number in range(schedule.rounds + 1):
        agreed, own_loss = _weights(network), _loss(network, *held_out)
        # A falling rate lets the sites' different pulls settle.
        rate = architecture.learning_rate * (1 - number / schedule.rounds)
        for _ in range(schedule.local_epochs if rate else 0):
            _epoch(network, inputs, labels, architecture, rate, shuffler)
        # The agreed model's loss travels with the next update, so a round is one message.
        weighted, stays, loss, held = yield from total(
            _weights(network) * len(labels), len(labels), own_loss, len(held_out[1])
        )
        losses.append(float(loss) / max(float(held), 1))
        best = agreed if losses[-1] == min(losses) else best
        _load(network, weighted / stays)
    _load(network, best)
    return Model(network, scaling, losses)


def _epoch(
    network: nn.Module,
    inputs: torch.Tensor,
    labels: torch.Tensor,
    architecture: Architecture,
    rate: float,
    shuffler: torch.Generator,
) -> None:
    parameters = list(network.parameters())
    order = torch.randperm(len(labels), generator=shuffler)
    # Batches of equal size: a last one of three rows would take as long a step as the others.
    for batch in order.tensor_split(max(round(len(labels) / architecture.batch_size), 1)):
        gradients = torch.autograd.grad(log_loss(network(inputs[batch]), labels[batch]), parameters)
        with torch.no_grad():
            for parameter, gradient in zip(parameters, gradients, strict=True):
                decay = architecture.weight_decay if parameter.ndim > 1 else 0
                parameter.sub_(gradient.add(parameter, alpha=decay), alpha=rate)


@torch.no_grad()
def _loss(network: nn.Module, inputs: torch.Tensor, labels: torch.Tensor) -> float:
    return float(log_loss(network(inputs), labels, reduction="sum"))


def _weights(network: nn.Module) -> Vector:
    return parameters_to_vector(network.parameters()).detach().double().numpy()


def _load(network: nn.Module, weights: Vector) -> None:
    vector_to_parameters(torch.from_numpy(weights).float(), network.parameters())
