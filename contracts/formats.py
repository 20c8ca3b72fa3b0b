"""The files that outlive a command. Each states its format's version and its content's hash."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from vocab.errors import InputError

Json = dict[str, Any]
Arrays = dict[str, NDArray[Any]]


class NewerFormat(InputError):
    """The file may be sound, so nothing may replace it."""


def digest(content: Any) -> str:
    """Hash bytes as they are, and anything else as JSON."""
    data = content if isinstance(content, bytes) else json.dumps(content, sort_keys=True).encode()
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True)
class Format:
    """One kind of file. Raise its version when an older omopfed would misread the new files."""

    name: str
    version: int
    remedy: str  # For a damaged one.

    def as_json(self, content: Json) -> bytes:
        return json.dumps(self._sealed(content, {}), indent=1).encode() + b"\n"

    def as_tensors(self, arrays: Mapping[str, NDArray[Any]], about: Json) -> bytes:
        plain = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
        return save(plain, {"omopfed": json.dumps(self._sealed(about, plain))})

    def read_json(self, path: Path) -> Json:
        with self.reading(path):
            return self._opened(json.loads(path.read_bytes()), {}, path)

    def read_tensors(self, path: Path, data: bytes | None = None) -> tuple[Arrays, Json]:
        """`data` is the file's content, if the caller has read it already."""
        data = path.read_bytes() if data is None else data
        with self.reading(path):
            # The library gives no metadata from bytes. A JSON header follows its own length.
            header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
            arrays, about = load(data), json.loads(header["__metadata__"]["omopfed"])
            return arrays, self._opened(about, arrays, path)

    def require_known(self, version: int, path: Path) -> None:
        if version > self.version:
            raise NewerFormat(
                f"{path} was written by a newer version of omopfed: it has format {version}, and "
                f"this one reads up to {self.version}. Upgrade omopfed."
            )

    @contextmanager
    def reading(self, path: Path) -> Iterator[None]:
        """The cause is not passed on, since it could quote a key or a pseudonym."""
        try:
            yield
        except ValueError, LookupError, TypeError, RecursionError, SafetensorError:
            raise InputError(f"{path} is damaged, or is no {self.name}. {self.remedy}") from None

    def _sealed(self, content: Json, arrays: Arrays) -> Json:
        stated = {"kind": self.name, "format": self.version, **content}
        return stated | {"sha256": _hash(stated, arrays)}

    def _opened(self, stored: Json, arrays: Arrays, path: Path) -> Json:
        self.require_known(stored["format"], path)
        sha256 = stored.pop("sha256")
        if (stored["kind"], sha256) != (self.name, _hash(stored, arrays)):
            raise ValueError
        return stored


def _hash(stated: Json, arrays: Arrays) -> str:
    described = {name: [a.dtype.str, a.shape, digest(a.tobytes())] for name, a in arrays.items()}
    return digest([stated, described])
