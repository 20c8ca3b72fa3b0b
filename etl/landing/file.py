"""One file of a table, and its bytes as text."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from etl.landing.tables import FileFormat
from vocab.errors import InputError


@dataclass(frozen=True)
class File:
    """A file, with what the site's settings say about it."""

    path: Path
    format: FileFormat
    settings_path: Path
    span: tuple[int, int] | None = None  # The offsets of the piece to read, if not all.

    @property
    def is_parquet(self) -> bool:
        return self.path.suffix.lower() in (".parquet", ".parq", ".pq")

    @property
    def is_gzip(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    def advice(self, setting: str, *values: str) -> str:
        """Say how to settle a question about this file."""
        examples = " or ".join(f"`files: {{{setting}: {value}}}`" for value in values)
        return f"Set {examples} in {self.settings_path}."

    def wrong_encoding(self, where: str = "") -> InputError:
        return InputError(
            f"{self.path} is not {self.format.encoding or 'UTF-8'} text{where}. "
            f"Save it as UTF-8 CSV, or name its encoding. "
            f"{self.advice('encoding', 'cp1252', 'utf-16')}"
        )


@dataclass
class Tally:
    """What a pass over a file learns besides its rows."""

    digest: Any = field(default_factory=hashlib.sha256)
    ragged: list[int] = field(default_factory=list)
    last_row: int = 0
    ends_between_rows: bool = True


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class _Hashed(io.BufferedReader):
    """Hashes what is read, so that the hash is of the very bytes that were landed."""

    def __init__(self, file: File, digest: Any) -> None:
        super().__init__(io.FileIO(file.path))
        self._digest = None if file.span else digest  # A piece's hash would serve nobody.
        start, self._end = file.span or (0, file.path.stat().st_size)
        self.seek(start)

    def read(self, size: int | None = -1, /) -> bytes:
        left = self._end - self.tell()
        data = super().read(left if size is None or size < 0 else min(size, left))
        if self._digest:
            self._digest.update(data)
        return data

    read1 = read


@contextmanager
def open_text(file: File, tally: Tally) -> Iterator[TextIO]:
    """Open a file as text whose lines end in LF. Bytes that do not decode become surrogates."""
    try:
        with _Hashed(file, tally.digest) as raw:
            stream: BinaryIO | Any = raw
            if file.is_gzip:
                stream = gzip.GzipFile(fileobj=raw)
            yield io.TextIOWrapper(stream, file.format.encoding or "utf-8", "surrogateescape")
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise InputError(
            f"{file.path} is not a complete gzip file. Copy or export it again."
        ) from None
    except UnicodeError:
        raise file.wrong_encoding() from None
    except OSError as error:
        raise InputError(f"Cannot read {file.path}: {error.strerror}.") from None


def as_utf8(file: File, text: str, first_row: int) -> bytes:
    """Encode text from `open_text`, or say where the file did not decode."""
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        row = first_row + text.count("\n", 0, error.start)
        raise file.wrong_encoding(f" near row {row}") from None
