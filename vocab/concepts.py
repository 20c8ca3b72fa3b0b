"""The OMOP vocabulary: finding codes, following maps and walking the hierarchy."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

BY_ID = "OMOP"  # The system whose codes are concept ids.
LOCAL = "local"
MAX_HOPS = 5  # A deprecated code may have been replaced several times.

CONCEPTS = pa.schema(
    {"id": pa.int64(), "standard": pa.bool_()}
    | dict.fromkeys(("vocabulary", "code", "domain", "name", "key"), pa.string())
)
PAIRS = pa.schema({"first": pa.int32(), "second": pa.int32()})


class Coding(NamedTuple):
    """A code and the vocabulary that it belongs to."""

    vocabulary: str
    code: str


ON_PURPOSE = Coding(BY_ID, "0")  # The target of a code that a site chose to leave unmapped.


@dataclass(frozen=True)
class Concept:
    id: int
    standard: bool
    vocabulary: str
    code: str
    domain: str
    name: str

    @property
    def coding(self) -> Coding:
        return Coding(self.vocabulary, self.code)


@dataclass(frozen=True)
class Meaning:
    """A code's own concept, the standard concepts that it maps to, and the value it implies."""

    source: Concept
    targets: tuple[Concept, ...]
    value: int | None


def search_keys(vocabularies: pa.Array, codes: pa.Array) -> pa.Array:
    """Extracts drop ICD's dot and change its case, so neither is part of a code's key."""
    bare = pc.utf8_upper(pc.replace_substring(codes, ".", ""))
    spelt = pc.if_else(pc.starts_with(vocabularies, "ICD"), bare, codes)
    return pc.binary_join_element_wise(vocabularies, spelt, "|")


@dataclass(frozen=True)
class Vocabulary:
    """Every lookup scans a column, so each takes all of its questions at once."""

    name: str
    version: str
    sha256: str
    systems: tuple[str, ...]
    table: pa.Table  # CONCEPTS
    maps_to: pa.Table  # PAIRS, here and below
    maps_to_value: pa.Table
    replaced_by: pa.Table
    descendant: pa.Table
    ingredient: pa.Table

    def concepts(self, ids: Iterable[int]) -> dict[int, Concept]:
        return {row["id"]: _concept(row) for row in _rows(self.table, "id", ids)}

    def find(self, codings: Iterable[Coding]) -> dict[Coding, Concept]:
        """The concept of each coding that has one."""
        asked = set(codings)
        ids = {c: int(c.code) for c in asked if c.vocabulary == BY_ID and _is_id(c.code)}
        by_id = self.concepts(ids.values())
        found = {coding: by_id[number] for coding, number in ids.items() if number in by_id}

        coded = [coding for coding in asked if coding.vocabulary in self.systems]
        columns = (pa.array([coding[part] for coding in coded], pa.string()) for part in (0, 1))
        keys = search_keys(*columns).to_pylist()
        candidates = defaultdict(list)
        for row in _rows(self.table, "key", keys):
            candidates[row["key"]].append(_concept(row))
        for coding, key in zip(coded, keys, strict=True):
            if key in candidates:
                found[coding] = _best(candidates[key], coding.code)
        return found

    def meanings(self, codings: Iterable[Coding]) -> dict[Coding, Meaning]:
        """What each known coding means in standard concepts."""
        found = self.find(codings)
        targets = self._standard(set(found.values()), MAX_HOPS)
        values = self._values({concept.id for concept in found.values()}, MAX_HOPS)
        return {
            coding: Meaning(
                concept,
                tuple(sorted(targets[concept], key=lambda target: target.id)),
                min(values[concept.id], default=None),
            )
            for coding, concept in found.items()
        }

    def usable(self, vocabularies: Iterable[str], domains: Iterable[str]) -> list[Concept]:
        """The concepts of these vocabularies and domains that are standard or have a map."""
        rows = _matching(_matching(self.table, "vocabulary", vocabularies), "domain", domains)
        mapped = pc.is_in(rows["id"], self.maps_to["first"].cast(pa.int64()))
        return [_concept(row) for row in rows.filter(pc.or_(rows["standard"], mapped)).to_pylist()]

    def descendants(self, ids: Iterable[int]) -> dict[int, set[int]]:
        """Each concept and all that lies below it."""
        asked = set(ids)
        below = _related(self.descendant, asked)
        return {ancestor: below[ancestor] | {ancestor} for ancestor in asked}

    def ingredients(self, drugs: Iterable[int]) -> dict[int, set[int]]:
        return _related(self.ingredient, drugs)

    @cached_property
    def units(self) -> dict[str, int]:
        """The standard unit concepts, by OMOP's spelling of their code."""
        rows = _rows(self.table, "vocabulary", ["UCUM"])
        return {row["code"]: row["id"] for row in rows if row["standard"]}

    @cached_property
    def routes(self) -> dict[str, int]:
        """The standard route concepts, by name in lower case."""
        rows = sorted(_rows(self.table, "domain", ["Route"]), key=lambda row: -row["id"])
        return {row["name"].lower(): row["id"] for row in rows if row["standard"]}

    def _values(self, ids: set[int], hops: int) -> defaultdict[int, set[int]]:
        """A replaced code with no map of its own takes its successor's value."""
        values = _related(self.maps_to_value, ids)
        replaced = _related(self.replaced_by, ids - values.keys() if hops else ())
        mapped = _related(self.maps_to, replaced)
        heirs = {old: replaced[old] for old in replaced.keys() - mapped.keys()}
        if heirs:
            inherited = self._values(set().union(*heirs.values()), hops - 1)
            for old, successors in heirs.items():
                values[old].update(*(inherited[new] for new in successors))
        return values

    def _standard(self, concepts: set[Concept], hops: int) -> dict[Concept, set[Concept]]:
        reached = {concept: {concept} if concept.standard else set() for concept in concepts}
        open_ids = {concept.id for concept in concepts if not concept.standard}
        if not open_ids or not hops:
            return reached
        mapped, replaced = _related(self.maps_to, open_ids), _related(self.replaced_by, open_ids)
        steps = {source: (mapped[source] - {source}) or replaced[source] for source in open_ids}
        following = self.concepts(step for each in steps.values() for step in each)
        onward = self._standard(set(following.values()), hops - 1)
        for concept in concepts:
            for step in steps.get(concept.id, set()) & following.keys():
                reached[concept] |= onward[following[step]]
        return reached


def _is_id(code: str) -> bool:
    return code.isascii() and code.isdigit() and len(code) <= 10 and 0 < int(code) < 2**31


def _best(candidates: list[Concept], code: str) -> Concept:
    return min(candidates, key=lambda each: (each.code != code, not each.standard, each.id))


def _concept(row: dict[str, Any]) -> Concept:
    return Concept(**{name: value for name, value in row.items() if name != "key"})


def _rows(table: pa.Table, column: str, values: Iterable[Any]) -> list[dict[str, Any]]:
    return list(_matching(table, column, values).to_pylist())


def _matching(table: pa.Table, column: str, values: Iterable[Any]) -> pa.Table:
    wanted = pa.array(set(values), table.schema.field(column).type)
    return table.filter(pc.is_in(table[column], wanted)) if len(wanted) else table.slice(0, 0)


def _related(pairs: pa.Table, ids: Iterable[int]) -> defaultdict[int, set[int]]:
    related = defaultdict(set)
    for row in _rows(pairs, "first", ids):
        related[row["first"]].add(row["second"])
    return related
