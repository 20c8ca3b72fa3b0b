"""A network for one study on one machine, with keys that are thrown away afterwards."""

import shutil
import socket
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from contracts.publishing import workspace
from contracts.study import FEDERATION, Study
from federation.engine import Progress
from federation.network import parties
from federation.network.kits import LOOPBACK, Kit, Network, checked_sites
from federation.network.provision import provision
from vocab.errors import InputError


@contextmanager
def loopback_network(study: Study, leave_out: Collection[str], progress: Progress) -> Iterator[Kit]:
    """Start a process for each of the study's sites, and yield the coordinator's kit."""
    try:
        sites = checked_sites(tuple(site for site in study.sites() if site not in leave_out))
    except ValueError as error:
        raise InputError(
            f"There is no kit here, and the sites under sites/ cannot form a network: {error}."
        ) from None
    progress(f"No kits here, so starting a network of {len(sites)} sites on this machine")
    logs = study.output(f"{FEDERATION}.network")
    with workspace(logs) as work:
        shutil.rmtree(logs, ignore_errors=True)
        network = Network(coordinator=LOOPBACK, port=_free_port(), sites=sites)
        kits = provision(network, work / "kits", work)
        try:
            # A site that finds no coordinator waits seconds before it tries again.
            for group in (kits[:1], kits[1:]):
                started = [(kit, parties.start(kit, study, outlive=False)) for kit in group]
                for kit, process in started:
                    parties.await_listening(kit, process)
            yield kits[0]
        except InputError as error:
            _keep_logs(kits, logs)
            raise InputError(f"{error}\nThe kits are deleted; their logs are in {logs}.") from None
        finally:
            parties.stop(kits)


def _keep_logs(kits: list[Kit], folder: Path) -> None:
    folder.mkdir()
    for kit in (kit for kit in kits if kit.log.exists()):
        shutil.copy(kit.log, folder / f"{kit.party}.txt")


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as server:
        return int(server.getsockname()[1])
