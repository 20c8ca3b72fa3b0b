"""Reading the YAML documents that people write: contracts, site settings and sources."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from yaml.composer import Composer

from vocab.errors import InputError, closest

MAX_BYTES = 250_000  # Of the file, and of its content once every alias is written out.
MAX_DEPTH = 20
MAX_PROBLEMS = 5  # In one message.

Key = str | int


class Mistake(InputError, ValueError):
    """A setting is wrong. `keys` lead to it, from the part of the document that is being read."""

    def __init__(self, problem: str, *keys: Key) -> None:
        super().__init__(problem)
        self.keys = keys


class Document(BaseModel):
    """A part of a YAML document. A misspelt setting is an error, never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _only_known_settings(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given:
            if key not in known and key not in cls.model_fields:
                raise Mistake(f"there is no setting `{key}`{closest(str(key), known)}", key)
        return {key: value for key, value in given.items() if value not in (None, "")}


class _TextLoader(Composer, yaml.CBaseLoader):
    """Keeps every scalar as text, so that the codes `01`, `NO` and `250.10` survive.

    It parses in C and composes in Python, because the C composer cannot be given limits.
    """

    def __init__(self, stream: bytes) -> None:
        yaml.CBaseLoader.__init__(self, stream)
        Composer.__init__(self)
        self._depth = self._size = 0
        self._sizes: dict[yaml.Node, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        """Measure the document as it grows: a few aliases of aliases can stand for gigabytes."""
        event, before = self.peek_event(), self._size
        if self._depth == MAX_DEPTH:
            raise _refusal(f"it is nested more than {MAX_DEPTH} deep", event)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if isinstance(event, yaml.AliasEvent):
            self._size += self._sizes.get(node, MAX_BYTES)  # One inside itself never ends.
        else:
            self._size += 1 + len(getattr(event, "value", ""))
            self._sizes[node] = self._size - before
        if self._size > MAX_BYTES:
            raise _refusal(f"its aliases make it larger than {MAX_BYTES:,} bytes", event)
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, _ in node.value:
            if key.value in seen:
                raise _refusal(f"`{key.value}` is given twice", key)
            seen.add(key.value)
        return mapping


def _refusal(problem: str, at: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=at.start_mark)


def read_yaml(path: Path) -> Any:
    """Return a file's mappings, lists and texts."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"{path} is larger than {MAX_BYTES:,} bytes, the limit for YAML.")
        return yaml.load(content, _TextLoader)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        # A bracket or quote that is never closed is noticed further down.
        since = error.context_mark and f" ({error.context} from line {error.context_mark.line + 1})"
        raise InputError(f"{path}{line} is not valid YAML: {error.problem}{since or ''}.") from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_document[D: Document](path: Path, model: type[D]) -> D:
    """Read a YAML file into its model, or say which setting is wrong, and on which line."""
    try:
        return model.model_validate(read_yaml(path) or {})
    except ValidationError as error:
        # A list with a wrong item is also reported as too short.
        problems = [p for p in error.errors() if p["type"] != "too_short"] or error.errors()
        raise _explained(path, map(_as_mistake, problems[:MAX_PROBLEMS])) from None


@contextmanager
def mistakes_in(path: Path) -> Iterator[None]:
    """Give its line to a Mistake that is found after the document was read."""
    try:
        yield
    except Mistake as mistake:
        raise _explained(path, [mistake]) from None


def _as_mistake(problem: Mapping[str, Any]) -> Mistake:
    keys, kind, context = problem["loc"], problem["type"], problem.get("ctx", {})
    if isinstance(cause := context.get("error"), Mistake):
        return Mistake(str(cause), *keys, *cause.keys)
    if kind == "missing" and isinstance(keys[-1], str):
        return Mistake(f"the setting `{keys[-1]}` is required", *keys)
    if kind == "union_tag_not_found":
        return Mistake("the setting `kind` is required", *keys)
    if kind == "union_tag_invalid":
        given, kinds = context["tag"], context["expected_tags"].replace("'", "")
        hint = closest(given, kinds.split(", "))
        return Mistake(f"there is no kind `{given}`{hint}. Choose from: {kinds}", *keys, "kind")
    what = str(problem["msg"]).removeprefix("Value error, ")
    return Mistake(_IN_WORDS.get(kind, what), *keys)


_IN_WORDS = {
    **dict.fromkeys(
        ("model_type", "model_attributes_type", "dict_type"), "expected `name: value` settings"
    ),
    **dict.fromkeys(("tuple_type", "list_type"), "expected a list, such as [a, b]"),
    **dict.fromkeys(("missing", "too_short"), "the list is too short"),
    "string_pattern_mismatch": "a name is a small letter, then small letters, digits and _",
}


def _explained(path: Path, mistakes: Iterable[Mistake]) -> InputError:
    root = yaml.compose(path.read_bytes(), _TextLoader) if path.exists() else None
    return InputError("\n".join(f"{path}{_placed(mistake, root)}." for mistake in mistakes))


def _placed(mistake: Mistake, root: yaml.Node | None) -> str:
    """Say the line, and as much of the way to the setting as the message itself does not."""
    problem, found = str(mistake).removesuffix("."), list(_follow(root, mistake.keys))
    line = f", line {found[-1][1].start_mark.line + 1}" if found else ""
    names = [key for key, _ in found if isinstance(key, str)]
    if names and f"`{names[-1]}`" in problem:
        names.pop()
    under = f"under `{'.'.join(names)}`, " if names and f"`{names[0]}" not in problem else ""
    return f"{line}: {under}{problem[0].lower()}{problem[1:]}"


def _follow(node: yaml.Node | None, keys: Iterable[Key]) -> Iterator[tuple[Key, yaml.Node]]:
    """Yield each key that the document has, and where. Pydantic puts a `kind` among the keys."""
    for key in keys:
        children: dict[Key, tuple[yaml.Node, yaml.Node]] = {}
        if isinstance(node, yaml.MappingNode):
            children = {name.value: (name, value) for name, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            children = {number: (item, item) for number, item in enumerate(node.value)}
        if key in children:
            place, node = children[key]
            yield key, place
