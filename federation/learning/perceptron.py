"""A multilayer perceptron whose weights are one flat vector."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from federation.models import Arrays
from federation.operations import Vector


class Perceptron:
    """With no hidden layer, it is logistic regression."""

    def __init__(self, inputs: int, hidden: Sequence[int], seed: int) -> None:
        """The same seed gives every site the same first weights, so none need be sent."""
        shapes = [(after, before) for before, after in pairwise((inputs, *hidden, 1))]
        sizes = [size for after, before in shapes for size in (after * before, after)]
        self.flat = torch.zeros(sum(sizes))
        pieces = self.flat.split(sizes)
        self.weights = [w.view(shape) for w, shape in zip(pieces[::2], shapes, strict=True)]
        self.biases = pieces[1::2]
        random = np.random.default_rng(seed)
        for weight in self.weights if hidden else ():
            spread = max(weight.shape[1], 1) ** -0.5
            weight.copy_(torch.from_numpy(random.normal(0, spread, weight.shape)))
        self._layers = list(
            zip(self.weights, (w.T for w in self.weights), self.biases, strict=True)
        )

    def read(self) -> Vector:
        return self.flat.double().numpy()

    def write(self, weights: Vector) -> None:
        self.flat.copy_(torch.from_numpy(weights))

    def arrays(self) -> Arrays:
        named = {f"weight{layer}": each for layer, each in enumerate(self.weights)}
        named |= {f"bias{layer}": each for layer, each in enumerate(self.biases)}
        return {name: tensor.numpy().copy() for name, tensor in named.items()}

    def module(self) -> nn.Module:
        """The same network, on the same memory, for autograd."""
        layers: list[nn.Module] = []
        for weight, bias in zip(self.weights, self.biases, strict=True):
            linear = nn.Linear(weight.shape[1], weight.shape[0])
            linear.weight.data, linear.bias.data = weight, bias
            layers += [linear, nn.ReLU()]
        return nn.Sequential(*layers[:-1], nn.Flatten(0))

    def activations(self, inputs: Tensor) -> list[Tensor]:
        """Each layer's input, and last the logits as a column."""
        values = [inputs]
        for _, transposed, bias in self._layers[:-1]:
            values.append(torch.addmm(bias, values[-1], transposed).relu_())
        _, transposed, bias = self._layers[-1]
        values.append(torch.addmm(bias, values[-1], transposed))
        return values

    def descend(self, inputs: Tensor, labels: Tensor, step: float, keep: float) -> None:
        """Shrink the weights by `keep`, and move them `step` times the summed log loss's gradient.

        At this size autograd's bookkeeping takes several times as long as the arithmetic, so the
        backward pass is written out.
        """
        values = self.activations(inputs)
        error = values.pop().sigmoid_().sub_(labels)
        for weight, _, bias in reversed(self._layers):
            given, here = values.pop(), error
            if values:
                error = torch.mm(here, weight).mul_(given.sign())
            weight.addmm_(here.T, given, beta=keep, alpha=-step)
            bias.sub_(here.sum(0), alpha=step)
