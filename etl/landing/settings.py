"""A site's renames and formats, checked against the source and applied to each table."""

from collections.abc import Collection, Mapping
from pathlib import PurePath

from contracts.documents import Mistake, mistakes_in
from etl.landing.file import File
from etl.landing.header import Wanted
from etl.landing.tables import FileFormat, Request
from vocab.errors import closest


class Settings:
    """Names in the settings may be in any letter case; here they are in the source's."""

    def __init__(self, request: Request) -> None:
        self.request = request
        tables = request.tables
        with mistakes_in(request.settings_path):
            self.renamed = self._resolve(request.table_names, tables, "tables", "table")
            self._formats = self._resolve(request.reading.tables, tables, "files.tables", "table")
            columns = self._resolve(request.column_names, tables, "columns", "table")
            self.wanted = {name: self._wanted(name, columns.get(name, {})) for name in tables}
        self.file_names = {
            name: (self.renamed[name],) if name in self.renamed else (name, *table.aliases)
            for name, table in tables.items()
        }

    def file(self, table: str, path: PurePath) -> File:
        site = self.request.reading.model_dump(exclude={"tables"})
        own = self._formats.get(table, FileFormat()).model_dump(exclude_none=True)
        file_format = FileFormat.model_validate(site | own)
        return File(self.request.extract / path, file_format, self.request.settings_path)

    def _wanted(self, name: str, given: Mapping[str, str]) -> Wanted:
        table = self.request.tables[name]
        known = [*table.all_columns, *table.free_text_columns]
        renames = self._resolve(given, known, f"columns.{name}", "column")
        return Wanted(table, {c: renames[c] for c in table.all_columns if c in renames})

    def _resolve[T](
        self, given: Mapping[str, T], known: Collection[str], setting: str, noun: str
    ) -> dict[str, T]:
        spellings = {name.casefold(): name for name in known}
        for name in given:
            if name.casefold() not in spellings:
                raise Mistake(
                    f"under `{setting}`, the source has no {noun} {name}{closest(name, known)}. "
                    "The source's own name goes before the colon",
                    *(*setting.split("."), name),
                )
        return {spellings[name.casefold()]: value for name, value in given.items()}
