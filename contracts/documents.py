"""Reading the YAML documents that people write: contracts, site settings and sources."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from vocab.errors import InputError, closest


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
                raise ValueError(f"there is no setting `{key}`{closest(str(key), known)}")
        return {key: value for key, value in given.items() if value not in (None, "")}


class _TextLoader(yaml.BaseLoader):
    """Keeps every scalar as text, so that the codes `01`, `NO` and `250.10` survive."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        keys = [key.value for key, _ in node.value]
        for key, _ in node.value:
            if keys.count(key.value) > 1:
                problem = f"`{key.value}` is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    """Return a file's mappings, lists and texts."""
    try:
        return yaml.load(path.read_bytes(), _TextLoader)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line} is not valid YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


D = TypeVar("D", bound=Document)


def read_document(path: Path, model: type[D]) -> D:
    """Read a YAML file into its model, or say which setting is wrong."""
    try:
        return model.model_validate(read_yaml(path) or {})
    except ValidationError as error:
        problems = [_in_words(problem) for problem in error.errors()]
        raise InputError(f"{path}: {'; '.join(problems)}.") from None


def _in_words(problem: Mapping[str, Any]) -> str:
    where = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "missing":
        return f"the setting `{where}` is required"
    what = str(problem["msg"]).removeprefix("Value error, ")
    if problem["type"] in ("model_type", "dict_type"):
        what = "expected `name: value` settings"
    elif problem["type"] in ("tuple_type", "list_type"):
        what = "expected a list, such as [a, b]"
    return f"under `{where}`, {what[0].lower()}{what[1:]}" if where else what
