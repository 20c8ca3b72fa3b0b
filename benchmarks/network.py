"""Time an encrypted study against a plain PyTorch loop: `python -m benchmarks.network`."""

import argparse
import csv
import json
import tempfile
import time
from pathlib import Path

from benchmarks.network_machines import COORDINATOR, Machine, consortium, obstacle
from benchmarks.study import plain_loop
from benchmarks.timing import BIN, omopfed
from contracts.study import Study
from omopfed.demo.study import write_study

LOCAL_EPOCHS = 5


def federate(rounds: int) -> list[str]:
    schedule = ["--rounds", str(rounds), "--local-epochs", str(LOCAL_EPOCHS)]
    return ["federate", "--engine", "nvflare", "--models", "mlp", *schedule]


def on_the_link(root: Path, rounds: int, base: Path) -> tuple[float, int]:
    """The bytes on all cables, both ways: for each round, and for the whole study."""
    sites = Study(root).sites()
    with consortium(root, sites, base) as machines:
        coordinator = machines[COORDINATOR]
        before, at_round = _carried(coordinator), {}
        study = coordinator.start(BIN / "omopfed", *federate(rounds))
        while study.poll() is None:
            at_round.setdefault(_round(machines[sites[0]]), _carried(coordinator))
            time.sleep(0.02)
        if study.returncode:
            raise RuntimeError(study.communicate()[1])
        first, *_, last = sorted(number for number in at_round if number)
        return (at_round[last] - at_round[first]) / (last - first), _carried(coordinator) - before


def _carried(coordinator: Machine) -> int:
    return coordinator.link_bytes("sent") + coordinator.link_bytes("received")


def _round(site: Machine) -> int:
    """The round whose update a site has last sent, or 0 outside the rounds."""
    log = site.folder / "sites" / site.folder.name / "sent.csv"
    rows = csv.DictReader(log.read_text().splitlines()) if log.exists() else []
    marks = [json.loads(row["content"])["mark"] for row in rows if row["kind"] == "sum"]
    return marks[-1]["round"] if marks and marks[-1] else 0


def measure(folder: Path, scale: float, rounds: int) -> None:
    root = folder / "study"
    write_study(root, "three-hospitals", scale)
    omopfed(root, "run", "--all")
    plain = plain_loop(root, rounds, LOCAL_EPOCHS)
    encrypted = omopfed(root, *federate(rounds)).seconds
    if not (root / "out/federation/index.html").exists():
        raise RuntimeError("The study was refused.")
    print(f"| {rounds} rounds of {LOCAL_EPOCHS} epochs | Measured |\n|---|---|")
    print(f"| Plain `DataLoader` loop | {plain:.1f} s |")
    print(
        f"| Encrypted, from launch to report | {encrypted:.1f} s, {encrypted / plain:.2f} times |"
    )
    if reason := obstacle():
        print(f"Bytes on the link were not counted: that {reason}.")
        return
    each, whole = on_the_link(root, rounds, folder / "machines")
    print(f"| On the links, each round | {each / 1e6:.2f} MB |")
    print(f"| On the links, the whole study | {whole / 1e6:.0f} MB |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--scale", type=float, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        measure(Path(temporary), options.scale, options.rounds)
