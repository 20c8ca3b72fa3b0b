"""How many of an engine's actions run side by side."""

MANY_ROWS = 25_000_000


def actions_at_once(rows: int) -> int:
    """A small action mostly waits. A large one fills every core, and needs the memory."""
    return 4 if rows < MANY_ROWS else 1
