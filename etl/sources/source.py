"""Finding a source and reading its description."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from contracts.contract import Contract
from contracts.documents import Document, Mistake, read_document
from contracts.features import GivenNumber
from etl.landing.tables import Table
from etl.records import KINDS
from vocab.errors import InputError, closest

BUILT_IN = Path(__file__).parent
TABLE, STAYS = "table", "stays"  # The source that has no queries, and its one table.


class SourceTable(Table):
    """A table, and what the job after landing needs to know about it."""

    postcode_columns: tuple[str, ...] = ()  # Optional; landed only if the site has `postcodes`.
    has_region: bool = False  # Landed for it, even by a site without postcodes.
    advice: str = ""  # For the analyst, above the table's query.

    @model_validator(mode="after")
    def _drives_known_kinds(self) -> Self:
        for kind in set(self.drives) - set(KINDS):
            raise ValueError(f"there is no record kind `{kind}`{closest(kind, KINDS)}")
        return self

    def without(self, columns: tuple[str, ...]) -> Self:
        lists = ("optional", "times", "numbers", "whole_numbers")
        kept = {key: tuple(c for c in getattr(self, key) if c not in columns) for key in lists}
        return self.model_copy(update=kept)


class Option(Document):
    """Something about the vendor that differs by site or is unconfirmed."""

    about: str
    default: str
    choices: tuple[str, ...] = ()


class Reason(Document):
    """Why a row was not written."""

    outcome: Literal["merged", "skipped", "quarantined"]
    about: str


class Description(Document):
    """A source.yaml."""

    about: str
    format: Literal["tables", "fhir"] = "tables"
    ask_database_time: bool = False
    database: Literal["ansi", "sql-server", "oracle", "mysql"] = "ansi"
    not_in_database: tuple[str, ...] = ()  # Patterns of names that only a file export has.
    tables: dict[str, SourceTable]
    one_of: tuple[tuple[str, ...], ...] = ()  # From each list, one table at least must be there.
    saved: tuple[str, ...] = ()  # Views that are costly and read often, and so computed once.
    options: dict[str, Option] = Field(default_factory=dict)
    categories: dict[str, dict[str, tuple[str, ...]]] = Field(default_factory=dict)
    reasons: dict[str, Reason] = Field(default_factory=dict)

    def in_database(self, name: str) -> bool:
        """Whether the analyst's queries can ask for a table or column."""
        return not any(fnmatchcase(name, each) for each in self.not_in_database)

    def wanted(self, notes: bool, postcodes: bool) -> dict[str, SourceTable]:
        """The tables, less the notes and postcodes that a site has not turned on."""
        return {
            name: table.without(
                (() if notes else table.free_text_columns)
                + (() if postcodes else table.postcode_columns)
            )
            for name, table in self.tables.items()
            if notes or not table.free_text
            if postcodes or table.drives or table.has_region or not table.postcode_columns
        }


@dataclass(frozen=True)
class Source:
    """A description, and the SQL files in effect at a site."""

    name: str
    description: Description
    queries: dict[str, Path]  # By record kind.
    views: dict[str, Path]  # Queries that several kinds share, by the name that they go by.

    def under(self, contract: Contract, unavailable: Collection[str] = ()) -> Self:
        """The source as a study reads it: a table's columns are those that the contract names."""
        if (self.name == TABLE) != contract.reads_table:
            raise Mistake(_MISMATCHES[contract.reads_table].format(contract.name), "source")
        if not contract.reads_table:
            return self
        features = {n: each for n, each in contract.features.items() if n not in unavailable}
        numbers = tuple(n for n, each in features.items() if isinstance(each, GivenNumber))
        stays = self.description.tables[STAYS]
        columns = (*stays.columns, *features, contract.label.name)
        stays = stays.model_copy(update={"columns": columns, "numbers": numbers})
        reasons = self.description.reasons | {
            no_number_in(name): Reason(outcome="quarantined", about=_NO_NUMBER.format(name))
            for name in numbers
        }
        changes = {"tables": {STAYS: stays}, "reasons": reasons}
        return replace(self, description=self.description.model_copy(update=changes))


_NO_NUMBER = "The column {} holds something other than a plain number."
_MISMATCHES = {
    True: "The contract {} reads a table of stays, so the `source` must be `table`.",
    False: "The `source` is a table, but the contract {} makes its features from records.\n"
    "Write a contract.yaml for the table's columns; `omopfed contract heart-disease` prints one.",
}


def no_number_in(column: str) -> str:
    """The name of a reason."""
    return f"no_number_in_{column}"


def built_in_sources() -> list[str]:
    return sorted(path.parent.name for path in BUILT_IN.glob("*/source.yaml"))


def load_source(name: str, site_folder: Path) -> Source:
    """Load a built-in source or a folder. A file in the site's `sql/` overrides its namesake."""
    built_in = name in built_in_sources()
    folder = BUILT_IN / name if built_in else site_folder / name
    if not (folder / "source.yaml").exists():
        raise Mistake(
            f"There is no source `{name}`{closest(name, built_in_sources())}.\n"
            f"Name one of {', '.join(built_in_sources())}, or a folder that holds a source.yaml.",
            "source",
        )
    own = sorted(folder.glob("*.sql"))
    names = {*KINDS, *(path.stem for path in own)}
    overrides = sorted(site_folder.glob("sql/*.sql"))
    for path in overrides:
        if name == TABLE:
            raise InputError(f"{path} would be ignored: a table is read as it is. Remove it.")
        if path.stem.lower() not in names:
            raise InputError(
                f"{path} overrides nothing{closest(path.stem, names)}. "
                f"Name it after one of: {', '.join(sorted(names))}."
            )
    files = {path.stem.lower(): path for path in (*own, *overrides)}
    return Source(
        name=name if built_in else "custom",
        description=read_document(folder / "source.yaml", Description),
        queries={stem: path for stem, path in files.items() if stem in KINDS},
        views={stem: path for stem, path in files.items() if stem not in KINDS},
    )
