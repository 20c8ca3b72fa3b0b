"""Choosing between two ways of writing, such as day-first and month-first, from a whole file."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from etl.landing.file import File
from vocab.errors import InputError


@dataclass(frozen=True)
class Distinct:
    """A batch of one column as its distinct values, each of which is read once."""

    name: str
    encoded: pa.DictionaryArray
    rows: pa.Array

    @property
    def values(self) -> pa.Array:
        return self.encoded.dictionary

    def expand(self, answers: pa.Array) -> pa.Array:
        return answers.take(self.encoded.indices)

    def place(self, chosen: pa.Array) -> str:
        """Where the first of the chosen values is."""
        row = self.rows[pc.index(self.expand(chosen), True).as_py()]
        return f"row {row} of column {self.name}"


@dataclass(frozen=True)
class Question:
    """What a file may leave open, and the setting that answers it."""

    setting: str
    ways: tuple[str, str]
    doubt: str
    by_column: bool  # Whether a column's own evidence outweighs that of the other columns.


class Convention:
    """Reads values that fit both ways by what the rest of the file shows.

    The evidence may come last, so such values are read on a guess while the file streams by.
    `settle` then says whether the guesses held or the file must be read again.
    """

    def __init__(self, file: File, question: Question) -> None:
        self._file, self._question = file, question
        self._told: str | None = getattr(file.format, question.setting)
        self._evidence: dict[str, dict[str, str]] = defaultdict(dict)  # Column, way: first place.
        self._guesses: dict[str, set[str]] = defaultdict(set)
        self._doubts: dict[str, str] = {}
        self._ever_guessed: set[str] = set()

    @property
    def ways_met(self) -> set[tuple[str, str]]:
        """The setting, with each way that the file showed or that a value was read in."""
        shown = (way for ways in self._evidence.values() for way in ways)
        return {(self._question.setting, way) for way in (*shown, *self._ever_guessed)}

    def read(
        self, column: Distinct, reader: Callable[[str], pa.Array], trust_plain: bool = False
    ) -> pa.Array:
        """Return each distinct value's reading, or null.

        With `trust_plain`, a value that the first way leaves unchanged needs no evidence.
        """
        if self._told:
            return reader(self._told)
        readings = {way: reader(way) for way in self._question.ways}
        first, second = readings.values()
        self._note_evidence(column, readings)
        differs = pc.fill_null(pc.not_equal(first, second), False)
        if not differs.true_count:
            return pc.coalesce(first, second)
        if trust_plain:
            differs = pc.and_(differs, pc.not_equal(first, column.values))
        if differs.true_count and column.name not in self._doubts:
            self._doubts[column.name] = column.place(differs)
        guess = self._likely_way(column.name)
        self._guesses[column.name].add(guess)
        self._ever_guessed.add(guess)
        return pc.coalesce(readings[guess], first, second)

    def settle(self) -> bool:
        """At the end of the file: stop if it is ambiguous, or say whether every guess held."""
        for name in self._guesses:
            shown = self._shown(name)
            if len(shown) > 1 or (not shown and name in self._doubts):
                raise self._ambiguous(name, shown)
        held = all(ways == {self._likely_way(name)} for name, ways in self._guesses.items())
        self._guesses.clear()
        return held

    def _note_evidence(self, column: Distinct, readings: Mapping[str, pa.Array]) -> None:
        for way, other in (self._question.ways, self._question.ways[::-1]):
            only = pc.and_(readings[way].is_valid(), readings[other].is_null())
            if only.true_count and way not in self._evidence[column.name]:
                self._evidence[column.name][way] = column.place(only)

    def _shown(self, name: str) -> dict[str, str]:
        if self._question.by_column and self._evidence[name]:
            return self._evidence[name]
        return {way: place for shown in self._evidence.values() for way, place in shown.items()}

    def _likely_way(self, name: str) -> str:
        return next(iter(self._shown(name)), self._question.ways[0])

    def _ambiguous(self, name: str, shown: Mapping[str, str]) -> InputError:
        question = self._question
        mixed = " and ".join(f"{way} in {place}" for way, place in shown.items())
        why = f"the file has both: {mixed}" if shown else "nothing else in the file decides it"
        place = self._doubts.get(name, f"column {name}")
        return InputError(
            f"{self._file.path}, {place}: {question.doubt}, and {why}.\n"
            f"{self._file.advice(question.setting, *question.ways)}"
        )
