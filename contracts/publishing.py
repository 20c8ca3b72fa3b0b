"""Building a folder aside, for its owner's eyes only, and publishing it in one step."""

import ctypes
import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vocab.errors import InputError

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def workspace(target: Path) -> Iterator[Path]:
    """Lock the target and yield an empty private folder beside it, which is removed at the end."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.with_name(f".{target.name}.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"Another run is writing {target}. Wait for it to end.") from None
        if _parked(target).exists() and not target.exists():
            _parked(target).rename(target)
        folder = target.with_name(f".{target.name}.work")
        for left_by_a_dead_run in (folder, _parked(target)):
            shutil.rmtree(left_by_a_dead_run, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder)


def publish(built: Path, target: Path) -> None:
    """Put `built` in the target's place. What stood there, if anything, is then at `built`."""
    for path in (built, *built.rglob("*")):
        path.chmod(0o700 if path.is_dir() else 0o600)
    if not target.exists():
        built.rename(target)
    elif not _exchanged(built, target):
        # macOS and NFS cannot swap. If the run dies between these steps, the next one undoes it.
        target.rename(_parked(target))
        built.rename(target)
        _parked(target).rename(built)


def _parked(target: Path) -> Path:
    return target.with_name(f".{target.name}.previous")


def _exchanged(one: Path, other: Path) -> bool:
    swap = getattr(ctypes.CDLL(None), "renameat2", None)
    paths = (_AT_FDCWD, os.fsencode(one), _AT_FDCWD, os.fsencode(other))
    return swap is not None and swap(*paths, _RENAME_EXCHANGE) == 0
