"""The CDM in PostgreSQL, in one transaction.

No message here repeats the URL or the driver's words. A password that was not escaped ends up in
the host or port that they quote, and the server's own words can quote a row.
"""

import ipaddress
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from contracts.cdm import all_tables
from etl.export import ddl
from etl.export.csv_text import as_csv
from etl.export.ownership import mark, require_own
from etl.export.rows import Rows
from vocab.errors import InputError

Connection = psycopg.Connection[tuple[Any, ...]]

LONGEST_NAME = 63  # Bytes. PostgreSQL cuts a longer one short.
_MARKS = """
    SELECT relname, obj_description(c.oid, 'pg_class')
    FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = c.relnamespace
    WHERE nspname = %s AND relname = ANY(%s)
"""
_NOT_CONNECTED = {
    "password": "It wants a password, or another one.",
    "does not exist": "It has no such database or user.",
    "pg_hba.conf": "Its pg_hba.conf does not admit this user from this machine.",
    "SSL": "No encrypted connection could be agreed. Check `sslmode` and the certificates.",
}
_REFUSED = {
    errors.InsufficientPrivilege: "This user may not create or replace tables there. Ask for the "
    "right, or name a schema of your own with --schema.",
    errors.DependentObjectsStillExist: "A view or key that omopfed did not make depends on the "
    "earlier export. Drop it, or name another schema with --schema.",
    errors.LockNotAvailable: "Somebody is using the earlier export. Try again when they are done.",
    errors.DiskFull: "The server's disk is full. Free some space there, and export again.",
    errors.IntegrityError: "A row breaks a key or lacks a required field. Run `omopfed validate`.",
}


def export_postgres(rows: Rows, site: str, url: str, schema: str | None) -> str:
    """Return the schema that was written to."""
    with _transaction(url) as connection:
        schema = _enter(connection, schema)
        _drop_earlier_export(connection, site, schema)
        for table in all_tables():
            connection.execute(ddl.create_table(table))
            with connection.cursor().copy(
                f"COPY {ddl.name(table)} FROM STDIN (FORMAT csv)"
            ) as copy:
                for batch in rows.of(table):
                    copy.write(as_csv(batch))
            connection.execute(ddl.comment_on(table, mark(site, rows.written[table])))
        for statement in ddl.keys_and_indexes():
            connection.execute(statement)
    return schema


@contextmanager
def _transaction(url: str) -> Iterator[Connection]:
    try:
        with _connect(url) as connection:
            _require_encryption(connection, url)
            connection.execute("SET standard_conforming_strings = on; SET lock_timeout = '60s'")
            yield connection
    except psycopg.Error as error:
        advice = (text for kind, text in _REFUSED.items() if isinstance(error, kind))
        about = ", ".join(filter(None, (type(error).__name__, error.diag.constraint_name)))
        raise InputError(
            f"PostgreSQL did not take the export ({about}), and holds what it held before.\n"
            + next(advice, "The server's log has the details.")
        ) from None


def _connect(url: str) -> Connection:
    settings = {"connect_timeout": 15, **_settings(url), "client_encoding": "UTF8"}
    try:
        return psycopg.connect(**settings)
    except (psycopg.Error, UnicodeError) as error:
        why = (text for words, text in _NOT_CONNECTED.items() if words in str(error))
        raise InputError(
            "Cannot connect to PostgreSQL. "
            + next(why, "Check the URL's host and port, and that the server is running.")
        ) from None


def _settings(url: str) -> dict[str, Any]:
    """A bare @ or / in a password would send a piece of it out as the name of a host."""
    try:
        settings = conninfo_to_dict(url)
    except psycopg.Error, UnicodeError:
        settings = None
    if settings is None or any("@" in str(settings.get(n)) for n in ("host", "port", "dbname")):
        raise InputError(
            "--to is not a URL such as postgresql://user@host:5432/database.\n"
            "Put the password in ~/.pgpass or PGPASSWORD, where it needs no escaping."
        )
    return settings


def _require_encryption(connection: Connection, url: str) -> None:
    """By default the driver falls back to clear text without a word."""
    address = connection.info.hostaddr
    is_local = not address or str(ipaddress.ip_address(address)) in ("127.0.0.1", "::1")
    chosen = "sslmode" in _settings(url) or "PGSSLMODE" in os.environ
    if not (is_local or chosen or connection.pgconn.ssl_in_use):
        raise InputError(
            "The PostgreSQL server offers no TLS, so patient data would cross the network in "
            "clear.\nTurn TLS on there or, if the network is safe, add ?sslmode=disable to the URL."
        )


def _enter(connection: Connection, schema: str | None) -> str:
    schema = schema or connection.execute("SELECT current_schema()").fetchall()[0][0]
    if not schema or len(schema.encode()) > LONGEST_NAME:
        raise InputError(f"Name a schema with --schema, in {LONGEST_NAME} letters at most.")
    # Asked first, since IF NOT EXISTS needs the right to create one.
    if not connection.execute("SELECT FROM pg_namespace WHERE nspname = %s", [schema]).rowcount:
        connection.execute(f"CREATE SCHEMA {ddl.name(schema)}")
    connection.execute(f"SET LOCAL search_path = {ddl.name(schema)}")
    return schema


def _drop_earlier_export(connection: Connection, site: str, schema: str) -> None:
    def rows_in(table: str) -> int:
        connection.execute(f"LOCK TABLE {ddl.name(table)}")  # So that no row arrives after this.
        return int(connection.execute(f"SELECT count(*) FROM {ddl.name(table)}").fetchall()[0][0])

    found = connection.execute(_MARKS, [schema, list(all_tables())])
    marks = {row[0]: row[1] for row in found}
    require_own(marks, rows_in, site, f"The schema {schema}")
    if marks:
        connection.execute(f"DROP TABLE {', '.join(map(ddl.name, marks))}")
