"""Training each model three ways, and measuring all of them on the same test patients."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from federation.fedavg import Schedule, fedavg
from federation.inputs import Parts, Rows, pooled
from federation.local import LocalEngine, alone
from federation.metrics import Figures, evaluate
from federation.models import ARCHITECTURES, Model
from federation.operations import PUBLISHABLE, Vector

TRAININGS = ("local", "pooled", "federated")


@dataclass
class Experiment:
    sites: dict[str, Parts]
    schedule: Schedule
    engine: LocalEngine
    metrics: list[dict[str, Any]] = field(default_factory=list)
    training: list[dict[str, Any]] = field(default_factory=list)
    federated: dict[str, Model] = field(default_factory=dict)

    def run(self, models: Sequence[str], progress: Callable[[str], None]) -> None:
        for name in models:
            for training in TRAININGS:
                progress(f"training {name}, {training}")
                trained = self._timed(name, training)
                predictors = {site: model.risks for site, model in trained.items()}
                rows = self._measure(f"{name} {training}", predictors)
                self.metrics += [{"model": name, "training": training, **row} for row in rows]
            self.federated[name] = next(iter(trained.values()))

    def site_only_auroc(self) -> float | None:
        """What pooled predictions score by knowing each site's rate and nothing about a patient."""

        def constant(rate: float) -> Callable[[Rows], Vector]:
            return lambda rows: np.full(len(rows.labels), rate)

        rates = {site: constant(parts.train.labels.mean()) for site, parts in self.sites.items()}
        auroc: float | None = self._measure("site only", rates)[-1]["auroc"]
        return auroc

    def _timed(self, name: str, training: str) -> dict[str, Model]:
        started, bytes_before = time.perf_counter(), self.engine.bytes_summed
        trained = self._train(name, training)
        settings = asdict(ARCHITECTURES[name]) | {
            "hidden": "-".join(map(str, ARCHITECTURES[name].hidden))
        }
        self.training.append(
            {"model": name, "training": training, **asdict(self.schedule)}
            | {"seconds": round(time.perf_counter() - started, 2)}
            | {"bytes_per_round": (self.engine.bytes_summed - bytes_before) // self.schedule.rounds}
            | {key: value for key, value in settings.items() if key != "title"}
        )
        return trained

    def _train(self, name: str, training: str) -> dict[str, Model]:
        """Return the model that each site ends up with."""
        how = ARCHITECTURES[name], self.schedule
        if training == "pooled":
            return dict.fromkeys(self.sites, alone(fedavg(pooled(list(self.sites.values())), *how)))
        programs = {site: fedavg(parts, *how) for site, parts in self.sites.items()}
        if training == "local":
            return {site: alone(program) for site, program in programs.items()}
        return self.engine.run(programs)

    def _measure(
        self, topic: str, predictors: Mapping[str, Callable[[Rows], Vector]]
    ) -> list[dict[str, Any]]:
        programs = {
            site: evaluate(topic, predictors[site], parts) for site, parts in self.sites.items()
        }
        overall = next(iter(self.engine.run(programs).values()))
        own = {each["site"]: each for each in self.engine.published if each["topic"] == topic}
        rows = {site: {name: sent[name] for name in overall} for site, sent in own.items()}
        rows |= {"within": _within(list(rows.values())), "all": overall}
        return [{"site": site, **_rounded(figures)} for site, figures in rows.items()]


def _within(sites: list[Figures]) -> Figures:
    """Weighted by size, and from published figures only: otherwise it would reveal a hidden one."""

    def mean(name: str) -> float | None:
        pairs = [(s[name], s["stays"]) for s in sites if s[name] is not None and s["stays"]]
        values, weights = np.array(pairs, np.float64).reshape(-1, 2).T
        return float(np.average(values, weights=weights)) if pairs else None

    return {name: mean(name) for name in sites[0]} | {"stays": sum(s["stays"] or 0 for s in sites)}


def _rounded(figures: Figures) -> Figures:
    rounded = {n: None if v is None else round(v, PUBLISHABLE[n]) for n, v in figures.items()}
    return rounded | {"stays": None if rounded["stays"] is None else int(rounded["stays"])}
