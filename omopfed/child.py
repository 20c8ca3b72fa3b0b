"""Running one of the commands in a process of its own.

The embedded engine needs a private network, which Linux gives only to a process without threads,
and a notebook's kernel has several. A command also sets its process's umask and signal handlers.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile

from contracts.exits import DONE, REFUSED
from vocab.errors import InputError

WRONG_USAGE = 2


def run_command(study: Path, *arguments: str) -> tuple[bool, str]:
    """Show a command's progress. Return whether it was done, and if refused what it said."""
    if not study.is_dir():
        raise InputError(f"There is no study folder {study}.")
    with TemporaryFile("w+") as errors:
        # With -P, no file in the study folder can stand in for a module.
        status = _follow(
            [sys.executable, "-P", "-m", "omopfed", *arguments], study, errors.fileno()
        )
        errors.seek(0)
        message = errors.read().strip()
    if status in (DONE, REFUSED):
        return status == DONE, message
    if status == WRONG_USAGE:
        raise InputError(message.rpartition("error: ")[2])
    raise InputError(message or f"`omopfed {arguments[0]}` was killed, perhaps for lack of memory.")


def _follow(command: list[str], study: Path, errors: int) -> int:
    # In a session of its own the child gets one signal, from here, and can finish cleaning up.
    with subprocess.Popen(
        command,
        cwd=study,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=errors,
        text=True,
        start_new_session=True,
    ) as child:
        try:
            for line in child.stdout or ():
                print(line, end="", flush=True)  # A notebook shows only what Python prints.
        except BaseException:
            child.terminate()
            child.communicate()
            raise
    return child.returncode
