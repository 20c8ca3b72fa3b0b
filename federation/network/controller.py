"""The coordinator's NVFlare job: an Exchange, reached by the sites and by `omopfed federate`."""

import time
from typing import Any

from nvflare.apis.controller_spec import Task
from nvflare.apis.fl_context import FLContext
from nvflare.apis.impl.controller import Controller
from nvflare.apis.shareable import Shareable
from nvflare.apis.signal import Signal

from federation.network.cipher import Adder
from federation.network.exchange import Exchange
from federation.network.job import END, TOPIC
from federation.network.kits import WORKSPACE, Kit
from federation.network.messages import Order, Request


class StudyController(Controller):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        kit = Kit.at(WORKSPACE)
        self._network = kit.network
        self._exchange = Exchange(kit.network.sites, Adder(kit.key_file.read_bytes()))
        self._followed = time.monotonic()
        self._ended = False

    def start_controller(self, fl_ctx: FLContext) -> None:
        engine = fl_ctx.get_engine()
        engine.register_aux_message_handler(TOPIC, self._hear)
        engine.register_app_command(TOPIC, self._follow)
        engine.register_app_command(END, self._end)

    def control_flow(self, abort_signal: Signal, fl_ctx: FLContext) -> None:
        # The task only starts each site's executor, which then lasts as long as the job.
        sites = list(self._network.sites)
        self.broadcast(Task(TOPIC, Shareable()), fl_ctx, sites, min_responses=len(sites))
        while not (abort_signal.triggered or self._ended or self._abandoned):
            time.sleep(0.1)

    def stop_controller(self, fl_ctx: FLContext) -> None:
        """Nothing is kept."""

    @property
    def _abandoned(self) -> bool:
        return time.monotonic() - self._followed > self._network.patience_minutes * 60

    def _hear(self, topic: str, request: Shareable, fl_ctx: FLContext) -> Shareable:
        site = fl_ctx.get_peer_context().get_identity_name()
        reply = self._exchange.hear(site, Request.model_validate(request[TOPIC]))
        return Shareable({TOPIC: reply.model_dump()})

    def _follow(self, topic: str, order: Any, fl_ctx: FLContext) -> dict[str, Any]:
        self._followed = time.monotonic()
        return self._exchange.follow(Order.model_validate(order)).model_dump(mode="json")

    def _end(self, topic: str, nothing: Any, fl_ctx: FLContext) -> dict[str, Any]:
        self._ended = True
        return {}
