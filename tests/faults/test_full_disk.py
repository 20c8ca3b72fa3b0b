"""Each command on a small disk of its own, with more and more room until it succeeds."""

import ctypes
import os
import shutil

import pytest

from contracts.exits import reported
from tests.etl.test_table_source import table_site
from tests.faults import scenes
from tests.faults.children import in_child, use_own_temp
from tests.faults.outputs import as_bytes, as_rows, left_over
from tests.hospital import omopfed

_CLONE_NEWNS, _MS_REC, _MS_PRIVATE = 0x20000, 0x4000, 0x40000
PAGE = 4096


def mount_small_disk(folder):
    """In a mount namespace of this process's own, so that it ends with the process."""
    libc = ctypes.CDLL(None)
    if (
        libc.unshare(_CLONE_NEWNS)
        or libc.mount(None, b"/", None, ctypes.c_ulong(_MS_REC | _MS_PRIVATE), None)
        or libc.mount(b"tmpfs", bytes(folder), b"tmpfs", ctypes.c_ulong(0), b"size=256m")
    ):
        pytest.skip("mounting a file system needs root")


def leave_free(disk, pages):
    filler = disk / "filler"
    filler.unlink(missing_ok=True)
    with filler.open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(disk).free - pages * PAGE)


def with_growing_room(original, command, growth):
    """Return how often the disk was too small, and the rows that came of it in the end."""
    disk = original.with_name("disk")
    disk.mkdir()
    mount_small_disk(disk)
    root = shutil.copytree(original, disk / "study")
    use_own_temp(root)
    before, pages, failures = as_bytes(root), 0, 0
    while True:
        leave_free(disk, pages)
        ran = omopfed(root, *command)
        if ran.status != 1:
            return failures, as_rows(root)
        assert ran.err.startswith("The disk is full"), (pages, ran.err)
        assert len(ran.err.splitlines()) == 2, (pages, ran.err)
        assert (as_bytes(root), left_over(root)) == (before, []), pages
        pages, failures = int(pages * growth) + 1, failures + 1


def survives(root, command, growth):
    failures, rows = in_child(with_growing_room, root, command, growth)
    assert failures > 2
    omopfed(root, *command)
    assert rows == as_rows(root)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scene", "growth"),
    [
        (scenes.with_a_new_result, 4),
        (scenes.failing_after_a_pass, 1.6),
        (scenes.with_a_new_seed, 1.6),
    ],
)
def test_a_run_or_study(tmp_path, scene, growth):
    (tmp_path / "study").mkdir()
    survives(tmp_path / "study", scene(tmp_path / "study"), growth)


@pytest.mark.slow
@pytest.mark.parametrize("to", ["csv", "duckdb"])
def test_an_export(tmp_path, to):
    root, command = tmp_path / "study", scenes.export(to)
    scenes.with_a_new_result(root)
    omopfed(root, *command)
    survives(root, command, 6)


@pytest.mark.slow
def test_a_first_run_leaves_no_empty_key(tmp_path):
    (tmp_path / "study").mkdir()
    table_site(tmp_path / "study")
    failures, rows = in_child(with_growing_room, tmp_path / "study", scenes.RUN, 1.6)
    assert (failures > 2, rows["out/B"]["cohort"][0]) == (True, 60)


def test_a_crash_is_logged_privately_beside_the_output(tmp_path, monkeypatch, capsys):
    def crash():
        raise RuntimeError("cannot cast ZQ1")

    monkeypatch.chdir(tmp_path)
    assert reported(crash) == 1
    (log,) = tmp_path.glob("out/crash-*.log")
    said = capsys.readouterr().err
    assert (log.name in said, "ZQ1" in said, "ZQ1" in log.read_text()) == (True, False, True)
    assert log.stat().st_mode & 0o077 == 0
