"""Time whole runs beside the baseline, in one go: `make bench`."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import baseline
from benchmarks.inputs import SITE, extract_files, rows_read, site_folder, write_source
from benchmarks.timing import BIN, Timing, apart, omopfed, timed
from omopfed.demo.study import WRITERS

SOURCES = ("synthea", *WRITERS, "omop", "mimic")
LAUNCHER = Path(__file__).parent.parent / "etl" / "run_site.py"


def run(study: Path, engine: str = "embedded") -> Timing:
    """Nothing is kept from an earlier run, but the vocabulary's index."""
    for earlier in (study / "out", site_folder(study) / ".landed"):
        shutil.rmtree(earlier, ignore_errors=True)
    if engine == "spark":
        return timed(study, BIN / "spark-submit", "--driver-memory", "6g", LAUNCHER, "--site", SITE)
    return omopfed(study, "run", "--site", SITE)


def copy_with_duckdb(study: Path) -> Timing:
    with tempfile.TemporaryDirectory() as target:
        return timed(study, sys.executable, baseline.__file__, *extract_files(study), target)


def best(measure: Callable[[], Timing], repeats: int) -> Timing:
    return min((measure() for _ in range(repeats)), key=lambda timing: timing.seconds)


def measure(source: str, rows: int, engines: list[str], repeats: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        study = Path(folder)
        apart(write_source, study, source, rows, run)
        os.sync()  # Or the baseline would share the disk with the writing of its own input.
        megabytes = sum(path.stat().st_size for path in extract_files(study)) / 1e6
        base = best(lambda: copy_with_duckdb(study), repeats + 1).seconds
        for engine in engines:
            took = best(lambda: run(study, engine), repeats)  # noqa: B023
            print(
                f"| {source} | {engine} | {rows_read(study):,} | {megabytes:,.0f} "
                f"| {took.seconds:.1f} | {took.peak_bytes / 1e9:.1f} | {base:.2f} "
                f"| {took.seconds / base:.1f} | {1000 * took.seconds / megabytes:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", type=int, default=[1_000_000])
    parser.add_argument("--sources", nargs="+", choices=SOURCES, default=SOURCES)
    parser.add_argument("--engines", nargs="+", choices=("embedded", "spark"), default=["embedded"])
    parser.add_argument(
        "--repeats", type=int, default=1, help="the best counts; the baseline gets one more"
    )
    options = parser.parse_args()
    print("| Source | Engine | Rows | MB | Seconds | Peak GB | Baseline | Times it | ms per MB |")
    print("|---" * 9 + "|")
    for rows in options.rows:
        for source in options.sources:
            measure(source, rows, options.engines, options.repeats)
