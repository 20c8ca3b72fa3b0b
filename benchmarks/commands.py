"""Time each command on a small and a large study: `python -m benchmarks.commands`."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.inputs import SEED
from benchmarks.timing import BIN, Timing, omopfed, timed

SITE = ("--site", "B")
COMMANDS = {
    "--help": ("--help",),
    "run --all": ("run", "--all"),
    "run, again": ("run", *SITE),
    "profile": ("profile", *SITE),
    "suggest": ("suggest", *SITE),
    "validate": ("validate", *SITE),
    "explain": ("explain", *SITE, "--file", "ENCOUNTER.csv", "--row", "2"),
    "export --to fhir": ("export", *SITE, "--to", "fhir"),
    "export --to csv": ("export", *SITE, "--to", "csv"),
    "export --to B.duckdb": ("export", *SITE, "--to", "B.duckdb"),
    "federate --extras none": ("federate", "--extras", "none"),
    "predict": ("predict", *SITE),
    "init": ("init", "N", "--source", "epic"),
}


def measure(scale: str) -> dict[str, Timing]:
    with tempfile.TemporaryDirectory() as folder:
        study = Path(folder)
        omopfed(study, "demo", "--write-only", "--scale", scale, "--seed", str(SEED))
        timings = {name: omopfed(study, *command) for name, command in COMMANDS.items()}
        unfilled = timed(study, BIN / "omopfed", "run", "--site", "N", statuses=[1])
        return timings | {"run, with a mistake in site.yaml": unfilled}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scales", nargs="+", default=["1", "4"])
    scales = parser.parse_args().scales
    columns = [measure(scale) for scale in scales]
    print(f"| Command | {' | '.join(f'Scale {scale}' for scale in scales)} |")
    print("|---" * (len(scales) + 1) + "|")
    for name in columns[0]:
        cells = (
            f"{t.seconds:.1f} s, {t.peak_bytes / 1e9:.1f} GB" for t in (c[name] for c in columns)
        )
        print(f"| `{name}` | {' | '.join(cells)} |")
