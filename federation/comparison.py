"""The audit across sites: telling a different population from a harmonisation error.

Each site is set against the median of the others. A difference is an error only if it is larger
than populations give, or has the signature of a known mistake. No reference distribution is used,
so this holds for any feature. With two sites, nothing says which of them is wrong.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from contracts.contract import Contract
from federation.summaries import Json
from federation.unit_factors import likely_mistakes

# How many interquartile ranges two medians lie apart. From SUSPECT on, a known factor is an error.
ALIKE, DIFFERENT, SUSPECT, BEYOND_POPULATIONS = 0.5, 1.0, 1.5, 3.0
# A flag that never occurs is an error if this many patients were expected to have it.
EXPECTED_PATIENTS = 20
# To the nearest other site. Between 7% and 41%, which hospitals can have, it is 9.
LABEL_ODDS_RATIO = 15
REAL_LINK = 0.05  # A weaker correlation can have either sign from one hospital to the next.
CERTAIN = 4.0  # Standard errors.


@dataclass(frozen=True)
class Finding:
    site: str
    feature: str
    error: bool
    text: str


def compare(summaries: Mapping[str, Json], contract: Contract) -> list[Finding]:
    """Errors come first. Sites that share no summary are simply absent."""
    findings = []
    for site, own in summaries.items():
        others = [each for name, each in summaries.items() if name != site]
        for feature, error, text in _Comparison(own, others, contract).findings() if others else ():
            findings.append(Finding(site, feature, error, text))
    return sorted(findings, key=lambda finding: not finding.error)


_Found = tuple[str, bool, str]


@dataclass(frozen=True)
class _Comparison:
    own: Json
    others: list[Json]
    contract: Contract

    def findings(self) -> Iterator[_Found]:
        yield from self._label()
        explained = set()
        for first, second in self._swapped():
            explained |= {first, second}
            yield first, True, f"{first} and {second} look swapped: each has the other's values."
        for column in self.contract.columns:
            if column not in explained and (found := self._column(column)):
                yield column, *found

    def _column(self, name: str) -> tuple[bool, str] | None:
        if self._mine(name, "given") == 0:
            has_it = any(each["columns"][name]["given"] != 0 for each in self.others)
            absent = f"{name} is absent, as the site declared. The contract's fill value stands in."
            return (False, absent) if has_it and self._is_first_of_feature(name) else None
        return self._constant(name) or self._shifted(name) or self._as_flag(name)

    def _is_first_of_feature(self, column: str) -> bool:
        return any(each.columns(n)[0] == column for n, each in self.contract.features.items())

    def _mine(self, column: str, figure: str) -> float | None:
        value: float | None = self.own["columns"][column].get(figure)
        return value

    def _all_theirs(self, column: str, figure: str) -> list[float]:
        values = (each["columns"][column].get(figure) for each in self.others)
        return [value for value in values if value is not None]

    def _theirs(self, column: str, figure: str) -> float | None:
        values = self._all_theirs(column, figure)
        return median(values) if values else None

    def _quartiles(self, column: str) -> tuple[list[float], list[float]] | None:
        """The site's own, and those of the other site whose median is the middle one."""
        mine = self.own["columns"][column].get("quartiles")
        theirs = (each["columns"][column].get("quartiles") for each in self.others)
        ordered = sorted(filter(None, theirs), key=lambda quartiles: quartiles[1])
        if not mine or not ordered:
            return None
        middle = ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1]
        return mine, min(middle, key=lambda quartiles: distance(mine, quartiles))

    def _constant(self, name: str) -> tuple[bool, str] | None:
        """Judged by the other site that varies least, so that a rare thing may be rare here too."""
        own, nonzero = self.own["columns"][name], self._mine(name, "nonzero")
        if own["varies"] != 0 if "varies" in own else nonzero not in (0, 1):
            return None
        columns = [each["columns"][name] for each in self.others if each["columns"][name]["given"]]
        shares = [each.get("varies", each.get("nonzero")) or 0 for each in columns]
        flags = ["varies" not in each for each in columns]
        usual = [
            1 - s if flag and nonzero == 1 else s for s, flag in zip(shares, flags, strict=True)
        ]
        patients = (self.own["patients"] or 0) * (self._mine(name, "given") or 0)
        if not usual or min(usual) * patients < EXPECTED_PATIENTS:
            return None
        text = (
            f"{name} is the same in every stay, though it varies in {median(usual):.0%} elsewhere."
        )
        if "=" in name and nonzero == 0:  # One level of several, which a hospital may not use.
            return False, text
        return True, f"{text} Look for codes that were not mapped, or a default in place of data."

    def _swapped(self) -> Iterator[tuple[str, str]]:
        both = {n: q for n in self.contract.columns if (q := self._quartiles(n))}
        odd = {name: pair for name, pair in both.items() if distance(*pair) > DIFFERENT}
        for first, second in combinations(odd, 2):
            crossed = (
                distance(odd[first][0], odd[second][1]),
                distance(odd[second][0], odd[first][1]),
            )
            if max(crossed) <= ALIKE:
                yield first, second

    def _shifted(self, name: str) -> tuple[bool, str] | None:
        if not (both := self._quartiles(name)):
            return None
        mine, theirs = both
        apart = distance(mine, theirs)
        if apart <= DIFFERENT:
            return None
        text = f"{name} has a median of {mine[1]:g}, against {theirs[1]:g} elsewhere."
        cause, left = _best_explanation(name, mine, theirs, self.contract)
        if apart > SUSPECT and left <= ALIKE:
            return True, f"{text} That is {cause}."
        if apart > BEYOND_POPULATIONS:
            return True, f"{text} No population differs so. Look for another test, unit or scale."
        return False, f"{text} No known mistake gives that, so the patients may differ."

    def _as_flag(self, name: str) -> tuple[bool, str] | None:
        mine, theirs = self._mine(name, "nonzero"), self._theirs(name, "nonzero")
        if mine is None or theirs is None or "quartiles" in self.own["columns"][name]:
            return None
        text = f"{name} holds in {mine:.0%} of stays, against {theirs:.0%} elsewhere."
        mirrored = abs(mine - (1 - theirs)) <= 0.15 < abs(theirs - 0.5)
        if mirrored and self._opposes(name) < -CERTAIN:
            return True, f"{text} Its link to the label is reversed too: the coding looks inverted."
        if abs(mine - theirs) > 0.25:
            return False, f"{text} The patients may differ."
        return None

    def _opposes(self, name: str) -> float:
        """Below 0 by its standard errors if the link to the label has the others' sign reversed."""
        mine, theirs = self._mine(name, "association"), self._all_theirs(name, "association")
        if mine is None or not theirs or min(theirs) * max(theirs) <= 0 or mine * theirs[0] >= 0:
            return 0
        if min(abs(mine), abs(median(theirs))) < REAL_LINK:
            return 0
        sizes = self.own["patients"], sum(each["patients"] or 0 for each in self.others)
        return -abs(mine - median(theirs)) / math.sqrt(sum(1 / size for size in sizes))

    def _label(self) -> Iterator[_Found]:
        name, mine = self.contract.label.name, self.own["label_rate"]
        theirs = [rate for each in self.others if (rate := each["label_rate"]) not in (None, 0, 1)]
        if mine is None or not theirs:
            return
        text = f"{name} is 1 in {mine:.0%} of stays, against {median(theirs):.0%} elsewhere."
        reversed_ = [c for c in self.contract.columns if self._opposes(c) < -CERTAIN]
        ratio = min(_odds_ratio(mine, rate) for rate in theirs)
        if len({column.partition("=")[0] for column in reversed_}) >= 3:
            yield name, True, f"{text} Its link to several features is reversed: it looks inverted."
        elif ratio > LABEL_ODDS_RATIO and self.own["patients"] >= 10 * EXPECTED_PATIENTS:
            yield name, True, f"{text} That cannot be right. Look at patient ids and visit classes."
        elif _odds_ratio(mine, median(theirs)) > 2:
            yield name, False, f"{text} The patients may differ."


def distance(one: list[float], other: list[float]) -> float:
    """Between two sets of quartiles, in their mean interquartile range; by ratios if both allow.

    Quartiles have two digits, so no range is taken to be narrower than a tenth of its median.
    """
    if min(one[0], other[0]) > 0:
        one, other = ([math.log(value) for value in each] for each in (one, other))
        least = 0.1
    else:
        least = max(abs(one[1]), abs(other[1]), 10) / 10
    width = max((one[2] - one[0] + other[2] - other[0]) / 2, least)
    return abs(one[1] - other[1]) / width


def _best_explanation(
    name: str, mine: list[float], theirs: list[float], contract: Contract
) -> tuple[str, float]:
    """A mistake, and the distance that is left once it is undone. Near ties go to the first."""
    fits = (
        (cause, distance([undo(value) for value in mine], theirs))
        for cause, undo in likely_mistakes(name, contract)
    )
    return min(fits, key=lambda fit: round(fit[1], 1))


def _odds_ratio(one: float, other: float) -> float:
    if one in (0, 1):
        return math.inf
    ratio = one / (1 - one) * (1 - other) / other
    return max(ratio, 1 / ratio)
