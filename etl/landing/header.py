"""Finding a file's header, and the declared columns in it."""

import csv
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from etl.landing.file import File, Tally, as_utf8, open_text
from etl.landing.parquet import column_names
from etl.landing.tables import Table
from vocab.errors import InputError, closest

SEPARATORS = ",;\t|"
SEARCHED_ROWS = 100
SEARCHED_CHARACTERS = 128_000  # Under the size of field that Python's csv module refuses.
SPREADSHEET_STARTS = ("PK\x03\x04", "\udcd0\udccf\x11")
_VALUE = re.compile(r"^[A-Za-z]?\d|\d{3}")  # An id, a date or a number, rather than a name.


@dataclass(frozen=True)
class Header:
    """A file's column names, and how its rows are laid out. Parquet has only the names."""

    names: tuple[str, ...]
    row: int = 0
    separator: str = ","
    width: int = 0  # Fields in a row, which counts the empty one after a closing separator.
    spaced: bool = False  # A space follows each separator.
    is_data: bool = False  # The best candidate looks like a patient's row: never quote it.


@dataclass(frozen=True)
class Wanted:
    """A table's columns, and what the site calls them."""

    table: Table
    renames: Mapping[str, str]

    def site_name(self, column: str) -> str:
        return self.renames.get(column, column)

    @property
    def names(self) -> list[str]:
        return [self.site_name(column) for column in self.table.all_columns]

    def lacking(self, header: Header) -> list[str]:
        """The needed columns, or choices of columns, that the header does not have."""
        present = {fold(name) for name in header.names}
        # A site that renames an optional column expects it to be there.
        needed = dict.fromkeys([*self.table.columns, *self.renames])
        return [
            choice
            for choice in needed
            if not any(fold(self.site_name(column)) in present for column in choice.split("|"))
        ]


def fold(name: str) -> str:
    """Make `Patient ID`, `PatientID` and `patient_id` the same name."""
    return re.sub(r"[\W_]+", "", name).casefold()


def split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def read_header(file: File, expected: Iterable[str]) -> Header:
    """Take the row and separator that give most of the expected names, so titles are passed."""
    if file.is_parquet:
        return Header(tuple(column_names(file)))
    lines, known = _first_lines(file), {fold(name) for name in expected}
    candidates = [
        (index, separator, split_line(line, separator))
        for index, line in enumerate(lines)
        if line.strip()
        for separator in file.format.separator or SEPARATORS
    ]

    def merit(candidate: tuple[int, str, list[str]]) -> tuple[int, int, int]:
        index, _, cells = candidate
        return len(known.intersection(map(fold, cells))), -index, len(cells)

    index, separator, cells = max(candidates, key=merit)
    _refuse_rows_above(file, lines[:index], separator, len(cells))
    below = [split_line(line, separator) for line in lines[index + 1 :] if separator in line]
    return Header(
        names=tuple(cell.strip() for cell in cells),
        row=index + 1,
        separator=separator,
        width=_width(cells, below),
        spaced=any(f'{separator} "' in line for line in lines) or f"{separator} " in lines[index],
        is_data=any(_VALUE.search(cell) for cell in cells),
    )


def _first_lines(file: File) -> list[str]:
    with open_text(file, Tally()) as stream:
        text = stream.read(SEARCHED_CHARACTERS).removeprefix("\ufeff")
        is_whole = not stream.read(1)
    if text.startswith(SPREADSHEET_STARTS):
        raise unreadable_format(file.path)
    as_utf8(file, text, first_row=1)
    # UTF-16 decodes as UTF-8 with NULs between its letters, and UTF-8 decodes as Latin-1.
    if "\0" in text[:2] or text.startswith("ï»¿"):
        raise file.wrong_encoding()
    if not is_whole:
        text = text.rpartition("\n")[0] or text
    lines = text.split("\n", SEARCHED_ROWS)[:SEARCHED_ROWS]
    if not any(line.strip() for line in lines):
        raise InputError(f"{file.path} is empty. Export it again, with a header row.")
    return lines


def unreadable_format(path: object) -> InputError:
    return InputError(
        f"{path} is a spreadsheet, an archive or another format that cannot be read. "
        "Export the table as CSV (UTF-8) or Parquet; CSV may be compressed with gzip."
    )


def _refuse_rows_above(file: File, lines: Sequence[str], separator: str, width: int) -> None:
    """Sorting a file moves its header down, and the rows above must not pass for a title."""
    for row, line in enumerate(lines, 1):
        cells = split_line(line, separator)
        is_full = len(cells) == width and sum(map(bool, cells)) > width / 2
        if is_full and re.fullmatch(r"\S*\d\S*", cells[0]):
            raise InputError(
                f"{file.path} seems to have data in row {row}, above its header. "
                "Put the header first."
            )


def _width(names: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    """Some tools close the header with a separator and not the rows, or the other way round."""
    if rows and not names[-1].strip() and all(len(row) == len(names) - 1 for row in rows):
        return len(names) - 1
    if len(rows) > 1 and all(row[len(names) :] == [""] for row in rows):
        return len(names) + 1
    return len(names)


def locate_columns(file: File, header: Header, wanted: Wanted) -> dict[str, int]:
    """Return the position of each declared column that the file has, by its declared name."""
    advice = f"map it under `columns:` in {file.settings_path}"
    if lacking := wanted.lacking(header):
        raise missing_columns(file, header, wanted, lacking, advice)
    positions = {}
    for column, name in zip(wanted.table.all_columns, wanted.names, strict=True):
        alike = [i for i, given in enumerate(header.names) if fold(given) == fold(name)]
        found = [i for i in alike if header.names[i].casefold() == name.casefold()] or alike
        if len(found) > 1:
            raise InputError(
                f"{file.path} has the column {name} twice, as columns {found[0] + 1} and "
                f"{found[1] + 1}. Remove or rename one of them."
            )
        if found:
            positions[column] = found[0]
    if not positions:
        raise _no_header(file, wanted.names, advice)
    return positions


def missing_columns(
    file: File, header: Header, wanted: Wanted, lacking: Collection[str], advice: str
) -> InputError:
    """Name the missing columns, quoting the file only if the row is beyond doubt a header."""
    declared = {fold(name) for name in wanted.names}
    spare = [name for name in header.names if fold(name) not in declared]
    recognised = len(header.names) - len(spare)
    is_header = file.is_parquet or recognised > 1 or (recognised == 1 and not header.is_data)
    choices = [[wanted.site_name(name) for name in choice.split("|")] for choice in lacking]
    if not is_header:
        return _no_header(file, [" or ".join(names) for names in choices], advice)
    described = [
        " or ".join(names) + next(filter(None, (closest(name, spare) for name in names)), "")
        for names in choices
    ]
    return InputError(
        f"{file.path} has no column {', and no column '.join(described)}.\n"
        f"If a column is there under another name, {advice}."
    )


def _no_header(file: File, names: Sequence[str], advice: str) -> InputError:
    return InputError(
        f"{file.path} has no header row with the columns {', '.join(names)}.\n"
        f"Export it with column names. If a column is there under another name, {advice}. "
        "If fields are not separated by commas, semicolons, tabs or pipes, "
        "set `separator` under `files:`."
    )
