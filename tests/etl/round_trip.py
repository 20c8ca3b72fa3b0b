"""Exporting a site to FHIR, and reading the export as another site."""

import json
import os
import subprocess
import sys

import pandas as pd
import yaml
from fhir.resources.R4B import get_fhir_model_class

from tests.hospital import CHECKOUT, Hospital, omopfed

# The command uses the embedded engine, and one process cannot hold both.
ON_SPARK = """
import sys
from pathlib import Path
from etl.engine import apache_spark
from etl.export.fhir import export_fhir

with apache_spark() as engine:
    export_fhir(engine.spark, Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
"""


def exported(site, engine="sail"):
    """Return a `fhir` site whose extract is this one's export. It has no maps of its own."""
    settings = yaml.safe_load((site.folder / "site.yaml").read_text())
    kept = {key: settings[key] for key in ("covers", "timezone", "vocabulary") if key in settings}
    copy = Hospital(site.root, "copy").configure(source="fhir", **kept)
    if engine == "spark":
        _export_on_spark(site.out, copy.extract, settings["timezone"])
        return copy
    ran = omopfed(site.root, "export", "--site", site.code, "--to", "fhir")
    assert ran.status == 0, ran.err
    site.out.with_suffix(".fhir").rename(copy.extract)
    for path in copy.extract.iterdir():
        assert f"{len(path.read_bytes().splitlines()):,} {path.stem}" in ran.out
    return copy


def _export_on_spark(output, into, zone):
    into.mkdir()
    command = [sys.executable, "-c", ON_SPARK, output, into, zone]
    environment = {name: value for name, value in os.environ.items() if "SPARK_" not in name}
    done = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]


def validated(folder, every=1):
    """Return the resources of each type, having checked them against the R4B models."""
    resources = {}
    for path in folder.iterdir():
        resources[path.stem] = [json.loads(line) for line in path.read_bytes().splitlines()]
        for resource in resources[path.stem][::every]:
            get_fhir_model_class(path.stem).model_validate(resource)
    return resources


def read_back(copy):
    """Run the copy, in which every resource must be written."""
    ran = copy.run()
    assert ran.status in (0, 3), ran.err
    report = copy.report()
    assert {fate["outcome"] for table in report["account"] for fate in table["fates"]} == {
        "written"
    }
    assert report["unknown_values"] == []
    return ran


def assert_same_cohort(one, other):
    """Compare all but the pseudonyms, which differ from site to site."""
    frames = [pd.DataFrame(rows) for rows in (one, other)]
    frames = [frame.drop(columns=["stay_id", "person_id"], errors="ignore") for frame in frames]
    order = ["admitted", "discharged", "age", "sex"]
    one, other = (frame.sort_values(order, ignore_index=True) for frame in frames)
    pd.testing.assert_frame_equal(one, other, check_like=True, check_dtype=False, rtol=1e-9)
