"""How much memory the embedded engine may use, and when an input is large enough to need it."""

import os
from pathlib import Path

from vocab.errors import InputError

VARIABLE = "OMOPFED_MEMORY_GB"
_CONTAINER_LIMITS = ("memory.max", "memory/memory.limit_in_bytes")
_BYTES_PER_ROW_LOOKED_UP = 250


def budget() -> int:
    """In bytes: what the user allows, or else all that the machine or its container has."""
    if allowed := os.environ.get(VARIABLE):
        if not allowed.isdecimal() or not int(allowed):
            raise InputError(f"{VARIABLE} must be a whole number of gigabytes, such as 8.")
        return int(allowed) * 10**9
    files = (Path("/sys/fs/cgroup", name) for name in _CONTAINER_LIMITS)
    limits = (path.read_text().strip() for path in files if path.exists())
    machine = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return min([machine, *(int(limit) for limit in limits if limit.isdecimal())])


def pool_bytes() -> int:
    """The engine counts only what its joins, sorts and aggregates hold."""
    return budget() // 2


def rows_looked_up() -> int:
    """How many rows of a table a join may hold at once."""
    return pool_bytes() // 3 // _BYTES_PER_ROW_LOOKED_UP
