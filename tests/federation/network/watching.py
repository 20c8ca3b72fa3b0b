"""Watching what a party sends, and holding it still."""

import csv
import signal
import time
from contextlib import contextmanager, suppress

import psutil


def sent(machine, log="sent.csv"):
    path = machine.folder / "sites" / machine.folder.name / log
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


def sums_sent(machine):
    return sum(row["kind"] == "sum" for row in sent(machine))


def await_sums(federate, machine, more=8):
    """Wait until a study is getting on."""
    goal, deadline = sums_sent(machine) + more, time.monotonic() + 240
    while sums_sent(machine) < goal:
        assert federate.poll() is None, federate.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def frozen(machine):
    """Meanwhile the party changes no file, and no study gets past its next sum."""

    def tell(number):
        for process in machine.init.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    tell(signal.SIGSTOP)
    try:
        yield
    finally:
        tell(signal.SIGCONT)
