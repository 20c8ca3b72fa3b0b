"""Groups of stays: what a site's cohort is made of, and whom a model misjudges."""

from pathlib import Path

import numpy as np

from contracts.contract import Contract
from contracts.disclosure import MIN_PATIENTS, may_leave, public_share
from contracts.documents import Document, read_document
from contracts.features import Condition
from federation.evaluation.measure import Scored, measure
from federation.figures import Figures
from federation.inputs import Rows
from federation.operations import Mask, Program, Vector

CONDITIONS = "conditions"
ERRORS = ("stays", "prevalence", "predicted", "fpr", "fnr", "observed_to_expected")


class Group(Document):
    column: str
    least: float = 1
    most: float = float("inf")


class Groups(Document):
    cohort: dict[str, Group]
    errors: dict[str, Group]


def groups_of(features: Vector, contract: Contract) -> tuple[dict[str, Mask], dict[str, Mask]]:
    """The groups that describe a cohort, and those in which errors are counted."""
    listed = read_document(Path(__file__).with_name("groups.yaml"), Groups)
    columns = dict(zip(contract.columns, features.T, strict=True))
    conditions = [name for name, each in contract.features.items() if isinstance(each, Condition)]
    if len(conditions) > 1:
        columns.setdefault(CONDITIONS, np.nansum([columns[name] for name in conditions], axis=0))

    def members(groups: dict[str, Group]) -> dict[str, Mask]:
        return {
            name: (each.least <= columns[each.column]) & (columns[each.column] <= each.most)
            for name, each in groups.items()
            if each.column in columns
        }

    by_condition = {name.replace("_", " "): Group(column=name) for name in conditions}
    return members(listed.cohort | by_condition), members(listed.errors)


def characteristics(rows: Rows, groups: dict[str, Mask]) -> list[Figures]:
    """Each group's share of a site's stays, and how often they have the outcome."""
    positive = rows.labels == 1

    def share(part: Mask, whole: Mask) -> float | None:
        sides = rows.patients_with(np.column_stack([part & whole, ~part & whole]))
        safe = sides.max() >= MIN_PATIENTS and all(may_leave(int(each)) for each in sides)
        return public_share(int(part[whole].sum()), int(whole.sum())) if safe else None

    everyone = np.ones(len(rows), bool)
    described = []
    for name, members in ({"all": everyone} | groups).items():
        size = share(members, everyone)
        # The outcome's rate in a group and in all stays would give away its rate in the rest.
        rest_is_safe = members.all() or share(positive, ~members) is not None
        rate = share(positive, members) if size is not None and rest_is_safe else None
        described.append({"group": name, "share": size, "prevalence": rate})
    return described


def errors(scored: Scored, groups: dict[str, Mask]) -> Program[list[Figures]]:
    """Over all sites. A figure is hidden if the group, or the rest, has too few patients for it."""
    found, one_bin = [], np.zeros(1)
    for name, members in groups.items():
        inside = yield from measure(scored.where(members), one_bin)
        rest = yield from measure(scored.where(~members), one_bin)
        figures = {
            figure: value if rest.may_show(figure) else None
            for figure, value in inside.shown().items()
            if figure.startswith(ERRORS)
        }
        found.append({"group": name, **figures})
    return found
