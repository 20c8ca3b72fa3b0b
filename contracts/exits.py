"""How every command ends: its exit status, and errors without tracebacks or patient data."""

import atexit
import errno
import gc
import os
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable
from threading import Timer, main_thread

from contracts.study import Study
from vocab.errors import InputError

DONE, UNUSABLE, REFUSED = 0, 1, 3
INTERRUPTED = 128 + signal.SIGINT
_FULL = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT))
_NO_MEMORY = ("Resources exhausted", "Failed to allocate additional")  # As Sail says it.


def guarded(command: Callable[[], int]) -> int:
    """Run a command. Whatever it writes is for its owner only."""
    os.umask(0o077)
    gc.set_threshold(100_000)  # By default, a tenth of a small run goes to collecting garbage.
    atexit.register(gc.freeze)  # And most of a second more at its end.
    # Stopping by an exception lets a run remove its working copies of the extract.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.unraisablehook = _interrupt_again
    try:
        return reported(command)
    except KeyboardInterrupt:
        print("Stopped. Earlier output is as it was.", file=sys.stderr)
        return INTERRUPTED


def _interrupt_again(lost: sys.UnraisableHookArgs) -> None:
    """Python drops an interrupt that arrives while an object is being collected."""
    if issubclass(lost.exc_type, KeyboardInterrupt):
        Timer(0.05, signal.pthread_kill, (main_thread().ident, signal.SIGTERM)).start()
    else:
        sys.__unraisablehook__(lost)


def reported(command: Callable[[], int]) -> int:
    """Turn a command's error into one message and an exit status."""
    try:
        return command()
    except Exception as error:
        print(_in_words(error), file=sys.stderr)
    return UNUSABLE


def _in_words(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    # An engine passes the system's words on inside an error of its own.
    if any(words in str(error) for words in _FULL):
        place = getattr(error, "filename", None) or f"its output, or {tempfile.gettempdir()}"
        return (
            f"The disk is full: omopfed could not write {place}.\n"
            "Earlier output is as it was. Free some space, and run the command again."
        )
    if any(words in str(error) for words in _NO_MEMORY):
        return (
            "This extract needs more memory than the embedded engine has. Earlier output is as it "
            "was.\nUse a larger machine, raise OMOPFED_MEMORY_GB if it is set, or run the job with "
            "spark-submit."
        )
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'A file cannot be used'}: {error.strerror}."
    return f"omopfed failed ({type(error).__name__}), and published nothing.\n{_logged(error)}"


def _logged(error: Exception) -> str:
    """An engine's error can quote a row, so it lies with the other private output."""
    try:
        Study().out.mkdir(exist_ok=True)
        handle, name = tempfile.mkstemp(".log", "crash-", Study().out)
        with os.fdopen(handle, "w", errors="backslashreplace") as log:
            traceback.print_exception(error, file=log)
    except OSError as cause:
        return f"The details could not be saved: {cause.strerror}."
    return f"The details are in {name}. They may quote patient data: delete them after use."
