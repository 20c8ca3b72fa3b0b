"""What can be studied only where all releases lie on one machine, and none is under a budget."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from contracts.privacy import Privacy
from federation.engine import Progress, Transcript
from federation.evaluation.calibration import Calibration
from federation.evaluation.measure import measure_own
from federation.figures import Figures, publish
from federation.inputs import Layout, Parts, Rows, pooled
from federation.learning.fedavg import Recipe, fit_mlp
from federation.learning.fitting import fit
from federation.local import Together
from federation.models import Model
from federation.operations import Mark, Program, alone
from federation.plan import PRIVATE_SCHEDULE, ModelName, Plan
from federation.privacy.attack import prepare_attack
from federation.scaling import agree_scaling
from federation.training import Work, assess_here, assess_overall, publish_training

EPSILONS = (1, 3, 8)
MAX_FOLDS = 6  # With more sites than this, they are left out in groups.
CONTROL_PATIENTS = 1000
CONTROL = Recipe(pace=100, weight_decay=0)
CONTROL_SCHEDULE = {"rounds": 1, "local_epochs": 300, "proximal": 0, "server_optimiser": "average"}

Trainer = Callable[[list[Parts]], Model]


@dataclass
class Extras:
    works: dict[str, Work]
    plan: Plan
    progress: Progress
    transcript: Transcript = field(default_factory=Transcript)

    @property
    def sites(self) -> list[Parts]:
        return [work.parts for work in self.works.values()]

    @property
    def first(self) -> Work:
        return next(iter(self.works.values()))

    def pool(self) -> None:
        """Train on all rows in one place."""
        for name in self.plan.models:
            model = self._timed(f"{name} pooled", self._pooled(name, self.plan))
            self._at_sites(lambda work, n=name, m=model: _assess(work, n, "pooled", m))

    def leave_sites_out(self) -> None:
        """Test at each site a model that the others trained together, and their own models."""
        codes = list(self.works)
        for name in self.plan.models if len(codes) > 1 else ():
            self.progress(f"{name} at sites that it has not seen")
            train = self._federated(name, self._as_long_as(name, "federated"))
            unseen: dict[str, Model] = {}
            for fold in range(min(len(codes), MAX_FOLDS)):
                left = codes[fold::MAX_FOLDS]
                model = train([self.works[code].parts for code in codes if code not in left])
                unseen |= dict.fromkeys(left, model)
            self._at_sites(lambda work, n=name, m=unseen: self._elsewhere(work, n, m))

    def try_budgets(self) -> None:
        """Train as if every site had a budget and spent all of it on the one model."""
        for name in (name for name in self.plan.models if name != "rf"):
            for epsilon in EPSILONS:
                training = f"epsilon {epsilon}"
                model = self._timed(f"{name} {training}", self._private(name, epsilon))
                self._at_sites(lambda work, n=name, t=training, m=model: _assess(work, n, t, m))

    def attack(self, shadows: int) -> None:
        """Attack each shared model with shadows that were trained as it was."""
        for name in self.plan.models:
            self.progress(f"{name} under attack")
            for trainings, train in self._recipes(name):
                if targets := [each for each in trainings if (name, each) in self.first.models]:
                    attack = prepare_attack(self.sites, train, shadows, self.plan.seed)
                    for each in targets:
                        self._attacked(name, each, attack.on(self.first.models[name, each]))
        self.progress("an overfitted control under attack")
        few = _few(pooled(self.sites), self.plan.seed)
        attack = prepare_attack([few], self._overfitted, shadows, self.plan.seed)
        self._attacked("control", "pooled", attack.on(self._overfitted([few])))

    def _recipes(self, name: ModelName) -> list[tuple[list[str], Trainer]]:
        if name == "mlp":
            exact = [
                (["pooled"], self._pooled(name, self._as_long_as(name, "pooled"))),
                (["federated"], self._federated(name, self._as_long_as(name, "federated"))),
            ]
        else:  # The two are one model.
            exact = [(["pooled", "federated"], self._pooled(name, self.plan))]
        weakest = max(EPSILONS)
        return [*exact, ([f"epsilon {weakest}"], self._private(name, weakest))]

    def _as_long_as(self, name: ModelName, training: str) -> Plan:
        """Rounds after the one that was kept would only take time."""
        model = self.first.models.get((name, training))
        rounds = model.settings["kept_round"] if model and name == "mlp" else self.plan.rounds
        return self.plan.model_copy(update={"rounds": rounds})

    def _pooled(self, name: ModelName, plan: Plan) -> Trainer:
        plain = plan.model_copy(update={"proximal": 0, "server_optimiser": "average"})
        return lambda sites: alone(fit(name, pooled(sites), self.first.layout, plain))

    def _federated(self, name: ModelName, plan: Plan) -> Trainer:
        return lambda sites: _jointly([fit(name, s, self.first.layout, plan) for s in sites])

    def _private(self, name: ModelName, epsilon: float) -> Trainer:
        plan = self.plan.model_copy(update={"models": (name,), **PRIVATE_SCHEDULE})
        return lambda sites: _under_budget(sites, self.first.layout, plan, epsilon)

    def _overfitted(self, sites: list[Parts]) -> Model:
        plan = self.plan.model_copy(update=CONTROL_SCHEDULE)
        scaling = alone(agree_scaling(sites[0].train, self.first.layout))
        return alone(fit_mlp(sites[0], scaling, plan, CONTROL))

    def _elsewhere(self, work: Work, name: ModelName, unseen: dict[str, Model]) -> Program[None]:
        own = _ranking(unseen[work.site.here.code], work.parts.test)
        others = [each.models[name, "local"] for each in self.works.values() if each is not work]
        moved = [_ranking(model, work.parts.test)["auroc"] for model in others]
        figures = {"auroc": None if None in moved else np.mean(moved), "stays": own["stays"]}
        yield from publish("metrics", {"model": name, "training": "moved", **figures})
        yield from publish("metrics", {"model": name, "training": "unseen", **own})

    def _attacked(self, name: str, training: str, figures: Figures) -> None:
        about = {"model": name, "training": training}
        self._at_sites(lambda work: publish("attack", about | figures))

    def _timed(self, stage: str, train: Trainer) -> Model:
        def program() -> Program[Model]:
            yield Mark(stage)
            return train(self.sites)

        return Together(self.progress, self.transcript).run({"all": program()})["all"]

    def _at_sites(self, program: Callable[..., Program[None]]) -> None:
        """What is said of a site passes its privacy settings here too."""
        programs = {code: w.site.speaking(program(w), self.plan) for code, w in self.works.items()}
        Together(transcript=self.transcript).run(programs)


def _assess(work: Work, name: ModelName, training: str, model: Model) -> Program[None]:
    yield from assess_here(work, name, training, model)
    yield from assess_overall(work, name, training)
    yield from publish_training(work, name, training)


def _jointly(programs: Sequence[Program[Model]]) -> Model:
    return Together().run({str(number): each for number, each in enumerate(programs)})["0"]


def _under_budget(sites: list[Parts], layout: Layout, plan: Plan, epsilon: float) -> Model:
    # Opacus takes seconds to load.
    from federation.privacy.accounting import price
    from federation.privacy.dpsgd import Noise, fit_privately, noisy_count

    charge, programs = price(Privacy(epsilon=epsilon), [], plan), []
    for site in sites:
        noise = Noise.of(charge, noisy_count(int(site.train.firsts.sum()), charge))
        programs.append(fit_privately(plan.models[0], site.train, layout, plan, noise))
    return _jointly(programs)


def _ranking(model: Model, test: Rows) -> Figures:
    shown = measure_own(Calibration(0, 0).scored(test, model.logits(test.inputs))).shown()
    return {name: value for name, value in shown.items() if name.startswith(("auroc", "stays"))}


def _few(parts: Parts, seed: int) -> Parts:
    """Few enough patients for a network to learn by heart."""

    def sample(rows: Rows) -> Rows:
        places = np.random.default_rng(seed).permutation(int(rows.firsts.sum()))
        return rows.where(places[rows.owners] < CONTROL_PATIENTS)

    return replace(parts, train=sample(parts.train), test=sample(parts.test))
