"""A consortium on one computer: each party has its own network, processes and files. Needs root.

The coordinator has a cable to each site, and the sites have none to each other.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Literal

import psutil
import yaml

from benchmarks.timing import BIN, omopfed

COORDINATOR, ADDRESS = "coordinator", "10.77.0.1"

# A machine's first process. It collects orphans, and takes all with it when its input closes.
_INIT = """
import signal, sys
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
print(flush=True)
sys.stdin.read()
"""
_UNSHARE = ["unshare", "--net", "--mount", "--pid", "--fork", "--mount-proc"]


def obstacle() -> str:
    """Why machines cannot be made here, or an empty text."""
    if missing := [
        tool for tool in ("ip", "ss", "tc", "unshare", "nsenter") if not shutil.which(tool)
    ]:
        return f"needs {', '.join(missing)}"
    if subprocess.run([*_UNSHARE, "true"], capture_output=True).returncode:
        return "needs root, to make namespaces"
    return ""


class Machine:
    """Sees its own study folder in the place of the folder that holds everyone's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        command = [*_UNSHARE, sys.executable, "-c", _INIT]
        self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._holder.stdout.readline()
        (self.init,) = psutil.Process(self._holder.pid).children()
        self.run("mount", "--bind", folder, folder.parent, check=True)
        self.ip("link set lo up")

    def close(self) -> None:
        self._holder.communicate()

    def start(self, *command: str | Path) -> subprocess.Popen[str]:
        enter = ["nsenter", "--target", str(self.init.pid), "--net", "--mount", "--pid"]
        inside = ["env", "--chdir", self.folder.parent, *command]
        return subprocess.Popen(
            [*enter, *inside], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def run(self, *command: str | Path, check: bool = False) -> subprocess.CompletedProcess[str]:
        process = self.start(*command)
        out, err = process.communicate()
        if check and process.returncode:
            raise RuntimeError(f"{command} failed on {self.folder.name}: {out}{err}")
        return subprocess.CompletedProcess(command, process.returncode, out, err)

    def omopfed(self, *arguments: str, check: bool = False) -> subprocess.CompletedProcess[str]:
        return self.run(BIN / "omopfed", *arguments, check=check)

    def ip(self, arguments: str) -> None:
        self.run("ip", *arguments.split(), check=True)

    def link_bytes(self, direction: Literal["received", "sent"]) -> int:
        """What has crossed this machine's cables, as the kernel counts it."""
        rows = map(str.split, Path(f"/proc/{self.init.pid}/net/dev").read_text().splitlines()[2:])
        return sum(int(row[9 if direction == "sent" else 1]) for row in rows if row[0] != "lo:")


@contextmanager
def consortium(
    study: Path, sites: Sequence[str], base: Path, patience_minutes: float = 30
) -> Iterator[dict[str, Machine]]:
    """Deal a study's files and new kits out to a machine for each party, and start them."""
    network = {"coordinator": ADDRESS, "sites": list(sites), "patience_minutes": patience_minutes}
    _provision(network, base / "provisioner")
    _deal(study, sites, base)
    with ExitStack() as stack:
        machines = {
            party: stack.enter_context(closing(Machine(base / party)))
            for party in (COORDINATOR, *sites)
        }
        machines[COORDINATOR].ip(f"address add {ADDRESS}/32 dev lo")
        for number, site in enumerate(sites, 1):
            _cable(machines[COORDINATOR], machines[site], number)
        for machine in machines.values():
            machine.omopfed("network", "start", check=True)
        yield machines


def _provision(network: dict[str, object], folder: Path) -> None:
    folder.mkdir(parents=True)
    (folder / "network.yaml").write_text(yaml.safe_dump(network))
    omopfed(folder, "network", "provision")


def _deal(study: Path, sites: Sequence[str], base: Path) -> None:
    for party in (COORDINATOR, *sites):
        (base / party / "kits").mkdir(parents=True)
        (base / "provisioner/kits" / party).rename(base / party / "kits" / party)
        if (study / "contract.yaml").exists():
            shutil.copy(study / "contract.yaml", base / party)
    for site in sites:
        for folder in ("sites", "out"):
            shutil.copytree(study / folder / site, base / site / folder / site)


def _cable(coordinator: Machine, site: Machine, number: int) -> None:
    """The coordinator's end is called to-SITE."""
    name = f"to-{site.folder.name}"
    ends = f"{name} netns {coordinator.init.pid} type veth peer name eth0 netns {site.init.pid}"
    subprocess.run(["ip", "link", "add", *ends.split()], check=True)
    for machine, device, host in ((coordinator, name, 1), (site, "eth0", 2)):
        machine.ip(f"address add 10.77.{number}.{host}/30 dev {device}")
        machine.ip(f"link set {device} up")
    site.ip(f"route add {ADDRESS} via 10.77.{number}.1")
