"""The paths of fhir_fields.yaml: the shape of JSON that they need, and their values."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_STEP = re.compile(r"(\w+)(\[0?\])?(?:\{(\w+)(?:~([^}]+))?\})?\.?")
_LEAF_TYPES = {"number": pa.float64(), "boolean": pa.bool_()}

# Turns the references of the given rows into ids, if they are to the given resource type.
Resolve = Callable[[pa.Array, np.ndarray, str], pa.Array]


@dataclass(frozen=True)
class Step:
    """One field of a path."""

    field: str
    items: str  # `[]` for every item of a list, `[0]` for its first, nothing if it is no list.
    tested: str  # Keeps only objects in which this field matches `pattern`.
    pattern: str


@dataclass(frozen=True)
class FieldPath:
    """A path such as `resource.link[]{type~replaces}.other.reference:Patient:all`."""

    steps: tuple[Step, ...]
    kind: str  # Nothing for text, `number`, `boolean`, `codings`, or a resource type.
    every: bool

    @classmethod
    def read(cls, text: str) -> Self:
        steps, _, kind = text.removesuffix(":all").partition(":")
        every = text.endswith(":all") or kind == "codings"
        return cls(tuple(Step(*found) for found in _STEP.findall(steps)), kind, every)


def shape_of(paths: Iterable[FieldPath]) -> pa.StructType:
    """Return the type that holds what the paths reach, and nothing else."""
    tree: dict[tuple[str, bool], Any] = {}
    for path in paths:
        node = tree
        for step in path.steps:
            holder, key = node, (step.field, bool(step.items))
            node = holder.setdefault(key, {})
            if step.tested:
                node[step.tested, False] = pa.string()
        if path.kind == "codings":
            node.update({("system", False): pa.string(), ("code", False): pa.string()})
        else:
            holder[key] = _LEAF_TYPES.get(path.kind, pa.string())
    return _as_type(tree)


def _as_type(node: Any) -> pa.DataType:
    if not isinstance(node, dict):
        return node
    return pa.struct(
        (name, pa.list_(_as_type(child)) if is_list else _as_type(child))
        for (name, is_list), child in node.items()
    )


class Reader:
    """Reads text columns out of parsed rows. Paths that start alike share the work."""

    def __init__(self, rows: pa.StructArray, resolve: Resolve) -> None:
        self._count = len(rows)
        self._resolve = resolve
        self._reached: dict[tuple[Step, ...], tuple[pa.Array, np.ndarray]] = {
            (): (rows, np.arange(len(rows)))
        }

    def column(self, paths: Sequence[FieldPath]) -> pa.Array:
        """Return, for each row, the value of the first path that has one."""
        return pc.coalesce(*(self._values(path) for path in paths))

    def _values(self, path: FieldPath) -> pa.Array:
        values, rows = self._reach(path.steps)
        if values.null_count == len(values):
            return pa.nulls(self._count, pa.string())
        if path.kind == "codings":
            system = pc.struct_field(values, "system").fill_null("local")
            values = pc.binary_join_element_wise(system, pc.struct_field(values, "code"), "|")
        elif path.kind[:1].isupper():
            values = self._resolve(values, rows, path.kind)
        values = values.cast(pa.string())
        if path.every:
            values, rows = _keep(values, rows, values.is_valid())
        bounds = np.searchsorted(rows, np.arange(self._count + 1)).astype(np.int32)
        if path.every:
            texts = pc.binary_join(pa.ListArray.from_arrays(bounds, values), "\n")
        else:
            texts = values.take(pa.array(bounds[:-1], mask=bounds[:-1] == bounds[1:]))
        return pc.if_else(pc.equal(texts, ""), None, texts)

    def _reach(self, steps: tuple[Step, ...]) -> tuple[pa.Array, np.ndarray]:
        """Return all that the steps lead to, in order, with the row that each belongs to."""
        if steps not in self._reached:
            self._reached[steps] = _take_step(*self._reach(steps[:-1]), steps[-1])
        return self._reached[steps]


def _take_step(objects: pa.Array, rows: np.ndarray, step: Step) -> tuple[pa.Array, np.ndarray]:
    values = pc.struct_field(objects, step.field)
    if step.items:
        values, rows = _keep(values, rows, values.is_valid())
        values = pc.list_slice(values, 0, 1) if step.items == "[0]" else values
        values, rows = values.flatten(), rows[values.value_parent_indices().to_numpy()]
    if step.tested:
        tested = pc.struct_field(values, step.tested).fill_null("")
        return _keep(values, rows, pc.match_substring_regex(tested, step.pattern or "."))
    # A missing leaf keeps its place, so that a code never takes the next coding's system.
    if pa.types.is_struct(values.type):
        return _keep(values, rows, values.is_valid())
    return values, rows


def _keep(values: pa.Array, rows: np.ndarray, wanted: pa.Array) -> tuple[pa.Array, np.ndarray]:
    if wanted.false_count == 0:
        return values, rows
    return values.filter(wanted), rows[wanted.to_numpy(zero_copy_only=False)]
