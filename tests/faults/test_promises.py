"""The design's promises, each held against every command."""

import json
import random
import re
import shutil
from argparse import _SubParsersAction

import duckdb
import pandas as pd
import pytest

from etl.pseudonyms import read_key
from omopfed.cli import command_parser
from tests.faults.children import in_child
from tests.faults.tour import COMMANDS, tour
from tests.hospital import Hospital
from tests.omopfed.test_privacy import other_months, plant_markers, text_of

MG_DL = 8840
slow = pytest.mark.slow
every_command = pytest.mark.parametrize("command", COMMANDS)
# These read no patient's row, and their keys and ports differ each time.
ON_DATA = {name: calls for name, calls in COMMANDS.items() if not name.startswith("network")}


def commands_of(parser):
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for name, inner in action.choices.items():
                yield from [f"{name} {each}" for each in commands_of(inner)] or [name]


def test_no_command_is_left_out():
    assert set(commands_of(command_parser())) == set(COMMANDS)


def study(released, tmp_path_factory):
    site = Hospital(tmp_path_factory.mktemp("promises") / "study")
    shutil.copytree(released / "sites/B", site.folder, ignore=shutil.ignore_patterns(".landed"))
    (site.root / "network.yaml").write_text(
        "coordinator: 127.0.0.1\nport: 8443\nsites: [B, M, N]\n"
    )
    plant_markers(site)
    return site


@pytest.fixture(scope="module")
def site(_released, tmp_path_factory):
    return study(_released, tmp_path_factory)


@pytest.fixture(scope="module")
def seen(site):
    given = set(site.root.rglob("*"))
    seen = in_child(tour, site.root, COMMANDS)
    failed = {name: seen[name].ran for name in COMMANDS if any(r.status for r in seen[name].ran)}
    assert list(failed) == ["network status"], failed  # It says that nothing is running.
    site.made = set(site.root.rglob("*")) - given - {site.root / "tmp", site.root / "demo"}
    yield seen
    shutil.rmtree(site.root / "kits")


@pytest.fixture(scope="module")
def shuffled(_released, tmp_path_factory):
    site = study(_released, tmp_path_factory)
    for table in ("visits", "results", "diagnoses", "medications"):
        rows = site.read(table)
        site.write(table, random.Random(0).sample(rows, len(rows)))
    return in_child(tour, site.root, ON_DATA)


@pytest.fixture(scope="module")
def mislabelled(_released, tmp_path_factory, site, seen):
    """Glucose is in mmol/L and says mg/dL, at a site that has passed and has models."""
    wrong = study(_released, tmp_path_factory)
    shutil.copytree(site.out, wrong.out)
    shutil.copytree(site.folder / "models", wrong.folder / "models")
    wrong.edit("results", lambda row: row["code"] == "GLUCOSE" and {"unit": "mg/dL"})
    commands = {"run": COMMANDS["run"]} | ON_DATA | {"export": COMMANDS["export"][:1]}
    return wrong, in_child(tour, wrong.root, commands)


@slow
def test_every_source_row_is_accounted_for(site, seen):
    for account in site.report()["account"]:
        rows = sum(fate["rows"] for fate in account["fates"])
        assert rows == len(site.read(account["table"])), account["table"]
    assert len(site.report()["account"]) == 8
    stored, exported = seen["run"].results["out/B"], seen["export"].results["out/B.csv"]
    for table in ("person", "visit_occurrence", "measurement", "drug_exposure"):
        assert exported[f"{table}.csv"][0] - 1 == stored[f"omop/{table}"][0] > 0


@slow
@every_command
def test_only_a_run_changes_the_rows_that_it_accounted_for(seen, command):
    own = {file for file in seen[command].changed if file.startswith("out/B/")}
    assert all("/predictions/" in file for file in own) == (command != "run")


@slow
def test_a_number_never_travels_without_its_unit(site, seen):
    with duckdb.connect(site.out.with_suffix(".duckdb"), read_only=True) as database:
        copies = [database.table("measurement").df()]
    copies += [pd.read_csv(site.out.with_suffix(".csv") / "measurement.csv", low_memory=False)]
    copies += [pd.read_parquet(site.out / "omop/measurement")]
    for rows in copies:
        glucose = rows[(rows.measurement_source_value == "GLUCOSE") & rows.value_as_number.notna()]
        units = set(zip(glucose.unit_source_value, glucose.unit_concept_id, strict=True))
        assert units == {("mmol/L", MG_DL), ("ZQZQ_ODDunit", 0)}
        assert 90 < glucose.value_as_number.median() < 180
    lines = (site.out.with_suffix(".fhir") / "Observation.ndjson").read_text().splitlines()
    quantities = (json.loads(line).get("valueQuantity") for line in lines if "lucose" in line)
    units = {(each["unit"], each.get("code")) for each in quantities if each}
    assert units == {("mg/dL", "mg/dL"), ("ZQZQ_ODDunit", None)}


@slow
@pytest.mark.parametrize("command", ON_DATA)
def test_nothing_is_released_unchecked(mislabelled, command):
    site, seen = mislabelled
    assert "glucose_mg_dl.label" in site.failed()
    judges = command in ("run", "validate", "federate", "predict")
    assert [ran.status for ran in seen[command].ran] == [3 if judges else 0]
    assert not seen[command].released
    assert not {"sites/B/models", "out/federation"} & seen[command].results.keys()
    assert not (site.out / "predictions").exists()


@slow
@every_command
def test_what_may_leave_is_listed(site, seen, mislabelled, command):
    runs = seen[command].ran + (mislabelled[1][command].ran if command in ON_DATA else [])
    leaving = [site.root / name for name in seen[command].changed]
    leaving = [p for p in leaving if re.search("/share/|manifest|out/federation", str(p))]
    said = "".join(ran.out + ran.err for ran in runs) + "".join(map(text_of, leaving))
    assert not re.findall("ZQZQ_", said)
    assert read_key(site.folder / "pseudonym.key").hex() not in said
    if command in ON_DATA.keys() - {"init", "demo"}:  # Those state the study's own dates.
        assert not other_months(said)


@slow
def test_the_rest_stays_private_and_minimal(site, seen):
    assert not [path for path in site.made if path.stat().st_mode & 0o077]
    key = read_key(site.folder / "pseudonym.key").hex()
    with_ids = set()
    for path in filter(lambda path: path.is_file(), site.made):
        text = text_of(path)
        assert not re.findall(f"ZQZQ_FAMILY_NAME|ZQZQ_STREET|{key}", text), path
        if "ZQZQ_ID" in text:
            with_ids.add(re.sub(r"(\.landed)/.*", r"\1", str(path.relative_to(site.root))))
    assert with_ids == {"sites/B/.landed", "out/B.explain.json"}


@slow
@every_command
def test_no_door_is_left_open(seen, command):
    assert (seen["control"].hosts, seen["control"].strays) == ({"127.0.0.1"}, 1)
    assert seen[command].hosts <= {"127.0.0.1", "::1", "localhost"}
    assert seen[command].strays == 0


@slow
@pytest.mark.parametrize("command", ON_DATA)
def test_the_same_input_gives_the_same_rows(seen, shuffled, command):
    def told(each):
        """The quarantine and the detail hold row numbers."""
        tables = ((name, *pair) for name, rows in each.results.items() for pair in rows.items())
        kept = {(n, t): rows for n, t, rows in tables if not t.startswith(("detail", "quarantine"))}
        return kept, [re.sub(r"[\d.]+ s\b|.*, round .*\n", "", ran.out) for ran in each.ran]

    assert told(shuffled[command]) == told(seen[command])


@slow
@every_command
def test_a_command_that_dies_leaves_the_last_output_whole(site, seen, command):
    """No command writes to a result in place. test_kills.py shows what a kill then leaves."""
    opened = (p.relative_to(site.root) for p in seen[command].opened if p.is_relative_to(site.root))
    kept = r"out/[^.]|sites/B/(?!\.landed)[^.]"
    assert not [path for path in opened if re.match(kept, str(path))]
    assert bool(seen[command].changed) <= any(".work" in str(p) for p in seen[command].opened)
    assert seen[command].left_over == []
