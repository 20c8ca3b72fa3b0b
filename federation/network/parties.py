"""Starting, finding and stopping the NVFlare process of a kit."""

import ctypes
import os
import signal
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

import psutil
from nvflare.lighter.utils import verify_folder_signature

from contracts.study import Study
from federation.network.kits import LOOPBACK, WORKSPACE, Kit
from vocab.errors import InputError

STUDY_FOLDER = "OMOPFED_STUDY"
START_SECONDS = 120
_PR_SET_PDEATHSIG = 1


def own_study() -> Study:
    """In a party's process, the study folder that it was started from."""
    return Study(Path(os.environ[STUDY_FOLDER]))


def check(kit: Kit) -> None:
    """Refuse a kit that NVFlare would only fail with."""
    root = kit.startup / "rootCA.pem"
    if not verify_folder_signature(str(kit.startup), str(root), True, "signature.json"):
        raise InputError(
            f"{kit.startup} was changed, or mixes files from two studies. "
            "Put back the kit as it was provisioned."
        )
    if kit.expires < datetime.now(UTC):
        raise InputError(
            f"The certificates in {kit.folder} expired on {kit.expires:%Y-%m-%d}. "
            "Every party needs a new kit from `omopfed network provision`."
        )


def reaches_coordinator(kit: Kit) -> bool:
    """Whether the coordinator answers. One that belongs to another study is an error."""
    context = ssl.create_default_context(cafile=kit.startup / "rootCA.pem")
    context.check_hostname = False  # The study's authority signed for one coordinator only.
    context.load_cert_chain(kit.startup / f"{kit.role}.crt", kit.startup / f"{kit.role}.key")
    host = LOOPBACK if kit.coordinates else kit.network.coordinator
    try:
        with socket.create_connection((host, kit.network.port), 5) as link:
            context.wrap_socket(link).close()
    except ssl.SSLCertVerificationError as error:
        raise InputError(
            f"{kit.folder} is not a kit of the study at {kit.network.address} "
            f"({error.verify_message}). Ask whoever provisioned that study for its kit."
        ) from None
    except OSError:
        return False
    return True


def running(kit: Kit) -> psutil.Process | None:
    with suppress(FileNotFoundError, ValueError, psutil.Error):
        process = psutil.Process(int((kit.folder / "pid").read_text()))
        # After a reboot the number may belong to something else.
        if _module(kit) in process.cmdline() and kit.folder.samefile(process.cwd()):
            return process
    return None


def start(kit: Kit, study: Study, outlive: bool = True) -> psutil.Popen:
    """Start a party in the background. Unless it is to outlive this process, it dies with it."""
    with kit.log.open("ab") as log:
        process = psutil.Popen(
            _command(kit),
            cwd=kit.folder,
            env=_environment(study),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            preexec_fn=None if outlive else _die_with_parent,
        )
    (kit.folder / "pid").write_text(str(process.pid))
    return process


def become(kit: Kit, study: Study) -> NoReturn:
    """Turn this process into a party, for a service manager to watch."""
    environment = _environment(study)
    (kit.folder / "pid").write_text(str(os.getpid()))
    os.chdir(kit.folder)
    os.execve(sys.executable, _command(kit), environment)


def await_listening(kit: Kit, process: psutil.Popen) -> None:
    """Wait until a party has opened its port, which it does once its settings have loaded."""
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(psutil.Error):
            links = process.net_connections()
            ports = [link.laddr.port for link in links if link.status == psutil.CONN_LISTEN]
            if kit.network.port in ports if kit.coordinates else ports:
                return
        time.sleep(0.1)
    stop([kit])
    raise InputError(f"{kit.title} did not start. The reason is at the end of {kit.log}.")


def stop(kits: Iterable[Kit]) -> None:
    """End the parties and their jobs at once. Whatever a study needs to resume is on disk."""
    parents = [process for kit in kits if (process := running(kit))]
    processes = list(parents)
    for parent in parents:
        with suppress(psutil.NoSuchProcess):
            parent.suspend()  # So that it starts no job between the look and the kill.
            processes += parent.children(recursive=True)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    for process in processes:
        _await_end(process)


def _await_end(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess, ChildProcessError):
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
        os.waitpid(process.pid, 0)


def _module(kit: Kit) -> str:
    return f"nvflare.private.fed.app.{kit.role}.{kit.role}_train"


def _command(kit: Kit) -> list[str]:
    settings = ["secure_train=true", "config_folder=config"]
    settings += ["org=coordinator"] if kit.coordinates else ["org=hospital", f"uid={kit.party}"]
    place = ["--workspace", str(WORKSPACE), "-s", f"fed_{kit.role}.json"]
    return [sys.executable, "-u", "-m", _module(kit), *place, "--set", *settings]


def _environment(study: Study) -> dict[str, str]:
    return {
        "OMP_NUM_THREADS": "1",  # Idle threads spin, and starve other sites on the same machine.
        **os.environ,
        STUDY_FOLDER: str(study.root.resolve()),
        "PYTHONSAFEPATH": "1",  # So nothing that a job leaves in the workspace can be imported.
    }


def _die_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
