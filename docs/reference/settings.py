"""Every setting, from the models that read it. A setting's docstring is its meaning."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, get_args

import yaml

from contracts.contract import Contract
from contracts.documents import Document
from docs.reference.markdown import codes, page, paragraph, table
from etl.settings import Settings
from etl.sources.source import BUILT_IN, built_in_sources, load_source
from federation.network.kits import Network

ABOUT = """A misspelt setting is an error, which names its line. Every value is read as text first,
so codes such as `01` and `250.10` need no quotes. A setting that is left empty has its default.
The files have [limits](faults.md#limits) on their size and nesting."""
HEADER = ("Setting", "Takes", "Default", "Meaning")
LONGEST_DEFAULT = 40
_TYPES = {"boolean": "`true` or `false`", "integer": "whole number", "string": "text"}


class Setting(NamedTuple):
    name: str
    takes: str
    default: str
    meaning: str


def settings_page() -> str:
    parts = [
        *_file("site.yaml", Settings),
        *_source_options(),
        *_file("contract.yaml", Contract),
        *_file("network.yaml", Network),
    ]
    return page("Settings", ABOUT, parts)


def _file(name: str, model: type[Document]) -> Iterator[str]:
    yield from (f"## {name}", paragraph(model.__doc__ or ""), table(HEADER, _settings(model)))
    for key, field in model.model_fields.items():
        if parts := _models_in(field.annotation):
            yield f"### {key}"
            yield table(HEADER, _settings(parts[0])) if len(parts) == 1 else _by_kind(parts)


def _models_in(annotation: Any) -> list[type[Document]]:
    if inner := get_args(annotation):
        return [model for each in inner for model in _models_in(each)]
    return [annotation] if isinstance(annotation, type) and issubclass(annotation, Document) else []


def _by_kind(models: Sequence[type[Document]]) -> str:
    """One table for the models among which `kind` chooses."""
    kinds = {model: get_args(model.model_fields["kind"].annotation) for model in models}
    every = [kind for model in models for kind in kinds[model]]
    having: dict[Setting, list[str]] = defaultdict(list)
    for model in models:
        for setting in _settings(model):
            having[setting] += kinds[model]
    rows = [
        (setting.name, _some_of(every, of), *setting[1:])
        for setting, of in sorted(having.items(), key=lambda item: item[0].name)
    ]
    choice = paragraph(
        f"`kind` is one of {codes(every)}. [The contract](contract.md) explains each."
    )
    return f"{choice}\n\n{table((HEADER[0], 'Of the kinds', *HEADER[1:]), rows)}"


def _some_of(every: list[str], some: list[str]) -> str:
    rest = [kind for kind in every if kind not in some]
    if len(rest) >= len(some):
        return codes(some)
    return f"all but {codes(rest)}" if rest else "all"


def _settings(model: type[Document]) -> Iterator[Setting]:
    schemas, meanings = model.model_json_schema()["properties"], _docstrings(model)
    for name, field in model.model_fields.items():
        if name == "kind":
            continue
        if name not in meanings:
            raise ValueError(f"{model.__name__}.{name} needs a docstring on the line below it.")
        schema = schemas[field.alias or name]
        default = "required" if field.is_required() else _default(schema.get("default"))
        yield Setting(f"`{field.alias or name}`", _takes(schema), default, meanings[name])


def _docstrings(model: type[Document]) -> dict[str, str]:
    bases = [base for base in reversed(model.__mro__) if issubclass(base, Document)]
    found = {}
    for base in bases:
        for pair in pairwise(ast.parse(inspect.getsource(base)).body[0].body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found


def _takes(schema: dict[str, Any]) -> str:
    match schema:
        case {"anyOf": [value, {"type": "null"}]}:
            return _takes(value)
        case {"enum": choices}:
            return codes(choices)
        case {"minimum": least, "maximum": most} if least == most:
            return codes([least])
        case {"$ref": _} | {"oneOf": _}:
            return "settings"
        case {"type": "object"}:
            return "`name: value` pairs"
        case {"prefixItems": [_, _]}:
            return "`[low, high]`"
        case {"type": "array", "items": items}:
            return f"list: {_takes(items)}"
        case {"format": kind}:
            return str(kind)
    return _TYPES.get(schema["type"], schema["type"]) + _bounds(schema)


def _bounds(schema: dict[str, Any]) -> str:
    words = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "to"}
    return "".join(f" {word} {schema[key]:,g}" for key, word in words.items() if key in schema)


def _default(value: Any) -> str:
    if value is None or value == [] or isinstance(value, dict):
        return ""
    text = yaml.safe_dump([value], default_flow_style=True, width=1000).strip()[1:-1]
    return f"`{text}`" if len(text) <= LONGEST_DEFAULT else f"{len(value)} names"


def _source_options() -> Iterator[str]:
    yield "## Options of the sources"
    yield "They go under `options:` in `site.yaml`."
    for source in built_in_sources():
        options = load_source(source, BUILT_IN).description.options
        rows = [
            (f"`{name}`", codes(o.choices) or "text", codes(filter(None, [o.default])), o.about)
            for name, o in options.items()
        ]
        if rows:
            yield from (f"### {source}", table(("Option", *HEADER[1:]), rows))
