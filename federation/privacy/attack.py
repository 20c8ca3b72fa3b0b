"""Membership inference by likelihood ratio with shadow models (Carlini et al., 2022).

The attacker has a patient's stays with their labels, and other patients of the same sites, and
asks whether the patient was trained on. Training patients are members, and test patients are not.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from contracts.disclosure import MIN_PATIENTS
from federation.evaluation.metrics import at_or_above, auroc, histogram_of, with_interval
from federation.figures import Figures
from federation.inputs import Parts, Rows, joined
from federation.models import Model
from federation.operations import Vector

FALSE_POSITIVE_RATES = {"at_1_percent": 0.01, "at_0_1_percent": 0.001}


@dataclass(frozen=True)
class Attack:
    """What each stay's logit looks like when it was trained on, and when it was not."""

    targets: Rows
    is_member: np.ndarray  # For each patient.
    inside: Vector
    outside: Vector
    shadows: int

    def on(self, model: Model) -> Figures:
        logits = model.logits(self.targets.inputs)
        # With one variance for all stays, which few shadows call for, this is the log ratio.
        ratios = (logits - self.outside) ** 2 - (logits - self.inside) ** 2
        return success(self.targets.by_patient(ratios), self.is_member) | {"shadows": self.shadows}


def prepare_attack(
    sites: Sequence[Parts], train: Callable[[list[Parts]], Model], shadows: int, seed: int
) -> Attack:
    """Train shadows in pairs, on a random half of the patients and on the other half."""
    everyone = [joined([site.train, site.test]) for site in sites]
    targets, random = joined(everyone), np.random.default_rng(seed)
    inside, outside = np.zeros((2, len(targets)))
    for _ in range(shadows // 2):
        halves = [(random.random(len(rows)) < 0.5)[rows.owners] for rows in everyone]
        for chosen in (halves, [~half for half in halves]):
            trained_on = zip(sites, everyone, chosen, strict=True)
            shadow = train([replace(site, train=rows.where(c)) for site, rows, c in trained_on])
            logits, was_inside = shadow.logits(targets.inputs), np.concatenate(chosen)
            inside += logits * was_inside / (shadows // 2)
            outside += logits * ~was_inside / (shadows // 2)
    stays = np.concatenate([np.arange(len(s.train) + len(s.test)) < len(s.train) for s in sites])
    return Attack(targets, stays[targets.firsts], inside, outside, shadows // 2 * 2)


def success(scores: Vector, is_member: np.ndarray) -> Figures:
    """The share of members found at each false positive rate that there are enough others for."""
    levels, bins = np.unique(scores, return_inverse=True)
    histogram = histogram_of(bins, is_member.astype(np.int64), len(levels))
    others, members = histogram.sum(axis=1)
    figures: Figures = dict.fromkeys(("members", "others", *FALSE_POSITIVE_RATES))
    if min(others, members) < MIN_PATIENTS:
        return figures | with_interval("auroc", None, 0)
    accused, found = at_or_above(histogram)
    for name, rate in FALSE_POSITIVE_RATES.items():
        if others * rate >= 1:
            figures[name] = found[accused <= others * rate].max(initial=0) / members
    value, influence = auroc(histogram)
    ranking = with_interval("auroc", value, (histogram * influence**2).sum())
    return figures | {"members": members, "others": others} | ranking
