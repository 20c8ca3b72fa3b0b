"""What timings are set against: DuckDB copying an extract's files to Parquet, as text."""

import sys
from pathlib import Path

import duckdb

_AS_TEXT = "read_csv(?, all_varchar = true)"


def copy(files: list[Path], into: Path) -> None:
    connection = duckdb.connect()
    connection.execute("SET enable_progress_bar = false")
    for number, path in enumerate(files):
        reader = "read_ndjson_objects(?)" if ".ndjson" in path.name else _AS_TEXT
        target = into / f"{number}.parquet"
        connection.execute(f"COPY (FROM {reader}) TO '{target}'", [str(path)])


if __name__ == "__main__":
    *paths, target = map(Path, sys.argv[1:])
    copy(paths, target)
