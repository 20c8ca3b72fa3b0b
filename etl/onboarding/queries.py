"""The queries for a database analyst: only the columns and dates that the study needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from textwrap import fill, wrap

from etl.sources.source import Description, SourceTable

ROW_COUNTS = "row_counts.csv"
INTRODUCTION = f"""\
-- Export each query's result, with a header row, under the file name above it. Any usual
-- separator will do. Do not open and save the files in a spreadsheet, which rewrites ids.
-- Run all queries on the same state of the database: the last one counts the rows, and the job
-- compares its counts with the files.
-- A table or column marked `optional` may be left out if the database lacks it. Then take the
-- table's line out of the query for {ROW_COUNTS} too. If you narrow a query, narrow that line.
"""
_DATES = {"oracle": "DATE '{}'", "sql-server": "CAST('{}' AS date)"}
_QUOTES = {"sql-server": ("[", "]"), "mysql": ("`", "`")}
# Quoting makes a name case-sensitive in some databases, so it is kept for the names that need it.
_RESERVED = {"start", "end", "date", "time", "range", "system", "comment", "procedure", "order"}


@dataclass(frozen=True)
class Needs:
    """What a site needs from its database, and what things are called there."""

    description: Description
    since: date
    before: date
    notes: bool
    postcodes: bool = False
    table_names: Mapping[str, str] = field(default_factory=dict)
    column_names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @property
    def tables(self) -> dict[str, SourceTable]:
        wanted = self.description.wanted(self.notes, self.postcodes)
        return {name: table for name, table in wanted.items() if self.description.in_database(name)}

    def queries(self) -> str:
        counts = "\nUNION ALL ".join(
            f"SELECT '{name}' AS table_name, COUNT(*) AS row_count {self._rows(name, ' ')}"
            for name in self.tables
        )
        exports = (self._export(name, table) for name, table in self.tables.items())
        return "\n".join([INTRODUCTION, *exports, f"-- {ROW_COUNTS}\n{counts};\n"])

    def bulk_request(self) -> str:
        """FHIR has no way to ask for some fields or dates only, so the job drops the rest."""
        request = (
            "Ask for a FHIR R4 bulk export of the study's patients, and put its files in extract/. "
            f"Records from {self.since} on are enough."
        )
        return (
            f"{fill(request, 100)}\n\nGET [base]/Group/[id]/$export?_type={','.join(self.tables)}\n"
        )

    def _export(self, name: str, table: SourceTable) -> str:
        asked = self.description.in_database
        notes = {
            column: f"  -- this or {' or '.join(others)}" if others else ""
            for choice in table.columns
            for column in choice.split("|")
            for others in [[c for c in choice.split("|") if c != column and asked(c)]]
        } | dict.fromkeys(table.optional, "  -- optional")
        columns = [column for column in notes if asked(column)]
        lines = (
            f"  {self._column(name, column)}{',' if column != columns[-1] else ''}{notes[column]}"
            for column in columns
        )
        file = f"{_own(name, self.table_names)}.csv{'' if table.required else ' (optional)'}"
        heading = f"-- {' '.join(file.split())}"
        advice = wrap(table.advice, 100, initial_indent="-- ", subsequent_indent="-- ")
        return "\n".join([heading, *advice, "SELECT", *lines, self._rows(name, "\n") + ";\n"])

    def _rows(self, name: str, gap: str) -> str:
        rows = f"FROM {self._quoted(_own(name, self.table_names))}"
        if not (dated_by := self.tables[name].dated_by):
            return rows
        column, literal = (
            self._column(name, dated_by),
            _DATES.get(self.description.database, "'{}'"),
        )
        within = (
            f"{column} >= {literal.format(self.since)} AND {column} < {literal.format(self.before)}"
        )
        return f"{rows}{gap}WHERE {column} IS NULL OR ({within})"

    def _column(self, table: str, column: str) -> str:
        renames = {name.lower(): each for name, each in self.column_names.items()}
        return self._quoted(_own(column, renames.get(table.lower(), {})))

    def _quoted(self, name: str) -> str:
        if name.isidentifier() and name.lower() not in _RESERVED:
            return name
        opening, closing = _QUOTES.get(self.description.database, ('"', '"'))
        return f"{opening}{name.replace(closing, 2 * closing)}{closing}"


def _own(name: str, renames: Mapping[str, str]) -> str:
    return next((own for theirs, own in renames.items() if theirs.lower() == name.lower()), name)
