"""Building a folder or file aside, for its owner's eyes only, and publishing it in one step.

A process may be killed between any two lines here. Whatever it leaves, the next one clears away.
"""

import ctypes
import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from vocab.errors import InputError

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2
_SCRATCH = "omopfed-scratch-"
_INNER = ".inner"  # In a work folder: the targets of the workspaces that were opened within it.
_outer: ContextVar[Path | None] = ContextVar("outer", default=None)


@contextmanager
def workspace(target: Path) -> Iterator[Path]:
    """Lock the target and yield a new private folder beside it, which is removed at the end."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with _locked(target):
        _recover(target)
        _remove_dead_scratch()
        if outer := _outer.get():
            # So that a site's next run clears a killed export too, wherever that was writing.
            with (outer / _INNER).open("ab") as note:
                note.write(os.fsencode(target.absolute()) + b"\0")
        folder = _beside(target, "work")
        folder.mkdir(mode=0o700)
        within = _outer.set(outer or folder.absolute())
        try:
            yield folder
        except BaseException:
            _wall_up(folder)
            raise
        finally:
            _outer.reset(within)
        _remove(folder)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder on the machine's temporary disk, for an engine's own files."""
    with tempfile.TemporaryDirectory(prefix=_SCRATCH) as folder, _opened(Path(folder)) as handle:
        fcntl.flock(handle, fcntl.LOCK_EX)
        (files := Path(folder, "files")).mkdir()  # Shows that the lock has been taken.
        yield files


def publish(built: Path, target: Path) -> None:
    """Put the folder `built` in the target's place. What stood there is then at `built`."""
    for path in (*built.rglob("*"), built):
        _settle(path)
    if not target.exists():
        built.rename(target)
    elif not _exchanged(built, target):
        # macOS and NFS cannot swap. If the run dies between these steps, the next one undoes it.
        parked = _beside(target, "previous")
        shutil.rmtree(parked, ignore_errors=True)
        target.rename(parked)
        built.rename(target)
        parked.rename(built)
    _flush(target.parent)


def publish_file(built: Path, target: Path) -> None:
    _settle(built)
    built.replace(target)
    _flush(target.parent)


def write_whole(target: Path, content: bytes) -> None:
    """Replace a small file, or leave it as it was. The caller holds a lock that covers it."""
    aside = _beside(target, "new")
    try:
        aside.touch(0o600)
        aside.write_bytes(content)
        publish_file(aside, target)
    finally:
        aside.unlink(missing_ok=True)


def _beside(target: Path, purpose: str) -> Path:
    return target.with_name(f".{target.name}.{purpose}")


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    """The system lets go of the lock when its holder dies, so none is ever stale."""
    with _beside(target, "lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"Another run is writing {target}. Wait for it to end.") from None
        yield


def _recover(target: Path) -> None:
    """Clear what a dead holder of the target's lock has left."""
    folder, parked = _beside(target, "work"), _beside(target, "previous")
    note = folder / _INNER
    for name in note.read_bytes().split(b"\0")[:-1] if note.exists() else ():
        inner = Path(os.fsdecode(name))
        with suppress(InputError, OSError), _locked(inner):  # It may be in use again, or gone.
            _recover(inner)
    if parked.exists() and not target.exists():
        parked.rename(target)
    _remove(parked)
    _remove(folder)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def _wall_up(folder: Path) -> None:
    """After an error, an engine's threads may go on writing rows, and make the folder anew.

    An empty file in its place stops them. Until it stands, they may undo each try.
    """
    for _ in range(100):
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):
            return folder.touch(0o600, exist_ok=False)
    return _remove(folder)


def _remove_dead_scratch() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_SCRATCH}*"):
        with suppress(OSError), _opened(folder) as handle:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # An empty one may be so new that its maker has yet to lock it.
            if os.fstat(handle).st_uid == os.geteuid() and any(folder.iterdir()):
                shutil.rmtree(folder)


def _settle(path: Path) -> None:
    path.chmod(0o700 if path.is_dir() else 0o600)
    _flush(path)


def _flush(path: Path) -> None:
    """A power cut could keep a new name and lose its content. NFS reports a full disk only now."""
    with _opened(path) as handle:
        os.fsync(handle)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    handle = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        yield handle
    finally:
        os.close(handle)


def _exchanged(one: Path, other: Path) -> bool:
    swap = getattr(ctypes.CDLL(None), "renameat2", None)
    paths = (_AT_FDCWD, os.fsencode(one), _AT_FDCWD, os.fsencode(other))
    return swap is not None and swap(*paths, _RENAME_EXCHANGE) == 0
