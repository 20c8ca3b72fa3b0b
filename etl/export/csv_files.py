"""The CDM as a folder of CSV files, with a script that loads them into PostgreSQL."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from contracts.cdm import all_tables
from contracts.formats import Format
from contracts.publishing import publish, workspace
from etl.export import ddl
from etl.export.csv_text import as_csv, with_texts
from etl.export.ownership import mark, require_own
from etl.export.rows import Rows
from vocab.errors import InputError

MARKS = ".omopfed.json"
_FORMAT = Format("list of exported files", 1, "Export to another place, or remove its folder.")
# What a spreadsheet would run, and the apostrophe itself so that the guard can be undone.
_NEEDS_GUARD = r"^([=+\-@\t\r'])"


def export_csv(rows: Rows, site: str, folder: Path) -> None:
    _require_own(folder, site)
    with workspace(folder) as work:
        built = work / "built"
        built.mkdir()
        guarded = {table: _write_table(rows, table, built) for table in all_tables()}
        (built / "load.sql").write_text(_script(guarded), encoding="utf-8")
        marks = {path.name: mark(site, path.stat().st_size) for path in built.iterdir()}
        (built / MARKS).write_bytes(_FORMAT.as_json({"files": marks}))
        _require_own(folder, site)  # Again, since writing may have taken hours.
        publish(built, folder)


def _require_own(folder: Path, site: str) -> None:
    if folder.is_file():
        raise InputError(f"{folder} is a file, and CSV is written as a folder. Name another.")
    marks = _FORMAT.read_json(folder / MARKS)["files"] if (folder / MARKS).exists() else {}
    found = {path.name: marks.get(path.name) for path in folder.glob("*") if path.name != MARKS}
    require_own(found, lambda name: (folder / name).stat().st_size, site, str(folder))


def _write_table(rows: Rows, table: str, into: Path) -> list[str]:
    """Return the columns in which some text got an apostrophe."""
    guarded = set()

    def guard(column: str, texts: pa.Array) -> pa.Array:
        if not pc.match_substring_regex(texts, _NEEDS_GUARD).true_count:
            return texts
        guarded.add(column)
        return pc.replace_substring_regex(texts, _NEEDS_GUARD, r"'\1", max_replacements=1)

    with (into / f"{table}.csv").open("wb") as file:
        file.write(",".join(field.name for field in all_tables()[table]).encode() + b"\n")
        file.writelines(as_csv(with_texts(batch, guard)) for batch in rows.of(table))
    return sorted(guarded)


def _script(guarded: dict[str, list[str]]) -> str:
    lines = ["-- In this folder: psql DATABASE -f load.sql", "\\set ON_ERROR_STOP on", "BEGIN;"]
    for table, columns in guarded.items():
        lines.append(f"{ddl.create_table(table)};")
        options = "FORMAT csv, HEADER, ENCODING 'UTF8'"
        lines.append(f"\\copy {ddl.name(table)} FROM '{table}.csv' ({options})")
        lines += [
            f"UPDATE {ddl.name(table)} SET {each} = substr({each}, 2) WHERE {each} LIKE '''%';"
            for each in map(ddl.name, columns)
        ]
    return "\n".join([*lines, *(f"{each};" for each in ddl.keys_and_indexes()), "COMMIT;", ""])
