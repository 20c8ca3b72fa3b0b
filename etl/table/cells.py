"""What a table's cells mean: a number, a level, a yes or no, or nothing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pyspark.sql import Column
from pyspark.sql import functions as F

from contracts.contract import Contract
from contracts.documents import Mistake
from contracts.features import Category, GivenFlag, GivenNumber
from etl.frames import null
from vocab.errors import closest

MISSING = "missing"
# As R, pandas, SAS, Excel and UCI's files write it. Landing has made nulls of empty cells.
_NOTHING = ("na", "n/a", "#n/a", "<na>", "nan", "null", ".", "?", "-")
_FLAG = {"yes": ("1", "y", "true", "t"), "no": ("0", "n", "false", "f")}
# The engines cast other spellings differently.
_NUMBER = r"^[-+]?([0-9]{1,30}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?$"


@dataclass(frozen=True)
class Words:
    """A column whose cells are looked up. A spelling that means `missing` stands for None."""

    levels: Mapping[str, str | None]  # By folded spelling.

    def knows(self, cell: str) -> bool:
        return _folded(cell) in self.levels

    def read(self, column: Column, cells: list[str]) -> Column:
        """`cells` are the column's distinct values."""
        spelt: dict[str, list[str]] = {}
        for cell in cells:
            if level := self.levels.get(_folded(cell)):
                spelt.setdefault(level, []).append(cell)
        return F.coalesce(*(F.when(column.isin(own), each) for each, own in spelt.items()), null())


def words_of(contract: Contract, own: Mapping[str, Mapping[str, str]]) -> dict[str, Words]:
    """For each category, flag and the label. `own` is `categories:` in site.yaml, and wins."""
    meanings = dict(_meanings(contract))
    for name in own.keys() - meanings.keys():
        problem = f"the contract has no category or flag `{name}`{closest(name, meanings)}"
        raise Mistake(problem, "categories", name)
    return {name: _words(name, each, own.get(name, {})) for name, each in meanings.items()}


def _meanings(contract: Contract) -> Iterator[tuple[str, Mapping[str, tuple[str, ...]]]]:
    yield contract.label.name, _FLAG
    for name, feature in contract.features.items():
        if isinstance(feature, Category):
            yield name, dict.fromkeys(feature.levels, ())
        elif isinstance(feature, GivenFlag):
            yield name, _FLAG


def _words(name: str, meanings: Mapping[str, tuple[str, ...]], own: Mapping[str, str]) -> Words:
    common: dict[str, str | None] = dict.fromkeys((MISSING, *_NOTHING))
    common |= {_folded(s): level for level, others in meanings.items() for s in (level, *others)}
    for spelling, meaning in own.items():
        if _folded(meaning) not in common:
            choices = [*meanings, MISSING]
            problem = f"`{meaning}` is not a meaning{closest(meaning, choices)}"
            raise Mistake(
                f"{problem}. Choose from: {', '.join(choices)}", "categories", name, spelling
            )
    return Words(common | {_folded(s): common[_folded(meaning)] for s, meaning in own.items()})


def _folded(cell: str) -> str:
    """Signs are kept, since `<7` is not `>7`. A code that passed through a float is itself."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", " ".join(cell.replace("_", " ").casefold().split()))


def number(column: Column, feature: GivenNumber) -> Column:
    text = _with_ascii_minus(column)
    value = F.when(text.rlike(_NUMBER), text).cast("double")
    return F.when(~value.isin(*feature.missing), value) if feature.missing else value


def is_no_number(column: Column) -> Column:
    text = _with_ascii_minus(column)
    return ~text.rlike(_NUMBER) & ~F.lower(text).isin(MISSING, "none", *_NOTHING)


def _with_ascii_minus(column: Column) -> Column:
    return F.replace(column, F.lit("−"), F.lit("-"))
