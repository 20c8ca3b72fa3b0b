"""What a site's category values mean, and a tally of those that nobody has explained."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from contracts.documents import Mistake, read_yaml
from etl.frames import ROWS, Values
from vocab.errors import closest

COMMON = Path(__file__).with_name("categories.yaml")
VALID = "valid"


class Categories:
    """The site's word wins over its source's, and that over the common list."""

    def __init__(
        self,
        source: Mapping[str, Mapping[str, Iterable[str]]],
        site: Mapping[str, Mapping[str, str]],
        systems: Iterable[str],
    ) -> None:
        common = read_yaml(COMMON)
        common["system"] = {system: [] for system in systems} | common["system"]
        self.meanings = {category: list(meanings) for category, meanings in common.items()}
        self.unknown: Counter[tuple[str, str]] = Counter()
        self._spellings: dict[tuple[str, str], str] = {}
        for layer in (common, source):
            for category, meanings in layer.items():
                for meaning, spellings in meanings.items():
                    self._learn(category, meaning, [meaning, *spellings])
        for category, values in site.items():
            for spelling, meaning in values.items():
                self._learn(category, meaning, [spelling])

    def read(self, category: str, value: str | None, rows: int) -> str | None:
        """A value's meaning. One that has none is tallied, unless it stands in no rows."""
        if value is None:
            return None
        meaning = self._spellings.get((category, _folded(value)))
        if meaning is None and rows:
            self.unknown[category, value] += rows
        return meaning

    def judge(self, values: Values, categories: Iterable[str]) -> Values:
        """Read some columns of a `distinct` row, and give the reason that its status calls for."""
        reason = values["reason"]
        if reason is None and values["status"] is not None:
            status = self.read("status", values["status"], values[ROWS])
            reason = None if status == VALID else status or "unknown_status"
        rows = 0 if reason else values[ROWS]
        return {"reason": reason} | {
            name: self.read(name, values[name], rows) for name in categories
        }

    def _learn(self, category: str, meaning: str, spellings: Iterable[str]) -> None:
        if category not in self.meanings:
            raise Mistake(
                f"there is no category `{category}`{closest(category, self.meanings)}. "
                f"They are: {', '.join(self.meanings)}",
                *("categories", category),
            )
        known = {_folded(each): each for each in self.meanings[category]}
        if _folded(meaning) not in known:
            raise Mistake(
                f"`{meaning}` is not a meaning{closest(meaning, known.values())}. "
                f"Choose from: {', '.join(known.values())}",
                *("categories", category, *spellings),
            )
        for spelling in spellings:
            self._spellings[category, _folded(spelling)] = known[_folded(meaning)]


def _folded(value: str) -> str:
    """Drop case, spaces and punctuation, except a leading minus: -1 is not 1."""
    return re.sub(r"(?!^-)[\W_]", "", value.casefold()) or value
