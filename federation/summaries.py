"""What a site tells the coordinator of its cohort, so that the sites can be compared."""

from typing import Any

import numpy as np

from contracts.contract import Contract
from contracts.disclosure import MIN_PATIENTS, coarse, may_leave, public_count, public_share
from contracts.release import Tensors
from federation.operations import Integers, Mask, Vector

Json = dict[str, Any]

QUARTILES = (0.25, 0.5, 0.75)


def summarise(tensors: Tensors, contract: Contract) -> Json:
    """Every figure is rounded, and is None if it could rest on 1 to 10 patients."""
    people = _People(tensors.patients)
    labels = tensors.labels.astype(np.float64)
    everyone = np.ones(len(labels), np.bool_)
    columns = {
        name: _column(values, labels, people)
        for name, values in zip(contract.columns, tensors.features.T, strict=True)
    }
    return {
        "stays": public_count(len(labels), people.among(everyone)),
        "patients": public_count(people.among(everyone), people.among(everyone)),
        "label_rate": people.share(labels == 1, everyone),
        "columns": columns,
    }


class _People:
    def __init__(self, patients: Integers) -> None:
        self._patients = patients

    def among(self, rows: Mask) -> int:
        return int(np.count_nonzero(np.bincount(self._patients[rows])))

    def share(self, part: Mask, whole: Mask) -> float | None:
        """Only a true none or all is sent as 0 or 1, so that a rare flag does not look constant."""
        sides = self.among(part & whole), self.among(~part & whole)
        if not whole.any() or not all(map(may_leave, sides)):
            return None
        share = public_share(int((part & whole).sum()), int(whole.sum()))
        return share if 0 in sides else min(coarse(share), 0.99)


def _column(values: Vector, labels: Vector, people: _People) -> Json:
    given = ~np.isnan(values)
    is_flag = bool(np.isin(values[given], (0, 1)).all())
    summary: Json = {"given": people.share(given, np.ones_like(given))}
    if people.among(given) < MIN_PATIENTS:
        return summary
    summary["nonzero"] = people.share(values != 0, given)
    # That a value is the commonest says nothing of who has another, unless they are few.
    if not is_flag:
        summary["quartiles"] = _quartiles(values, given, people)
        summary["varies"] = people.share(values != np.median(values[given]), given)
    return summary | {"association": _association(values, labels, given, is_flag, people)}


def _quartiles(values: Vector, given: Mask, people: _People) -> list[float] | None:
    """With enough patients at or beyond each, none is an extreme."""
    low, middle, high = np.quantile(values[given], QUARTILES).tolist()
    beyond = people.among(values <= low), people.among(values >= high)
    return [coarse(each) for each in (low, middle, high)] if min(beyond) >= MIN_PATIENTS else None


def _association(
    values: Vector, labels: Vector, given: Mask, is_flag: bool, people: _People
) -> float | None:
    """The correlation of the label with the column's ranks. A flag's would give four counts."""
    sides = [values == 0, values == 1] if is_flag else [given]
    cells = (people.among(side & (labels == label)) for side in sides for label in (0, 1))
    _, inverse, counts = np.unique(values[given], return_inverse=True, return_counts=True)
    if min(cells) < MIN_PATIENTS or len(counts) < 2:
        return None
    ranks = (np.cumsum(counts) - counts / 2)[inverse]
    return round(float(np.corrcoef(ranks, labels[given])[0, 1]), 2)
