"""Running commands in a process that a test may kill, pause, confine or watch."""

import multiprocessing
import os
import signal
import sys
import tempfile
import traceback
from contextlib import contextmanager
from itertools import count

import pytest

from tests.hospital import omopfed

_parent = multiprocessing.get_context("forkserver")
_parent.set_forkserver_preload(["tests.faults.preload"])
_CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.chmod", "os.link"}
_to_the_test = None


@contextmanager
def started(work, *arguments):
    """Yield a child that calls `work`, and the link on which it sends the outcome."""
    ours, theirs = _parent.Pipe()
    environment = {name: value for name, value in os.environ.items() if "SPARK_" not in name}
    child = _parent.Process(target=_serve, args=(theirs, environment, work, arguments))
    child.start()
    theirs.close()
    try:
        yield child, ours
    finally:
        child.kill()
        child.join()


def in_child(work, *arguments):
    """What `work` returns, or None if it is killed by SIGKILL."""
    with started(work, *arguments) as (child, link):
        return outcome(child, link)


def outcome(child, link):
    try:
        kind, content = link.recv()
    except EOFError:
        child.join()
        assert child.exitcode == -signal.SIGKILL
        return None
    if kind == "skipped":
        pytest.skip(content)
    assert kind == "returned", content
    return content


def _serve(link, environment, work, arguments):
    global _to_the_test
    _to_the_test = link
    os.environ.clear()
    os.environ.update(environment)
    try:
        link.send(("returned", work(*arguments)))
    except pytest.skip.Exception as skipped:
        link.send(("skipped", skipped.msg))
    except BaseException:
        link.send(("raised", traceback.format_exc()))


def use_own_temp(root):
    (root / "tmp").mkdir(exist_ok=True)
    os.environ["TMPDIR"] = tempfile.tempdir = str(root / "tmp")


def is_change(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    return (writes or event in _CHANGES) and not isinstance(arguments[0], int)


def on_each_change(root, act):
    """From now on, call `act(event, arguments)` before Python changes any file of the study."""

    def hook(event, arguments):
        if is_change(event, arguments):
            path = os.fsdecode(arguments[0])
            if not path.startswith("/") or path.startswith(str(root)):
                act(event, arguments)

    sys.addaudithook(hook)


def traced(root, command):
    """Run a command to its end, and return the kind of each change that it made."""
    events = []
    use_own_temp(root)
    on_each_change(root, lambda event, _: events.append(event))
    ran = omopfed(root, *command)
    assert ran.status in (0, 3), ran.err
    return events


def killed_at(root, command, point):
    """Die at that change. A file is opened first, to leave it as empty as a kill can."""
    numbers = count()

    def die(event, arguments):
        if next(numbers) == point:
            try:
                if event == "open":
                    os.open(arguments[0], arguments[2], 0o600)
            finally:
                os.kill(os.getpid(), signal.SIGKILL)

    use_own_temp(root)
    on_each_change(root, die)
    return omopfed(root, *command)


def paused_at(root, command, ending):
    """At the first change to a path with this ending, tell the test and wait for its word."""
    times = count()

    def pause(_, arguments):
        if os.fsdecode(arguments[0]).endswith(ending) and not next(times):
            _to_the_test.send("paused")
            _to_the_test.recv()

    use_own_temp(root)
    on_each_change(root, pause)
    return omopfed(root, *command)


@contextmanager
def paused(root, command, ending):
    """Yield while a command stands still. Calling what is yielded lets it finish."""
    with started(paused_at, root, command, ending) as (child, link):
        assert (said := link.recv()) == "paused", said

        def finish():
            link.send("go on")
            return outcome(child, link)

        yield finish
