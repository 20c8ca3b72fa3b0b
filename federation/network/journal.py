"""A site's record of the study under way, from which its program is replayed after a fault."""

import secrets
import sqlite3
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from federation.network.messages import Position
from federation.operations import Vector

_TABLES = """
CREATE TABLE IF NOT EXISTS run (subject TEXT, run TEXT, attempt TEXT);
CREATE TABLE IF NOT EXISTS offers (step INTEGER PRIMARY KEY, vector BLOB);
CREATE TABLE IF NOT EXISTS totals (step INTEGER PRIMARY KEY, vector BLOB, bytes INTEGER);
"""


@dataclass(frozen=True)
class Total:
    vector: Vector
    bytes: int  # What it took to send the offer and to receive the total.


class Journal:
    """Holds one run. `subject` stands for all that the run depends on: plan, release, settings."""

    def __init__(self, path: Path, subject: str) -> None:
        self._subject = subject
        self._db = sqlite3.connect(path)
        self._db.executescript(_TABLES)

    def close(self) -> None:
        self._db.close()

    def position(self) -> Position:
        found = self._db.execute("SELECT run FROM run WHERE subject = ?", [self._subject])
        if not (row := found.fetchone()):
            return Position(run="", totals=0)
        (totals,) = self._db.execute("SELECT count(*) FROM totals").fetchone()
        return Position(run=row[0], totals=totals)

    def start_at(self, start: Position) -> None:
        """Go where the sites have agreed to start.

        Only the last total can be asked for again. Going further back is a new attempt, because
        it would send new noise over the same rows.
        """
        own = self.position()
        with self._db:
            if own.run and own.run == start.run and own.totals - start.totals in (0, 1):
                self._db.execute("DELETE FROM totals WHERE step >= ?", [start.totals])
            else:
                for table in ("run", "offers", "totals"):
                    self._db.execute(f"DELETE FROM {table}")
                run = [self._subject, start.run, secrets.token_hex(8)]
                self._db.execute("INSERT INTO run VALUES (?, ?, ?)", run)

    def attempt(self) -> str:
        """The name under which the privacy ledger charges this run. It never leaves the site."""
        row = self._db.execute("SELECT attempt FROM run").fetchone()
        return str(row[0]) if row else secrets.token_hex(8)

    def first_offer(self, step: int, vector: Vector) -> Vector:
        """What was first offered at a step. A replay draws new noise, which must not be sent."""
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO offers VALUES (?, ?)", [step, vector.tobytes()])
        (kept,) = self._db.execute("SELECT vector FROM offers WHERE step = ?", [step]).fetchone()
        return np.frombuffer(kept)

    def total(self, step: int) -> Total | None:
        found = self._db.execute("SELECT vector, bytes FROM totals WHERE step = ?", [step])
        row = found.fetchone()
        return Total(np.frombuffer(row[0]).copy(), row[1]) if row else None

    def record(self, step: int, total: Total) -> None:
        with self._db:
            row = [step, total.vector.tobytes(), total.bytes]
            self._db.execute("INSERT INTO totals VALUES (?, ?, ?)", row)
