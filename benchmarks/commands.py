"""Time each command on a small and a large study: `python -m benchmarks.commands`."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.inputs import SEED
from benchmarks.timing import BIN, omopfed, timed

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


def measure(scale: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        study = Path(folder)
        omopfed(study, "demo", "--write-only", "--scale", scale, "--seed", str(SEED))
        seconds = {name: omopfed(study, *command).seconds for name, command in COMMANDS.items()}
        unfilled = timed(study, BIN / "omopfed", "run", "--site", "N", statuses=[1])
        return seconds | {"run, with a mistake in site.yaml": unfilled.seconds}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scales", nargs="+", default=["1", "7"])
    scales = parser.parse_args().scales
    columns = [measure(scale) for scale in scales]
    print(f"| Command | {' | '.join(f'Scale {scale}' for scale in scales)} |")
    print("|---" * (len(scales) + 1) + "|")
    for name in columns[0]:
        print(f"| `{name}` | {' | '.join(f'{each[name]:.1f}' for each in columns)} |")
