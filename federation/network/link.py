"""A site's only way of sending anything about a study. It logs, and tries until it is heard."""

import time
from collections.abc import Callable

from federation.network.exchange import HOLD_SECONDS
from federation.network.messages import Answer, Brought, Encrypted, Ready, Reply, Request
from federation.network.sent import SentLog
from federation.operations import Mark

# Takes the seconds to wait, and gives None if the request or its reply was lost.
Send = Callable[[Request, float], Reply | None]

RETRY_SECONDS = 1
QUIET_SECONDS = 3
REPLY_SECONDS = 2 * HOLD_SECONDS
SLOWEST_BYTES_A_SECOND = 32_000


class Ended(BaseException):
    """The job is over. Like an interrupt, this is no failure of the study's program."""


class Link:
    def __init__(self, send: Send, log: SentLog) -> None:
        self._send, self._log = send, log
        self._meeting = 0
        self._mark: Mark | None = None
        self._last_sent = time.monotonic()

    def meet[A: Answer](self, brought: Brought, expected: type[A]) -> A:
        """Bring something to the next meeting, and wait for the answer."""
        # A site that gave up on a total still on its way would only queue another behind it.
        size = size_of(brought) if isinstance(brought, Encrypted) else 0
        seconds = REPLY_SECONDS + 2 * size / SLOWEST_BYTES_A_SECOND
        reply = self._request(brought, seconds)
        while not (reply and reply.answer):
            if not reply:
                time.sleep(RETRY_SECONDS)
            # An update is large, so it goes again only if the coordinator says that it has none.
            reply = self._request(brought if reply and not reply.arrived else None, seconds)
        self._meeting += 1
        if not isinstance(reply.answer, expected):
            raise TypeError(f"The coordinator answered {brought.kind} with {reply.answer.kind}.")
        return reply.answer

    def mark(self, mark: Mark) -> None:
        """Progress goes with the next request, or alone during long work such as a replay."""
        self._mark = mark
        if time.monotonic() - self._last_sent > QUIET_SECONDS:
            self._request(None, REPLY_SECONDS)

    def _request(self, brought: Brought | None, seconds: float) -> Reply | None:
        request = Request(meeting=self._meeting, mark=self._mark, brought=brought)
        self._record(request)
        try:
            return self._send(request, seconds)
        finally:
            self._last_sent = time.monotonic()

    def _record(self, request: Request) -> None:
        brought = request.brought
        if isinstance(brought, Encrypted):
            clear = request.model_dump_json(exclude={"brought": {"blocks"}})
            self._log.add("sum", len(clear.encode()) + size_of(brought), True, clear)
            return
        kind: str = brought.kind if brought else "progress"
        if isinstance(brought, Ready):
            kind = "stop" if brought.stop else "publish" if brought.published else kind
        clear = request.model_dump_json()
        self._log.add(kind, len(clear.encode()), False, clear)


def size_of(vector: Encrypted) -> int:
    return sum(map(len, vector.blocks))
