"""SIGKILL at chosen changes to the disk. Each result is the old or the new, and a rerun works."""

import json
import os
import shutil
import signal
import tempfile
from itertools import count, groupby
from unittest.mock import patch

import numpy as np
import psycopg
import pytest

from contracts.contract import load_contract
from contracts.publishing import scratch_folder
from contracts.release import open_release
from etl.pseudonyms import read_key
from tests.etl.postgres import server
from tests.etl.test_table_source import table_site
from tests.faults import scenes
from tests.faults.children import in_child, killed_at, paused, traced, use_own_temp
from tests.faults.outputs import as_bytes, as_rows, left_over
from tests.faults.scenes import FEDERATE, RUN, export
from tests.federation.releases import study, trained
from tests.hospital import Hospital, omopfed

pytestmark = pytest.mark.slow


def points(events, early, late):
    """A few while the result is built, the last steps of publishing it, and one while tidying up.

    Of like changes in a row, such as a folder's files being made private, only the first counts.
    """
    end = max(n for n, event in enumerate(events) if event in ("os.chmod", "os.rename")) + 1
    starts = [next(run)[0] for _, run in groupby(enumerate(events[:end]), lambda each: each[1])]
    building, publishing = starts[: len(starts) - late], starts[len(starts) - late :]
    spread = (int(part[len(part) // 2]) for part in np.array_split(building, early))
    return [*spread, *publishing, (end + len(events)) // 2]


def kills(root, command, early, late):
    """Return a copy of the study after the command, and copies in which it was killed."""
    done = shutil.copytree(root, root.with_name("done"))
    chosen = points(in_child(traced, done, command), early, late)
    copies = [shutil.copytree(root, root.with_name(f"killed-at-{point}")) for point in chosen]
    ends = [in_child(killed_at, copy, command, n) for copy, n in zip(copies, chosen, strict=True)]
    # Threads that make the same folder can shift the count a little, so the last may be missed.
    assert ends[:-1] == [None] * (len(chosen) - 1)
    return done, copies


def again(root, command):
    """Run a command with the temporary folder that the killed one had."""
    with patch.object(tempfile, "tempdir", str(root / "tmp")):
        return omopfed(root, *command).status


def survives(root, command, early, late, also=lambda killed: None):
    old = as_bytes(root)
    done, copies = kills(root, command, early, late)
    new, states = as_rows(done), set()
    for killed in copies:
        stored, rows = as_bytes(killed), as_rows(killed)
        for name in {*old, *new, *stored}:
            assert stored.get(name) == old.get(name) or rows.get(name) == new.get(name), killed
        states.add(stored == old)
        also(killed)
        assert again(killed, command) in (0, 3), killed
        assert (as_rows(killed), left_over(killed)) == (new, []), killed
    assert states == {True, False}, "kills should fall on both sides of publishing"


@pytest.fixture
def root(tmp_path):
    (tmp_path / "study").mkdir()
    return tmp_path / "study"


def keeps_a_pass(root):
    """Where the site has a release, it also stands the audit."""
    if (root / "out/B/release").exists():
        open_release(root / "out/B", load_contract(root))
    else:
        assert (root / "out/B.last-pass/release/features.safetensors").exists()


@pytest.mark.parametrize("scene", [scenes.failing_after_a_pass, scenes.passing_after_a_failure])
def test_a_run_that_changes_the_verdict(root, scene):
    survives(root, scene(root), 1, 6, keeps_a_pass)


def test_a_run_of_records(root):
    survives(root, scenes.with_a_new_result(root), 3, 0)


def test_a_first_run_leaves_a_whole_key_or_none(root):
    table_site(root)
    keys = set()
    events = in_child(traced, shutil.copytree(root, root.with_name("done")), RUN)
    made = events.index("os.rename")
    for point in range(made - 3, made + 2):
        site = Hospital(shutil.copytree(root, root.with_name(f"killed-at-{point}")))
        assert in_child(killed_at, site.root, RUN, point) is None
        path = site.folder / "pseudonym.key"
        key = read_key(path) if path.exists() else None
        keys.add(key is None)
        assert (again(site.root, RUN), left_over(site.root)) == (0, [])
        assert key in (None, read_key(path))
    assert keys == {True, False}


@pytest.mark.parametrize(("to", "late"), [("csv", 3), ("duckdb", 2), ("fhir", 0)])
def test_an_export(outdated_exports, to, late):
    survives(outdated_exports, export(to), 1, late)


def test_a_run_clears_what_other_commands_left_wherever_they_wrote(outdated_exports):
    root = outdated_exports
    with paused(root, export("copies/omop"), "load.sql"):
        pass
    assert (root / "copies/.omop.work/built/person.csv").exists()
    with paused(root, ("profile", "--site", "B"), "index.html"):
        pass
    assert left_over(root)[:2] == ["out/.B.profile.work", "out/.B.work"]
    assert (again(root, RUN), left_over(root)) == (3, [])


def die_with_scratch(root):
    use_own_temp(root)
    with scratch_folder() as folder:
        (folder / "shuffle").write_text("rows")
        os.kill(os.getpid(), signal.SIGKILL)


def run_beside_a_live_engine(root):
    use_own_temp(root)
    with scratch_folder() as folder:
        (folder / "shuffle").write_text("rows")
        omopfed(root, *RUN)
        return [path.parent == folder for path in root.rglob("shuffle")]


def test_a_run_clears_a_dead_engines_scratch_and_leaves_a_live_ones(root):
    table_site(root)
    in_child(die_with_scratch, root)
    assert len(list(root.rglob("shuffle"))) == 1
    assert in_child(run_beside_a_live_engine, root) == [True]


def killed_at_statement(root, url, point):
    """Return how many statements were sent, unless this one is reached."""
    numbers, execute = count(), psycopg.Connection.execute

    def counted(*arguments):
        if next(numbers) == point:
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(*arguments)

    psycopg.Connection.execute = counted
    assert omopfed(root, *export(url)).status == 0
    return next(numbers)


def test_an_export_to_postgresql(root):
    results = "SELECT * FROM measurement ORDER BY 1"
    scenes.with_a_new_result(root)
    with server() as database:
        total, old = in_child(killed_at_statement, root, database.url, None), database.ask(results)
        Hospital(root).published()
        for point in np.linspace(5, total - 1, 3, dtype=int):
            assert in_child(killed_at_statement, root, database.url, point) is None
            assert database.ask(results) == old
        assert omopfed(root, *export(database.url)).status == 0
        assert (len(database.ask(results)), left_over(root)) == (len(old) + 1, [])


def test_a_study(root):
    survives(root, scenes.with_a_new_seed(root), 6, 6)


def test_a_study_under_a_budget_never_loses_a_charge(root):
    def charges(root):
        return json.loads((root / "sites/A/privacy-ledger.json").read_bytes())["entries"]

    trained(study(root, {"A": 200}, {"epsilon": 1, "epsilon_per_study": 0.3}), *FEDERATE[1:])
    first, seen = charges(root), set()
    for killed in kills(root, FEDERATE, 6, 0)[1]:
        assert charges(killed)[:1] == first
        seen.add(len(charges(killed)))
        if list(killed.glob("out/.federation.work/**/*.safetensors")):
            assert len(charges(killed)) == 2
    assert seen == {1, 2}
    trained(killed, *FEDERATE[1:])
    assert (len(charges(killed)), left_over(killed)) == (3, [])


def test_nothing_else_touches_a_site_while_it_runs(outdated_exports):
    root, site = outdated_exports, ("--site", "B")
    before = as_bytes(root)
    others = [RUN, ("validate", *site), ("profile", *site), ("suggest", *site)]
    others += [export("csv"), export("fhir"), ("explain", *site, "--table", "person", "--id", 1)]
    with paused(root, RUN, "built/report") as finish:
        for command in others:
            assert omopfed(root, *command).err.startswith("Another run is writing out/B. Wait")
        assert as_bytes(root) == before
        assert finish().status == 3
    assert as_bytes(root)["out/B"] != before["out/B"]
    assert left_over(root) == []


def test_two_studies_at_once(root):
    command = scenes.with_a_new_seed(root)
    with paused(root, command, "split-1.safetensors.new") as finish:
        assert omopfed(root, *command).err.startswith("Another run is writing out/federation.")
        assert finish().status == 0
