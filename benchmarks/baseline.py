"""What timings are set against: DuckDB copying an extract's files to Parquet, as text."""

import sys
from pathlib import Path

import duckdb

_TABLE = "read_csv(?, all_varchar = true)"
_OTHERS = {".ndjson": "read_ndjson_objects(?)", ".json": "read_text(?)"}


def copy(files: list[Path], into: Path) -> None:
    connection = duckdb.connect()
    connection.execute("SET enable_progress_bar = false")
    for number, path in enumerate(files):
        reader = next((_OTHERS[suffix] for suffix in path.suffixes if suffix in _OTHERS), _TABLE)
        target = into / f"{number}.parquet"
        connection.execute(f"COPY (FROM {reader}) TO '{target}'", [str(path)])


if __name__ == "__main__":
    *paths, target = map(Path, sys.argv[1:])
    copy(paths, target)
