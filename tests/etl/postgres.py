"""A PostgreSQL server of a test's own, in a temporary folder."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import psycopg
import pytest

from contracts.cdm import all_tables, foreign_keys, primary_key

PASSWORD = "ZQsecret"
ELSEWHERE = "127.0.0.2"  # The same server, under an address that is not this machine's usual one.
_numbers = count()


@dataclass
class Database:
    programs: Path
    port: int
    name: str

    @property
    def url(self):
        return f"postgresql://tester:{PASSWORD}@127.0.0.1:{self.port}/{self.name}"

    def ask(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            done = connection.execute(statement)
            return done.fetchall() if done.description else None

    def another(self):
        name = f"test_{next(_numbers)}"
        self.ask(f"CREATE DATABASE {name}")
        return Database(self.programs, self.port, name)


@contextmanager
def server():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    if not found[0]:
        pytest.skip("PostgreSQL's server is not installed")
    programs = Path(found[0]).parent
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD)
        for path in (folder, f"{folder}/password") if user else ():
            shutil.chown(path, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, capture_output=True)

        login = ("-U", "tester", "--pwfile", "password", "-A", "scram-sha-256")
        run("initdb", *login, "-E", "UTF8", "--no-locale", "--no-sync")
        with Path(folder, "data", "pg_hba.conf").open("a") as rules:
            rules.write("host all all 127.0.0.0/8 scram-sha-256\n")
        options = f"-p {port} -h 127.0.0.1,{ELSEWHERE} -k {folder} -c fsync=off"
        run("pg_ctl", "start", "-w", "-l", "log", "-o", options)
        try:
            yield Database(programs, port, "postgres")
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def assert_every_key_is_enforced(database):
    found = database.ask(
        "SELECT conrelid::regclass::text, attname, nullif(confrelid, 0)::regclass::text "
        "FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1] "
        "WHERE convalidated AND contype IN ('p', 'f') AND connamespace = 'public'::regnamespace"
    )
    primary = {(table, primary_key(table), None) for table in all_tables() if primary_key(table)}
    foreign = {(table, *key) for table in all_tables() for key in foreign_keys(table).items()}
    assert set(found) == primary | foreign
    with pytest.raises(psycopg.errors.ForeignKeyViolation):
        database.ask("UPDATE person SET gender_concept_id = -1")
