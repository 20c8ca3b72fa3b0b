"""The coordinator's part in a study: it adds ciphertext and passes on orders. It stores nothing."""

import secrets
from collections import Counter
from collections.abc import Sequence
from threading import Condition

from federation.network.cipher import Adder
from federation.network.messages import (
    Answer,
    Brought,
    Encrypted,
    Order,
    Position,
    Ready,
    Reply,
    Request,
    State,
)
from federation.operations import Mark

HOLD_SECONDS = 5  # A site's request is held open this long, so that the answer needs no polling.


class Exchange:
    def __init__(self, sites: Sequence[str], adder: Adder) -> None:
        self._sites, self._adder = sites, adder
        self._changed = Condition()
        self._meeting = 0
        self._brought: dict[str, Brought] = {}
        self._last_answer: Answer | None = None
        self._order_id = ""
        self._moves = self._totals = self._resumed_after = 0
        self._marks: dict[str, Mark] = {}
        self._site_marks: dict[str, Mark] = {}

    def hear(self, site: str, request: Request) -> Reply:
        """Take a site's request, and wait a while for the answer."""
        if site not in self._sites:
            raise ValueError(f"{site} is not a site of this network")
        with self._changed:
            if request.meeting == self._meeting:
                self._note(site, request)
                if site not in self._brought and request.meeting == self._meeting:
                    return Reply(arrived=False)
                self._changed.wait_for(lambda: self._meeting > request.meeting, HOLD_SECONDS)
            answered = self._meeting == request.meeting + 1
            return Reply(arrived=True, answer=self._last_answer if answered else None)

    def follow(self, order: Order) -> State:
        """Give an order once the sites are ready for it, and say how far they have got."""
        with self._changed:
            if order.id != self._order_id and self._complete and self._agree:
                self._order_id = order.id
                self._answer(order)
            over = self._complete and order.id == self._order_id
            ready = {site: each for site, each in self._brought.items() if isinstance(each, Ready)}
            return State(
                moves=self._moves,
                totals=self._totals,
                resumed_after=self._resumed_after,
                marks=list(self._marks.values()),
                awaited=[site for site in self._sites if site not in self._brought],
                out_of_step=self._odd_ones() if self._complete else [],
                finished=ready if over else {},
            )

    @property
    def _complete(self) -> bool:
        return len(self._brought) == len(self._sites)

    @property
    def _agree(self) -> bool:
        return not self._odd_ones()

    def _odd_ones(self) -> list[str]:
        shapes = {site: _shape(each) for site, each in self._brought.items()}
        ((usual, _),) = Counter(shapes.values()).most_common(1)
        return sorted(site for site, shape in shapes.items() if shape != usual)

    def _note(self, site: str, request: Request) -> None:
        if request.mark and request.mark != self._site_marks.get(site):
            self._site_marks[site] = self._marks[request.mark.stage] = request.mark
            self._moves += 1
        if request.brought and site not in self._brought:
            self._brought[site] = request.brought
            self._moves += 1
            if self._complete and self._agree:
                self._settle()

    def _settle(self) -> None:
        brought = self._brought.values()
        if offers := [each for each in brought if isinstance(each, Encrypted)]:
            total = self._adder.add([offer.blocks for offer in offers])
            self._totals += 1
            self._answer(Encrypted(size=offers[0].size, blocks=total))
        elif positions := [each for each in brought if isinstance(each, Position)]:
            start = _common_position(positions)
            self._totals = self._resumed_after = start.totals
            self._answer(start)

    def _answer(self, answer: Answer) -> None:
        self._meeting, self._brought, self._last_answer = self._meeting + 1, {}, answer
        self._changed.notify_all()


def _shape(brought: Brought) -> tuple[str, int]:
    return brought.kind, brought.size if isinstance(brought, Encrypted) else 0


def _common_position(positions: list[Position]) -> Position:
    """Where every site can resume: some may have missed the last total. Otherwise a new run."""
    earliest = min(positions, key=lambda position: position.totals)
    if earliest.run and all(
        position.run == earliest.run and position.totals <= earliest.totals + 1
        for position in positions
    ):
        return earliest
    return Position(run=secrets.token_hex(8), totals=0)
