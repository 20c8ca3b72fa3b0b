"""What landing is asked for, and what it hands back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator

from contracts.documents import Document

# One number says where a row came from: file number * ROWS_PER_FILE + row number.
ORIGIN = "_origin"
ROWS_PER_FILE = 1 << 34

_SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "pipe": "|"}


class Table(Document):
    """A table that a source reads. Names are spelt as the vendor does, and land in lower case."""

    required: bool = False
    aliases: tuple[str, ...] = ()  # Other names that the table's file goes by.
    columns: tuple[str, ...] = ()  # "A|B" asks for at least one of the two; both land.
    optional: tuple[str, ...] = ()  # An absent column lands as null.
    times: tuple[str, ...] = ()  # Those of the columns that hold dates or times.
    numbers: tuple[str, ...] = ()  # Those that may hold a quantity.
    whole_numbers: tuple[str, ...] = ()  # Ids kept as doubles: 863.00 and 8.63E2 land as 863.
    key: tuple[str, ...] = ()  # Must be unique, because queries join on it.
    drives: tuple[str, ...] = ()  # The record kinds whose query returns every row of this table.
    free_text: bool = False  # Landed only if the site turns notes on.
    free_text_columns: tuple[str, ...] = ()  # Optional columns, landed only with notes on.
    dated_by: str | None = None  # The column that limits the analyst's query to the study's dates.

    @property
    def all_columns(self) -> list[str]:
        """Every column that lands, in the vendor's spelling."""
        needed = [name for choice in self.columns for name in choice.split("|")]
        return [*needed, *self.optional]


class FileFormat(Document):
    """What a site says about its files where they do not speak for themselves."""

    encoding: str | None = None
    """Such as `cp1252` or `utf-16`. By default UTF-8; it is never guessed."""
    separator: str | None = None
    """By default whichever of comma, semicolon, tab and pipe the header uses."""
    dates: Literal["day-first", "month-first"] | None = None
    """By default decided for each file."""
    decimal: Literal["point", "comma"] | None = None
    """By default decided for each file."""

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            "text".encode(name)
        except LookupError:
            raise ValueError(f"`{name}` is not an encoding, such as cp1252 or utf-16") from None
        return name

    @field_validator("separator")
    @classmethod
    def _one_character(cls, name: str) -> str:
        separator = _SEPARATOR_NAMES.get(name.lower(), name)
        if len(separator) > 1 or not separator.isascii() or separator in '"\r\n':
            raise ValueError("expected comma, semicolon, tab, pipe or one ASCII character")
        return separator


class Reading(FileFormat):
    """The `files:` setting: one format for the site, and exceptions by table."""

    tables: dict[str, FileFormat] = Field(default_factory=dict)
    """Exceptions: any of the settings above, under a table's name."""


@dataclass(frozen=True)
class Request:
    """Everything that landing needs to know."""

    extract: Path
    into: Path
    tables: Mapping[str, Table]
    reading: Reading
    table_names: Mapping[str, str]  # `tables:` in site.yaml: the source's name to the site's.
    column_names: Mapping[str, Mapping[str, str]]  # `columns:`, by table, in the same direction.
    settings_path: Path  # Named in errors, as the place to fix them.
    threads: int | None = None  # How many files land at once, if that is fixed.


@dataclass(frozen=True)
class LandedFile:
    """The rows of one table that came from one file."""

    number: int  # Unique within a run; the file part of ORIGIN.
    name: str  # Relative to the extract.
    table: str
    sha256: str
    rows: int  # Landed. Ragged rows, titles, headers and empty lines are not among them.
    ragged: tuple[int, ...]  # The row numbers of rows that could not be split or parsed.
    absent_columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Landing:
    """The outcome. `into/<table in lower case>/` holds Parquet for every table that has a file."""

    files: Sequence[LandedFile]
    unused: Sequence[str]  # Files in the extract that no table claimed.
    unread: Mapping[str, int] = field(default_factory=dict)  # FHIR resources not read, by type.


# Applies a picklable function to picklable jobs, in parallel, and returns the results in order.
Spread = Callable[[Callable[[Any], Any], Sequence[Any]], list[Any]]
