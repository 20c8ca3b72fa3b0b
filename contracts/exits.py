"""How every command ends: its exit status, and errors without tracebacks or patient data."""

import atexit
import gc
import os
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable

from vocab.errors import InputError

DONE, UNUSABLE, REFUSED = 0, 1, 3
INTERRUPTED = 128 + signal.SIGINT


def guarded(command: Callable[[], int]) -> int:
    """Run a command. Whatever it writes is for its owner only."""
    os.umask(0o077)
    gc.set_threshold(100_000)  # By default, a tenth of a small run goes to collecting garbage.
    atexit.register(gc.freeze)  # And most of a second more at its end.
    # Stopping by an exception lets a run remove its working copies of the extract.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return reported(command)
    except KeyboardInterrupt:
        print("Stopped. Earlier output is as it was.", file=sys.stderr)
        return INTERRUPTED


def reported(command: Callable[[], int]) -> int:
    """Turn a command's error into one message and an exit status."""
    try:
        return command()
    except InputError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename or 'A file cannot be used'}: {error.strerror}.", file=sys.stderr)
    except Exception as error:
        # An engine's error can quote a row, so it goes to a private file and not to the terminal.
        with tempfile.NamedTemporaryFile(
            "w", prefix="omopfed-", suffix=".log", delete=False
        ) as log:
            traceback.print_exc(file=log)
        print(
            f"omopfed failed ({type(error).__name__}), and published nothing.\n"
            f"The details are in {log.name}. They may quote patient data.",
            file=sys.stderr,
        )
    return UNUSABLE
