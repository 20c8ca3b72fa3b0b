"""Trained models, and their files: plain arrays, so that loading one runs no code."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import logit

from contracts.formats import Arrays as Arrays
from contracts.formats import Format
from federation.inputs import Layout, Matrix
from federation.operations import Vector
from federation.scaling import Scaling

FORMAT = Format("model", 1, "Train it again.")
LEAF = -1


@dataclass(frozen=True)
class Model:
    """Layers (`weight0`, `bias0`, ...) with ReLU between them, or a forest."""

    scaling: Scaling
    arrays: Arrays
    settings: dict[str, Any] = field(default_factory=dict)  # How it was trained.
    losses: list[float] = field(default_factory=list)  # On the validation parts, after each round.

    def logits(self, inputs: Matrix) -> Vector:
        predict = _forest if "question" in self.arrays else _layers
        return predict(self.arrays, self.scaling(inputs))


@dataclass(frozen=True)
class Saved:
    """A model's file. A site's own copy has arrays that adapt the model to the site."""

    model: Model
    own: Arrays
    contract_sha256: str
    study: str


def _layers(arrays: Arrays, inputs: Matrix) -> Vector:
    values = inputs.astype(np.float64)
    for layer in range(len(arrays) // 2):
        values = np.maximum(values, 0) if layer else values
        values = values @ arrays[f"weight{layer}"].T + arrays[f"bias{layer}"]
    return values[:, 0]


def _forest(arrays: Arrays, inputs: Matrix) -> Vector:
    """Node n of a tree leads to node 2n if its question's answer is no, and else to 2n + 1."""
    answers = inputs[:, arrays["column"]] > arrays["cut"]
    risks = np.zeros(len(inputs))
    for questions, leaf_risks in zip(arrays["question"], arrays["risk"], strict=True):
        node, moving = np.ones(len(inputs), np.int64), np.arange(len(inputs))
        while len(moving := moving[questions[node[moving]] != LEAF]):
            node[moving] = 2 * node[moving] + answers[moving, questions[node[moving]]]
        risks += leaf_risks[node]
    return np.asarray(logit(risks / len(arrays["risk"])))


def save_model(path: Path, saved: Saved, layout: Layout) -> None:
    model = saved.model
    arrays = model.arrays | {f"scaling.{k}": v for k, v in asdict(model.scaling).items()}
    arrays |= {f"own.{name}": array for name, array in saved.own.items()}
    about = {
        "contract": saved.contract_sha256,
        "study": saved.study,
        "inputs": layout.names,
        "settings": model.settings,
    }
    path.write_bytes(FORMAT.as_tensors(arrays, about))


def load_model(path: Path) -> Saved:
    arrays, about = FORMAT.read_tensors(path)
    with FORMAT.reading(path):
        if any(np.isnan(array).any() for array in arrays.values()):
            raise ValueError
        scaling, own = (_taken(arrays, prefix) for prefix in ("scaling.", "own."))
        model = Model(Scaling(**scaling), arrays, about["settings"])
        return Saved(model, own, about["contract"], about["study"])


def _taken(arrays: Arrays, prefix: str) -> Arrays:
    return {n.removeprefix(prefix): arrays.pop(n) for n in list(arrays) if n.startswith(prefix)}
