"""Time a whole run of each source, per megabyte of extract: `python -m benchmarks.sources`."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.inputs import SITE, extract_files, rows_read, write_source
from benchmarks.timing import Timing, omopfed
from omopfed.demo.study import WRITERS

SOURCES = (*WRITERS, "omop", "synthea", "mimic")


def run(study: Path) -> Timing:
    return omopfed(study, "run", "--site", SITE)


def measure(sources: list[str], rows: int) -> None:
    print("| Source | Rows | MB | Seconds | Peak GB | Seconds per MB, times plain's |")
    print("|---|---|---|---|---|---|")
    plain = None
    for source in dict.fromkeys(["plain", *sources]):
        with tempfile.TemporaryDirectory() as folder:
            study = Path(folder)
            write_source(study, source, rows, run)
            megabytes = sum(path.stat().st_size for path in extract_files(study)) / 1e6
            took = min((run(study) for _ in range(2)), key=lambda timing: timing.seconds)
            plain = plain or took.seconds / megabytes
            print(
                f"| {source} | {rows_read(study):,} | {megabytes:.0f} | {took.seconds:.1f} "
                f"| {took.peak_bytes / 1e9:.1f} | {took.seconds / megabytes / plain:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--sources", nargs="+", choices=SOURCES, default=SOURCES)
    options = parser.parse_args()
    measure(options.sources, options.rows)
