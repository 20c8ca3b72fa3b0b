import pickle
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from etl.landing.extract import land
from etl.landing.tables import ORIGIN, ROWS_PER_FILE, Landing, Reading, Request, Table
from vocab.errors import InputError

RESULTS = Table(
    required=True,
    columns=("patient_id",),
    optional=("code", "time", "end", "birth_date", "value", "low", "event_id"),
    times=("time", "end", "birth_date"),
    numbers=("value", "low"),
    whole_numbers=("event_id",),
)


def spread(function, jobs):
    """Send everything through pickle, as a cluster does."""
    function, jobs = pickle.loads(pickle.dumps((function, jobs)))
    return [pickle.loads(pickle.dumps(function(job))) for job in jobs]


@dataclass
class Landed:
    landing: Landing
    into: Path

    def table(self, name="results"):
        return pq.read_table(self.into / name).sort_by(ORIGIN)

    def __getitem__(self, column):
        return self.table()[column].to_pylist()

    @property
    def row_numbers(self):
        return [origin % ROWS_PER_FILE for origin in self[ORIGIN]]

    @property
    def ragged(self):
        return [row for file in self.landing.files for row in file.ragged]

    @property
    def owners(self):
        return {file.name: file.table for file in self.landing.files}


@pytest.fixture
def landed(tmp_path):
    """Land files given by name, or the one file results.csv. Other keywords are `files:`."""
    runs = count()

    def run(files, tables=None, table_names=None, column_names=None, formats=None, **reading):
        folder = tmp_path / str(next(runs))
        for name, content in (files if isinstance(files, dict) else {"results.csv": files}).items():
            path = folder / "extract" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str | bytes):
                path.write_bytes(content.encode() if isinstance(content, str) else content)
            else:
                pq.write_table(content, path)
        request = Request(
            extract=folder / "extract",
            into=folder / "landed",
            tables=tables or {"results": RESULTS},
            reading=Reading(**reading, tables=formats or {}),
            table_names=table_names or {},
            column_names=column_names or {},
            settings_path=Path("site.yaml"),
        )
        return Landed(land(request, spread), request.into)

    return run


@pytest.fixture
def refusal(landed, tmp_path):
    """The message with which landing stops."""

    def run(*arguments, **keywords):
        with pytest.raises(InputError) as caught:
            landed(*arguments, **keywords)
        return str(caught.value).replace(str(tmp_path), "")

    return run


@pytest.fixture
def column(landed):
    """Land one column's values, each in a row of its own."""

    def run(name, values, separator=",", **reading):
        rows = [f'p{number}{separator}"{value}"' for number, value in enumerate(values)]
        return landed("\n".join([f"patient_id{separator}{name}", *rows]), **reading)[name]

    return run


@pytest.fixture
def tiny_batches(monkeypatch):
    """Make small files cross the boundaries that large ones do."""
    monkeypatch.setattr("etl.landing.delimited.BLOCK_CHARACTERS", 16)
    monkeypatch.setattr("etl.landing.reader.BATCH_ROWS", 2)
