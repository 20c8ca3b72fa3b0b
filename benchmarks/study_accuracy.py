"""Accuracy on a real preset, averaged over seeds: `python -m benchmarks.study_accuracy`."""

import argparse
import io
import json
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import pandas as pd

from benchmarks.timing import omopfed
from contracts.release import digest
from contracts.study import FEDERATION, Study
from etl.pseudonyms import KEY_FILE, write_key
from federation.command import Options, federate
from omopfed.demo.study import write_study

SEEDS = {"diabetes-130": 5, "heart-disease": 20}


def figures(
    root: Path, preset: str, data: Path, seeds: int, extras: list[str], **plan: int
) -> pd.DataFrame:
    """The rows of every seed's report."""
    study, written, rows = Study(root), write_study(root, preset, data=data), []
    for site in written.sites:
        # The split follows the pseudonyms. These data are public, so their key may be too.
        write_key(study.site_folder(site) / KEY_FILE, bytes.fromhex(digest(site)))
    omopfed(root, "run", "--all")
    for seed in range(seeds):
        options = Options(
            plan=plan | {"seed": seed}, accept_waivers=written.with_waivers, extras=extras
        )
        with redirect_stdout(io.StringIO()):
            if federate(study, options):
                raise SystemExit("The study was refused.")
        report = json.loads((study.output(FEDERATION) / "report.json").read_text())
        rows += [row | {"seed": seed} for row in report["metrics"] + report["experiments"]]
    return pd.DataFrame(rows)


def tables(rows: pd.DataFrame) -> str:
    """A mean is left out if any seed's figure was hidden."""
    keys = ["site", "model", "training"]
    values = rows.set_index(keys)[["auroc", "accuracy", "gain"]].astype(float)
    means = values.groupby(keys).agg(lambda figures: figures.mean(skipna=False))
    parts = {
        "AUROC over all stays": means.auroc["all"].unstack(),
        "AUROC within sites": means.auroc["within"].unstack(),
        "Accuracy over all stays": means.accuracy["all"].unstack(),
        "Federated AUROC less local": means.gain.xs("federated", level="training").unstack(),
    }
    return "\n\n".join(f"{title}\n{table.round(4).to_string()}" for title, table in parts.items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", choices=SEEDS)
    parser.add_argument("--data", type=Path, required=True, help="the downloaded folder")
    parser.add_argument("--seeds", type=int)
    parser.add_argument("--extras", nargs="+", default=["pooled", "epsilon"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seeds = given.seeds or SEEDS[given.preset]
        print(tables(figures(Path(folder), given.preset, given.data, seeds, given.extras)))
