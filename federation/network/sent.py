"""A site's logs of what it sent. A row is written before its message leaves."""

import csv
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

STUDY_LOG, CONTROL_LOG = "sent.csv", "sent-control.csv"
COLUMNS = ("time", "to", "kind", "bytes", "encrypted", "content")


@dataclass(frozen=True)
class SentLog:
    """All goes through TLS. `encrypted` says whether the coordinator itself cannot read it."""

    path: Path
    to: str

    def add(self, kind: str, size: int, encrypted: bool = False, content: str = "") -> None:
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        row = (now, self.to, kind, size, "yes" if encrypted else "no", content)
        with self.path.open("a", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([row] if file.tell() else [COLUMNS, row])
