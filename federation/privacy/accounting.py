"""How much noise a study needs, by Opacus's Rényi accountant."""

import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from opacus.accountants.analysis.rdp import compute_rdp, get_privacy_spent
from pydantic import BaseModel

from contracts.privacy import Privacy
from federation.operations import Vector
from federation.plan import Plan

# Every step takes each patient with this chance. It does not depend on the site's size, so
# neither does the accounting, and no site is too small for a batch.
STEPS_PER_EPOCH = 5
SAMPLE_RATE = 1 / STEPS_PER_EPOCH
ORDERS = [*range(2, 13), 14, 16, 20, 24, 28, 32, 40, 48, 64, 96, 128, 192, 256]


class Use(NamedTuple):
    """Gaussian noise on a sum over sampled patients, in units of one patient's greatest share."""

    noise: float
    sample_rate: float = 1
    times: int = 1


class Charge(BaseModel):
    """All that one study takes from a site."""

    count: Use  # The number of training patients.
    training: Use
    test: Use  # A histogram for each model.

    def divergence(self) -> Vector:
        """A patient is in the training part or the test part, and so pays for only one."""
        return np.maximum(_rdp(self.count) + _rdp(self.training), _rdp(self.test))


def spent(charges: Sequence[Charge], delta: float) -> float:
    """The ε of these studies together."""
    return _epsilon(_composed(charges), delta) if charges else 0


def affordable(budget: Privacy, earlier: Sequence[Charge]) -> bool:
    """Whether what is left pays for a whole study."""
    whole = _composed(earlier) + _rdp(Use(_one_release(budget)))
    return _epsilon(whole, budget.delta) <= (budget.epsilon or 0)


def price(budget: Privacy, earlier: Sequence[Charge], plan: Plan) -> Charge:
    """The least noise that keeps an affordable study within its share and within the budget."""
    models, unit = len(plan.models), _one_release(budget)
    steps = models * plan.rounds * plan.local_epochs * STEPS_PER_EPOCH

    def charge(noise: float) -> Charge:
        return Charge(
            count=Use(6 * unit),
            training=Use(noise, SAMPLE_RATE, steps),
            test=Use(1.1 * unit * models**0.5, times=models),
        )

    def fits(noise: float) -> bool:
        alone, with_earlier = (spent([*b, charge(noise)], budget.delta) for b in ((), earlier))
        return alone <= _share(budget) and with_earlier <= (budget.epsilon or 0)

    return charge(_least(fits))


def _share(budget: Privacy) -> float:
    return budget.epsilon_per_study or budget.epsilon or 0


def _one_release(budget: Privacy) -> float:
    """The noise at which a single sum would use up a study's share."""
    return _least(lambda noise: _epsilon(_rdp(Use(noise)), budget.delta) <= _share(budget))


def _least(enough: Callable[[float], bool]) -> float:
    low, high = 0.05, 1e6
    while high > 1.002 * low:
        middle = (low * high) ** 0.5
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def _composed(charges: Sequence[Charge]) -> Vector:
    return sum((charge.divergence() for charge in charges), np.zeros(len(ORDERS)))


@cache
def _rdp(use: Use) -> Vector:
    return np.asarray(
        compute_rdp(q=use.sample_rate, noise_multiplier=use.noise, steps=use.times, orders=ORDERS)
    )


def _epsilon(divergence: Vector, delta: float) -> float:
    # Opacus warns when more orders might give a smaller ε. The one that it gives still holds.
    with warnings.catch_warnings(action="ignore"):
        return float(get_privacy_spent(orders=ORDERS, rdp=divergence, delta=delta)[0])
