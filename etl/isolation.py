"""A private network for this process, so that nobody else can reach its embedded engine.

Sail listens on a loopback port with no authentication. In a network namespace of its own the port
does not exist for anyone else, and the job cannot reach the internet either. Linux gives one only
to a process with a single thread, so this module imports nothing that starts another.
"""

import fcntl
import os
import socket
import struct
import sys
from functools import cache
from pathlib import Path

from vocab.errors import InputError

SINGLE_USER = "OMOPFED_SINGLE_USER"

_SIOCSIFFLAGS, _IFF_UP = 0x8914, 0x1


@cache
def go_private() -> bool:
    """Move this process into a network of its own, and say whether that could be done."""
    if sys.platform != "linux":
        return False
    user, group = os.geteuid(), os.getegid()
    try:
        # Root needs no user namespace, and in one would lose its right to others' files.
        if not _unshared(os.CLONE_NEWNET):
            if not _unshared(os.CLONE_NEWUSER | os.CLONE_NEWNET):
                return False
            Path("/proc/self/setgroups").write_text("deny")
            Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
            Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
        with socket.socket() as handle:
            fcntl.ioctl(handle, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
    except OSError as error:
        raise InputError(_refusal(f"this system forbids it ({error.strerror})")) from None
    return True


def ensure_private() -> None:
    """Go private, unless the user has said that there is nobody to hide from."""
    if os.environ.get(SINGLE_USER) != "1" and not go_private():
        raise InputError(_refusal("this system offers no network namespace"))


def _unshared(namespaces: int) -> bool:
    try:
        os.unshare(namespaces)
    except OSError:
        return False
    return True


def _refusal(cause: str) -> str:
    return (
        f"The embedded engine cannot be hidden from this machine's other users: {cause}.\n"
        f"If you are its only user, set {SINGLE_USER}=1. Otherwise run the job on Apache Spark: "
        "spark-submit etl/run_site.py --site SITE"
    )
