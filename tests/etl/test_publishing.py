"""A run is published whole or not at all. tests/faults kills it, and fills its disk."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event

import pytest

from contracts import publishing
from tests.hospital import BIN


def start(site):
    """Start a job, and return once it has written some of its output."""
    command = [BIN / "omopfed", "run", "--site", "B"]
    job = subprocess.Popen(command, cwd=site.root, stdout=subprocess.PIPE, text=True)
    while "building the cohort" not in (line := job.stdout.readline()):
        assert line, "the job ended early"
    return job


def test_a_stopped_run_removes_its_working_copies(released):
    with start(released) as job:
        job.terminate()
    assert job.returncode == 130
    assert (released.root / "out/.B.work").read_bytes() == b""


def test_a_stop_is_not_lost_while_an_object_is_collected():
    script = """
import os, signal, sys, time
from contracts.exits import guarded
class Collected:
    def __del__(self):
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(60)
sys.exit(guarded(lambda: [bool(Collected()), time.sleep(60), 0][-1]))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 130


def test_a_thread_that_outlives_an_error_leaves_no_rows(tmp_path):
    """Like Sail's writers, it makes whatever folders it misses."""
    writing, done = Event(), Event()

    def write(folder):
        while not done.is_set():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                (folder / "part").write_text("a patient")
            writing.set()
            time.sleep(0.001)

    with ThreadPoolExecutor() as pool, ExitStack() as at_the_end:
        at_the_end.callback(done.set)
        with pytest.raises(KeyError), publishing.workspace(tmp_path / "B") as work:
            pool.submit(write, work / "built" / "cohort")
            writing.wait()
            raise KeyError
        for _ in range(2):
            writing.clear()
            writing.wait()
    assert not list(tmp_path.rglob("part"))
    with publishing.workspace(tmp_path / "B") as work:
        assert list(work.iterdir()) == []
    assert not work.exists()


def test_a_failed_run_is_published_without_a_release_and_the_last_pass_is_kept(released):
    tensors = (released.out / "release" / "features.safetensors").read_bytes()
    last_pass = released.root / "out" / "B.last-pass"
    procedures = (released.extract / "procedures.csv").rename(released.root / "procedures.csv")
    for _ in range(2):
        assert released.run().status == 3
        assert sorted(path.name for path in released.out.iterdir()) == [
            "cohort",
            "detail",
            "omop",
            "quarantine",
            "report",
            "share",
        ]
        assert (last_pass / "release" / "features.safetensors").read_bytes() == tensors
    procedures.rename(released.extract / "procedures.csv")
    assert released.run().status == 0
    assert not last_pass.exists()


def test_a_file_system_that_cannot_swap_recovers_from_a_death_between_renames(
    tmp_path, monkeypatch
):
    target, rename = tmp_path / "B", publishing.Path.rename

    def build(text):
        with publishing.workspace(target) as work:
            (work / "built").mkdir()
            (work / "built" / "file").write_text(text)
            publishing.publish(work / "built", target)

    def die_at_the_second(path, to):
        if path.name == "built":
            raise SystemExit
        return rename(path, to)

    monkeypatch.setattr(publishing, "_exchanged", lambda *_: False)
    build("first")
    build("second")
    with monkeypatch.context() as dying, pytest.raises(SystemExit):
        dying.setattr(publishing.Path, "rename", die_at_the_second)
        build("third")
    with publishing.workspace(target):
        assert (target / "file").read_text() == "second"
