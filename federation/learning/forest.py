"""A random forest grown from summed counts, all trees a level at a time.

The trees are extremely randomised (Geurts et al., 2006): a node picks the best of a few random
questions, so a level takes few counts. The questions' cuts lie on a fixed grid, and are nobody's
value. Counts add up exactly, so the forest is the one that the pooled rows would give.
"""

from dataclasses import dataclass

import numpy as np

from contracts.disclosure import MIN_PATIENTS
from federation.inputs import Parts, Rows
from federation.learning.logistic import log_loss
from federation.models import LEAF, Model
from federation.operations import Integers, Mask, Program, Vector, counted, total
from federation.scaling import Scaling

TREES, DEPTH, CANDIDATES = 48, 12, 20
GRID = np.arange(-3.125, 5, 0.25, dtype=np.float32)  # In spreads from the centre.
SHRINKAGE = 20  # A node's risk leans on its parent's as much as on this many stays.

# What is counted. A leaf with n first stays has at least n patients, and unlike a count of
# distinct patients, this one can be subtracted.
STAYS, POSITIVE, FIRST = 0, 1, 2
# Those counts for a stay of each kind: its label, plus 2 if it is its patient's first.
OF_KIND = np.array([[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 1, 1]])


@dataclass(frozen=True)
class Questions:
    """Each asks whether a column is above a cut."""

    column: Integers
    cut: np.ndarray
    chance: Vector  # Of being a candidate.


def fit_forest(parts: Parts, scaling: Scaling, seed: int) -> Program[Model]:
    inputs, kinds = scaling(parts.train.inputs).T.copy(), _kinds(parts.train)
    steps = np.searchsorted(GRID, inputs)
    own = [_count(each, kinds, len(GRID) + 1) for each in steps]
    root, by_step = yield from counted(
        OF_KIND[kinds].sum(axis=0), np.reshape(own, (-1, len(GRID) + 1, 3))
    )
    min_leaf = max(MIN_PATIENTS, round(np.sqrt(root[STAYS]) / 4))
    questions = _questions(root - by_step.cumsum(axis=1)[:, :-1], root, min_leaf)
    grower = _Grower(inputs[questions.column] > questions.cut[:, None], kinds, root, min_leaf)
    random, rounds = np.random.default_rng(seed), 1
    for level in range(DEPTH if len(questions.chance) else 0):
        if not (opened := grower.open_nodes(level)).size:
            break
        yield from grower.split(opened, _candidates(questions.chance, random))
        rounds += 1
    arrays = {"column": questions.column, "cut": questions.cut, **grower.trees()}
    loss = log_loss(Model(scaling, arrays).logits(parts.validation.inputs), parts.validation)
    summed, stays = yield from total(loss, len(parts.validation))
    settings = {"trees": TREES, "depth": DEPTH, "candidates": CANDIDATES, "min_leaf": min_leaf}
    return Model(scaling, arrays, settings | {"rounds": rounds}, [float(summed / stays.clip(1))])


class _Grower:
    def __init__(self, answers: Mask, kinds: Integers, root: Vector, min_leaf: int) -> None:
        self.answers, self.kinds, self.min_leaf = answers, kinds, min_leaf
        self.question = np.full((TREES, 2 << DEPTH), LEAF, np.int16)
        self.counts = np.zeros((TREES, 2 << DEPTH, 3), np.int32)  # Over all sites.
        self.counts[:, 1] = root
        self.at = np.ones((TREES, len(kinds)), np.int16)  # Each stay's node in each tree.

    def open_nodes(self, level: int) -> Integers:
        """The trees and numbers of the level's nodes that are large enough to split."""
        counts = self.counts[:, 1 << level : 2 << level]
        opened = np.argwhere(_large_enough(counts // 2, self.min_leaf))
        opened[:, 1] += 1 << level
        return opened

    def split(self, opened: Integers, candidates: Integers) -> Program[None]:
        trees, nodes = opened.T
        own = [self._yeses(t, nodes[trees == t], candidates[t]) for t in np.unique(trees)]
        (yes,) = yield from counted(np.concatenate(own))
        whole = self.counts[trees, nodes][:, None]
        gains = _gains(yes, whole, self.min_leaf)
        best, worth_it = gains.argmax(axis=1), gains.max(axis=1) > 0
        trees, nodes, best = trees[worth_it], nodes[worth_it], best[worth_it]
        self.question[trees, nodes] = candidates[trees, best]
        self.counts[trees, 2 * nodes + 1] = yes[worth_it, best]
        self.counts[trees, 2 * nodes] = whole[worth_it, 0] - yes[worth_it, best]
        for at, questions in zip(self.at, self.question, strict=True):
            moving = np.flatnonzero(questions[at] != LEAF)
            at[moving] = 2 * at[moving] + self.answers[questions[at[moving]], moving]

    def _yeses(self, tree: int, nodes: Integers, candidates: Integers) -> Vector:
        """This site's counts of stays that answer yes, by node and candidate."""
        slot = np.full(2 << DEPTH, len(nodes))
        slot[nodes] = np.arange(len(nodes))
        cells, size = slot[self.at[tree]] * 4 + self.kinds, 4 * len(nodes) + 4
        yeses = np.array([np.bincount(cells, self.answers[each], size) for each in candidates])
        return np.asarray(yeses.reshape(len(candidates), -1, 4).swapaxes(0, 1)[:-1] @ OF_KIND)

    def trees(self) -> dict[str, np.ndarray]:
        """The counts stay behind. Risks are rounded, so that they do not give the counts away."""
        stays, positive = self.counts[..., STAYS], self.counts[..., POSITIVE]
        risk = (positive + 0.5) / (stays + 1)
        for level in range(1, DEPTH + 1):
            nodes = np.arange(1 << level, 2 << level)
            leaning = positive[:, nodes] + SHRINKAGE * risk[:, nodes // 2]
            risk[:, nodes] = leaning / (stays[:, nodes] + SHRINKAGE)
        rounded = np.clip(risk.round(3), 0.001, 0.999)
        at_leaves = np.where((self.question == LEAF) & (stays > 0), rounded, 0.5)
        return {"question": self.question, "risk": at_leaves.astype(np.float32)}


def _kinds(rows: Rows) -> Integers:
    return rows.labels + 2 * rows.firsts


def _count(groups: Integers, kinds: Integers, size: int) -> Integers:
    by_kind = np.bincount(groups * 4 + kinds, minlength=4 * size).reshape(size, 4)
    return np.asarray(by_kind @ OF_KIND)


def _large_enough(counts: np.ndarray, min_leaf: int) -> Mask:
    return np.asarray((counts[..., STAYS] >= min_leaf) & (counts[..., FIRST] >= MIN_PATIENTS))


def _gains(yes: Vector, whole: np.ndarray, min_leaf: int) -> Vector:
    """The fall in Gini impurity, or -1 where a side would be too small."""
    no = whole - yes
    difference = yes[..., POSITIVE] * no[..., STAYS] - no[..., POSITIVE] * yes[..., STAYS]
    gains = difference**2 / np.maximum(yes[..., STAYS] * no[..., STAYS] * whole[..., STAYS], 1)
    allowed = _large_enough(yes, min_leaf) & _large_enough(no, min_leaf)
    return np.asarray(np.where(allowed, gains, -1))


def _questions(yes: Vector, root: Vector, min_leaf: int) -> Questions:
    """Favour columns that tell something at the root: among hundreds of flags, most do not."""
    gains = _gains(yes, root, min_leaf)
    distinct = np.diff(yes[..., STAYS], prepend=root[STAYS]) != 0
    column, step = np.nonzero(distinct & (gains >= 0))
    share = yes[column, step, STAYS] / root[STAYS]
    balance = np.sqrt(share * (1 - share))
    merit = (gains.max(axis=1, initial=0)[column] + 0.01) ** 0.25
    chance = merit * balance / np.bincount(column, balance)[column]
    return Questions(column, GRID[step], chance / chance.sum())


def _candidates(chance: Vector, random: np.random.Generator) -> Integers:
    """For each tree, the questions that this level's nodes choose from."""
    # Among few questions, a wide choice would make the trees alike.
    size = min(CANDIDATES, -(-len(chance) // 8))
    return np.array([random.choice(len(chance), size, False, chance) for _ in range(TREES)])
