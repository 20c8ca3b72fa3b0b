"""A site in a study folder, driven through the commands that its users call."""

import csv
import io
import json
import os
import subprocess
import sys
from collections import Counter
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import yaml

from contracts.cdm import cdm_tables
from contracts.formats import digest
from etl.pseudonyms import KEY_FILE, write_key
from omopfed.cli import main

CHECKOUT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
ENGINES = ["sail", pytest.param("spark", marks=[pytest.mark.spark, pytest.mark.slow])]
# On small inputs, half of the time would go to compiling code that then hardly runs.
_JVM_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m -XX:+UseSerialGC"
QUICK_JVM = ("--driver-java-options", _JVM_OPTIONS)
# Likewise for Spark's own code. The demo, the cluster and .ci/install run it compiled.
INTERPRETED = (
    *("--conf", "spark.sql.codegen.wholeStage=false"),
    *("--conf", "spark.sql.codegen.factoryMode=NO_CODEGEN"),
)
SETTINGS = {
    "name": "Lakeside",
    "source": "plain",
    "extract": "extract",
    "covers": {"from": "2020-01-01", "to": "2025-12-31"},
    "timezone": "America/Chicago",
    "governance": {"irb": "TEST-1"},
}


@dataclass
class Ran:
    status: int
    out: str
    err: str


def omopfed(root, *arguments):
    """Run a command in a study folder, in this process."""
    out, err = io.StringIO(), io.StringIO()
    with chdir(root), redirect_stdout(out), redirect_stderr(err):
        status = main([str(argument) for argument in arguments])
    return Ran(status, out.getvalue(), err.getvalue())


def spark_submit(root, *arguments, options=INTERPRETED):
    command = [
        BIN / "spark-submit",
        *QUICK_JVM,
        *options,
        CHECKOUT / "etl" / "run_site.py",
        *arguments,
    ]
    environment = {name: value for name, value in os.environ.items() if "SPARK_" not in name}
    environment["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    return Ran(done.returncode, done.stdout, done.stderr)


@dataclass
class Hospital:
    root: Path
    code: str = "B"

    @property
    def folder(self):
        return self.root / "sites" / self.code

    @property
    def extract(self):
        return self.folder / "extract"

    @property
    def out(self):
        return self.root / "out" / self.code

    def configure(self, **settings):
        """Add to the site's settings, or to minimal ones if it has none."""
        path = self.folder / "site.yaml"
        self.folder.mkdir(parents=True, exist_ok=True)
        before = yaml.safe_load(path.read_text()) if path.exists() else SETTINGS
        path.write_text(yaml.safe_dump(json.loads(json.dumps(before | settings, default=str))))
        return self

    def fix_key(self):
        """A new key would give other ids and another split, and so other figures, each time."""
        self.folder.mkdir(parents=True, exist_ok=True)
        write_key(self.folder / KEY_FILE, bytes.fromhex(digest(self.code)))
        return self

    def write(self, name, rows):
        """Write a file of the extract: text as it is, and rows as NDJSON or CSV by the name."""
        path = self.extract / (name if "." in name else f"{name}.csv")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", newline="", encoding="utf-8") as file:
            if isinstance(rows, str):
                file.write(rows)
            elif path.suffix == ".ndjson":
                file.writelines(json.dumps(row, default=str) + "\n" for row in rows)
            else:
                writer = csv.DictWriter(file, list({name: 0 for row in rows for name in row}))
                writer.writeheader()
                writer.writerows(rows)
        return path

    def read(self, name):
        with (self.extract / f"{name}.csv").open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def edit(self, name, change):
        """Rewrite a CSV file of the extract. `change` gives a row's new values, or None."""
        self.write(name, [row | (change(row) or {}) for row in self.read(name)])

    def snapshot(self):
        """Every published file's bytes."""
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}

    def run(self, engine="sail"):
        if engine == "spark":
            return spark_submit(self.root, "--site", self.code)
        return omopfed(self.root, "run", "--site", self.code)

    def published(self, engine="sail"):
        """Run, whatever the contract says."""
        ran = self.run(engine)
        assert ran.status in (0, 3), ran.err
        return self

    def table(self, path):
        """The rows of a Parquet folder such as `omop/person` or `cohort`."""
        return pq.read_table(self.out / path).to_pylist()

    def rows(self):
        """The cohort's rows and each OMOP table's, in no order."""
        tables = ("cohort", *(f"omop/{name}" for name in cdm_tables()))
        return {name: Counter(tuple(row.items()) for row in self.table(name)) for name in tables}

    def report(self, which="report"):
        return json.loads((self.out / which / "report.json").read_text())

    def failed(self):
        """The names of the checks that block the release."""
        return {c["name"] for c in self.report()["checks"] if c["blocks"]}

    def account(self, table):
        """A table's rows by reason, or by outcome where there is none."""
        (found,) = (each for each in self.report()["account"] if each["table"] == table)
        return {fate["reason"] or fate["outcome"]: fate["rows"] for fate in found["fates"]}
