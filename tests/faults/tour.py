"""Every command in turn on one study, with what each says, writes and connects to."""

import os
import re
import socket
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from etl.isolation import go_private
from tests.faults.children import is_change, use_own_temp
from tests.faults.outputs import as_bytes, left_over, published, rows_of
from tests.faults.scenes import FEDERATE, RUN, export
from tests.hospital import Ran, omopfed
from vocab.starter import write_as_download

SITE = ("--site", "B")
# In an order in which each can follow the last. A demo without --write-only adds run and federate.
COMMANDS = {
    "contract": [("contract", "--suite")],
    "profile": [("profile", *SITE)],
    "suggest": [("suggest", *SITE)],
    "run": [RUN],
    "validate": [("validate", *SITE)],
    "vocabulary": [("vocabulary", *SITE, "../athena")],
    "export": [export("csv"), export("duckdb"), export("fhir")],
    "explain": [("explain", *SITE, "--file", "patients.csv", "--row", 2)],
    "federate": [FEDERATE],
    "predict": [("predict", *SITE)],
    "init": [("init", "N", "--source", "epic")],
    "demo": [("demo", "--preset", "three-hospitals", "--scale", 0.05, "--write-only")],
    "network provision": [("network", "provision")],
    "network start": [("network", "start", "coordinator")],
    "network status": [("network", "status", "coordinator")],
    "network stop": [("network", "stop")],
}
_ADDRESS_AT = {"connect": 1, "bind": 1, "sendto": 1, "sendmsg": 1, "getaddrinfo": 0}
_ADDRESS_AT |= {"gethostbyname": 0, "gethostbyaddr": 0, "getnameinfo": 0}


@dataclass
class Seen:
    """What one command did."""

    ran: list[Ran] = field(default_factory=list)
    hosts: set[str] = field(default_factory=set)  # That Python named, to any socket or resolver.
    strays: int = 0  # Datagrams, such as DNS, and packets with no route, from any code or process.
    opened: set[Path] = field(default_factory=set)  # For writing.
    results: dict = field(default_factory=dict)  # The rows of those that it published.
    changed: set[str] = field(default_factory=set)  # The published files.
    left_over: list[str] = field(default_factory=list)
    released: bool = False


class Observer:
    """It only listens: to Python's audit events, and to the private network's own counters."""

    def __init__(self):
        self.seen = Seen()
        sys.addaudithook(self._hear)

    def _hear(self, event, arguments):
        if event == "open" and is_change(event, arguments):
            self.seen.opened.add(Path(os.fsdecode(arguments[0])).absolute())
        elif event.startswith("socket.") and (place := _ADDRESS_AT.get(event[7:])) is not None:
            address = arguments[place]
            if place == 0 or isinstance(address, tuple):
                self.seen.hosts.add(address[0] if isinstance(address, tuple) else address)

    def of(self, work, *arguments):
        self.seen, before = Seen(), strays()
        seen = self.seen
        seen.ran = work(*arguments)
        seen.strays, self.seen = strays() - before, Seen()
        return seen


def strays():
    lines = [line.split() for line in Path("/proc/self/net/snmp").read_text().splitlines()]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    counters = {n[0] + name: v for n, vs in pairs for name, v in zip(n, vs, strict=True)}
    six = Path("/proc/self/net/snmp6")
    text = six.read_text() if six.exists() else ""
    found = re.findall(r"(?:Ip6OutNoRoutes|Udp6OutDatagrams)\s+(\d+)", text)
    return sum(map(int, [counters["Ip:OutNoRoutes"], counters["Udp:OutDatagrams"], *found]))


def send_to_own_socket():
    with socket.socket(type=socket.SOCK_DGRAM) as own:
        own.bind(("127.0.0.1", 0))
        own.sendto(b"control", own.getsockname())


def tour(root, commands):
    """In a network that only this process and its children are in."""
    if not go_private():
        pytest.skip("this system offers no network namespace")
    os.umask(0)
    use_own_temp(root)
    athena = root.with_name("athena")
    athena.mkdir()
    write_as_download(athena)
    (root / "demo").mkdir()
    observer = Observer()
    seen = {"control": observer.of(send_to_own_socket)}
    try:
        for name, calls in commands.items():
            os.umask(0)
            seen[name] = _visit(observer, root, root / "demo" if name == "demo" else root, calls)
    finally:
        if (root / "kits").exists():
            omopfed(root, "network", "stop")
    return seen


def _visit(observer, root, folder, calls):
    before = as_bytes(root)
    seen = observer.of(lambda: [omopfed(folder, *call) for call in calls])
    for name, files in as_bytes(root).items():
        if changed := {file for file, _ in files.items() ^ before.get(name, {}).items()}:
            seen.results[name] = rows_of(published(root)[name])
            seen.changed |= changed
    seen.left_over, seen.released = left_over(root), (root / "out/B/release").exists()
    return seen
