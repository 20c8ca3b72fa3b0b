"""Following one phase of a study: what to tell the user, and when to give up."""

import time
from collections.abc import Sequence

from federation.engine import Progress
from federation.network.kits import Network
from federation.network.messages import State
from federation.operations import Mark
from vocab.errors import InputError

ASK_SECONDS = 3  # After this much silence, the sites are asked whether they still run the job.
TELL_SECONDS = 15
MOST_RESTARTS = 5  # Without one more sum in between.
RESUME = "Run the same command again to resume from the last round."


def named(sites: Sequence[str]) -> str:
    return f"site{'s' if len(sites) > 1 else ''} {', '.join(sites)}"


class Watch:
    def __init__(self, network: Network, progress: Progress) -> None:
        self.awaited: list[str] = []  # With none, it is the coordinator that is awaited.
        self._minutes, self._progress = network.patience_minutes, progress
        self._moved = self._asked = time.monotonic()
        self._moves = self._furthest = self._restarts = self._resumed_after = 0
        self._shown: dict[str, int] = {}
        self._told = ""

    def see(self, state: State) -> None:
        self.awaited = state.awaited
        if state.moves != self._moves:
            self._moves = state.moves
            self.move()
        if state.totals > self._furthest:
            self._furthest, self._restarts = state.totals, 0
        if state.resumed_after not in (0, self._resumed_after):
            self._resumed_after = state.resumed_after
            self._progress(f"Resuming after {state.resumed_after} sums, from the sites' journals")
        for mark in state.marks:
            self._show(mark)

    def move(self) -> None:
        self._moved, self._told = time.monotonic(), ""

    def interrupted(self, what: str, sites: Sequence[str]) -> None:
        self._restarts += 1
        if self._restarts > MOST_RESTARTS:
            raise InputError(
                f"The job keeps failing at {_party(sites)}. The reason is in log.txt in the kit "
                f"there.\n{RESUME}"
            )
        self._progress(f"{what}; it starts again once every site answers")

    def is_time_to_ask(self) -> bool:
        due = time.monotonic() - max(self._moved, self._asked) > ASK_SECONDS
        if due:
            self._asked = time.monotonic()
        return due

    def check_patience(self) -> None:
        quiet, party = time.monotonic() - self._moved, _party(self.awaited)
        if quiet > self._minutes * 60:
            raise InputError(
                f"The study has ended: nothing came from {party} for {self._minutes:g} minutes. "
                f"See `omopfed network status` there.\n{RESUME}"
            )
        if quiet > TELL_SECONDS and party != self._told:
            self._told = party
            self._progress(f"Waiting for {party}, for up to {self._minutes:g} minutes")

    def _show(self, mark: Mark) -> None:
        """Each stage once, and a long one at every fifth of its rounds."""
        fifth = 5 * mark.round // mark.rounds if mark.rounds else 0
        if fifth > self._shown.get(mark.stage, -1):
            self._shown[mark.stage] = fifth
            rounds = f", round {mark.round} of {mark.rounds}" if mark.round else ""
            self._progress(f"{mark.stage}{rounds}")


def _party(sites: Sequence[str]) -> str:
    return named(sites) if sites else "the coordinator"
