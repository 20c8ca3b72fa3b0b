"""The CDM as one DuckDB file, built aside and moved into place."""

from graphlib import TopologicalSorter
from pathlib import Path

import duckdb
import pyarrow as pa

from contracts.cdm import all_tables, foreign_keys
from contracts.publishing import publish_file, workspace
from etl.export import ddl
from etl.export.ownership import mark, require_own
from etl.export.rows import KEYED, LINKING, Rows
from vocab.errors import InputError

_CONTENTS = """
    SELECT schema_name, table_name, comment FROM duckdb_tables()
    UNION ALL SELECT schema_name, view_name, NULL FROM duckdb_views() WHERE NOT internal
    UNION ALL SELECT schema_name, function_name, NULL FROM duckdb_functions() WHERE NOT internal
"""


def export_duckdb(rows: Rows, site: str, path: Path) -> None:
    _require_own(path, site)
    with workspace(path) as work:
        built = work / "built.duckdb"
        parents = {table: _declared(table).values() for table in all_tables()}
        with _connect(built) as database:
            for table in TopologicalSorter(parents).static_order():
                _write_table(database, rows, table, site)
            # Closing would do this too, but on a full disk it gives up without a word.
            database.execute("CHECKPOINT")
        _require_own(path, site)  # Again, since writing may have taken hours.
        publish_file(built, path)


def _connect(path: Path, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    """By default it would fetch from the internet any extension that a file asks for."""
    return duckdb.connect(
        path, read_only, {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    )


def _declared(table: str) -> dict[str, str]:
    """The foreign keys that DuckDB can keep. `Rows` and the run's checks see to the others.

    It takes no key that closes a circle, and builds in memory an index for each, which for the
    links of a whole vocabulary would take many gigabytes.
    """
    names_a_concept = table in KEYED and table != "concept"
    if table in LINKING or names_a_concept:
        return {}
    return {field: parent for field, parent in foreign_keys(table).items() if parent != table}


def _write_table(database: duckdb.DuckDBPyConnection, rows: Rows, table: str, site: str) -> None:
    declared = _declared(table)
    database.execute(ddl.create_table(table, ddl.primary(table) + ddl.foreign(declared)))
    try:
        for batch in rows.of(table):
            database.register("batch", pa.table(batch))
            database.execute(f"INSERT INTO {ddl.name(table)} SELECT * FROM batch")
    except duckdb.ConstraintException:  # Its text quotes the row.
        raise InputError(
            f"A row of {table} breaks a key or lacks a required field. Nothing was written.\n"
            f"Run `omopfed validate --site {site}`."
        ) from None
    for field in ddl.indexed(table):
        if field not in declared and table not in LINKING:
            database.execute(ddl.create_index(table, field))
    database.execute(ddl.comment_on(table, mark(site, rows.written[table])))


def _require_own(path: Path, site: str) -> None:
    if not path.exists():
        return
    advice = "Nothing was replaced. Close it, or export to another place."
    if path.with_name(f"{path.name}.wal").exists():
        raise InputError(f"{path} has changes that are not yet saved in it.\n{advice}")
    try:
        with _connect(path, read_only=True) as database:
            marks = {
                table if schema == "main" else f"{schema}.{table}": comment
                for schema, table, comment in database.execute(_CONTENTS).fetchall()
            }

            def rows_in(table: str) -> int:
                counted = database.execute(f"SELECT count(*) FROM {ddl.name(table)}")
                return int(counted.fetchall()[0][0])

            require_own(marks, rows_in, site, str(path))
    except duckdb.Error:
        raise InputError(f"{path} is in use, or is not a DuckDB file.\n{advice}") from None
