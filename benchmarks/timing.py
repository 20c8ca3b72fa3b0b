"""Timing a whole command in a process of its own, as a user would start it."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Collection
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

BIN = Path(sys.executable).parent
VERDICTS = (0, 3)  # Either way the job has done all of its work.


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int


def timed(study: Path, *command: str | Path, statuses: Collection[int] = VERDICTS) -> Timing:
    started = time.monotonic()
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    job = subprocess.Popen(command, cwd=study, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(job.pid, 0)
    job.returncode = os.waitstatus_to_exitcode(status)
    if job.returncode not in statuses:
        raise subprocess.CalledProcessError(job.returncode, command)
    return Timing(time.monotonic() - started, usage.ru_maxrss * 1024)


def apart[T](work: Callable[..., T], *arguments: object) -> T:
    """Write inputs in another process: a command's peak memory starts at that of its parent."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def omopfed(study: Path, *arguments: str) -> Timing:
    return timed(study, BIN / "omopfed", *arguments)
