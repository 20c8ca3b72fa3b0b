"""Time FedAvg against a plain PyTorch loop over the same rows: `python -m benchmarks.study`."""

import argparse
import tempfile
import time
from pathlib import Path

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

from benchmarks.timing import omopfed
from contracts.contract import load_contract
from contracts.study import Study
from federation.inputs import pooled
from federation.learning.fedavg import Recipe
from federation.learning.fitting import fit
from federation.local import Together
from federation.operations import alone
from federation.plan import Plan
from federation.scaling import agree_scaling
from federation.site import Here, open_site
from federation.training import Work, prepare
from omopfed.demo.study import write_study


def opened(root: Path, rounds: int, local_epochs: int) -> list[Work]:
    study, contract = Study(root), load_contract(root)
    plan = Plan(
        contract_sha256=contract.sha256,
        seed=contract.seed,
        rounds=rounds,
        local_epochs=local_epochs,
    )
    return [prepare(open_site(Here(study, site, root), plan), plan) for site in study.sites()]


def plain_loop(root: Path, rounds: int = 50, local_epochs: int = 5, adam: bool = True) -> float:
    """The seconds that a textbook loop takes over a study's training rows, with no federation."""
    works, recipe = opened(root, rounds, local_epochs), Recipe()
    rows = pooled([work.parts for work in works]).train
    inputs = torch.from_numpy(alone(agree_scaling(rows, works[0].layout))(rows.inputs))
    labels = torch.from_numpy(rows.labels).float()[:, None]
    first, second = recipe.hidden
    layers = [nn.Linear(inputs.shape[1], first), nn.ReLU(), nn.Linear(first, second), nn.ReLU()]
    network, loss = nn.Sequential(*layers, nn.Linear(second, 1)), nn.BCEWithLogitsLoss()
    optimiser = (torch.optim.Adam if adam else torch.optim.SGD)(network.parameters(), lr=1e-3)
    loader = DataLoader(TensorDataset(inputs, labels), recipe.batch_size, shuffle=True)
    torch.set_num_threads(1)  # The faster setting for batches this small.
    started = time.perf_counter()
    for _ in range(rounds * local_epochs):
        for batch, outcomes in loader:
            optimiser.zero_grad()
            loss(network(batch), outcomes).backward()
            optimiser.step()
    return time.perf_counter() - started


def federated(root: Path, rounds: int, local_epochs: int) -> float:
    """Scaling, training, sums and each round's validation, at all sites one after another."""
    works = opened(root, rounds, local_epochs)
    torch.set_num_threads(1)
    started = time.perf_counter()
    Together().run({w.site.here.code: fit("mlp", w.parts, w.layout, w.plan) for w in works})
    return time.perf_counter() - started


def measure(root: Path, scale: float, rounds: int) -> None:
    write_study(root, "three-hospitals", scale)
    omopfed(root, "run", "--all")
    ours = federated(root, rounds, 5)
    print(f"| {rounds} rounds of 5 epochs | Seconds | FedAvg's share of that |\n|---|---|---|")
    print(f"| FedAvg on the local engine | {ours:.1f} | |", flush=True)
    for name in ("Adam", "SGD"):
        plain = plain_loop(root, rounds, adam=name == "Adam")
        print(f"| `DataLoader` loop, {name} | {plain:.1f} | {ours / plain:.2f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--scale", type=float, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), options.scale, options.rounds)
