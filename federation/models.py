"""The models, their hyperparameters, and their file format."""

import json
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import nn

from federation.inputs import Rows, Scaling
from federation.operations import Vector

FORMAT = 1


@dataclass(frozen=True)
class Architecture:
    title: str
    hidden: tuple[int, ...]
    learning_rate: float
    weight_decay: float
    batch_size: int = 128

    def build(self, inputs: int, seed: int) -> nn.Module:
        """The same seed gives every site the same first weights, so none need be sent."""
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            layers: list[nn.Module] = []
            for before, after in pairwise((inputs, *self.hidden, 1)):
                layers += [nn.Linear(before, after), nn.ReLU()]
        return nn.Sequential(*layers[:-1], nn.Flatten(0))


ARCHITECTURES = {
    "lr": Architecture("Logistic regression", (), learning_rate=0.2, weight_decay=1e-3),
    "mlp": Architecture("Neural network", (32, 16), learning_rate=0.1, weight_decay=3e-3),
}


@dataclass(frozen=True)
class Model:
    network: nn.Module
    scaling: Scaling
    losses: list[float]  # On the validation parts, before the first round and after each.

    @torch.no_grad()
    def risks(self, rows: Rows) -> Vector:
        return np.asarray(torch.sigmoid(self.network(self.scaling(rows))), np.float64)

    def save(self, path: Path, inputs: list[str], contract_sha256: str) -> None:
        scaling = {"input_mean": self.scaling.mean, "input_spread": self.scaling.spread}
        weights = {name: tensor.clone() for name, tensor in self.network.state_dict().items()}
        tensors = weights | {name: torch.tensor(array) for name, array in scaling.items()}
        about = {"format": str(FORMAT), "inputs": json.dumps(inputs), "contract": contract_sha256}
        save_file(tensors, path, about)
