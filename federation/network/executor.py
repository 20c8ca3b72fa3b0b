"""A site's NVFlare job: a Participant. It takes no setting from the job, and has no plain mode."""

from contextlib import suppress
from functools import partial

from nvflare.apis.executor import Executor
from nvflare.apis.fl_context import FLContext
from nvflare.apis.shareable import Shareable
from nvflare.apis.signal import Signal

from federation.network.cipher import Cipher
from federation.network.control_log import ControlLog
from federation.network.job import SERVER, TOPIC
from federation.network.kits import WORKSPACE, Kit
from federation.network.link import Ended, Link
from federation.network.messages import Reply, Request
from federation.network.participant import Participant
from federation.network.parties import own_study
from federation.network.sent import STUDY_LOG, SentLog


class StudyExecutor(Executor):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._control_log = ControlLog()

    def handle_event(self, event_type: str, fl_ctx: FLContext) -> None:
        self._control_log.handle_event(event_type, fl_ctx)

    def execute(
        self, task_name: str, shareable: Shareable, fl_ctx: FLContext, abort_signal: Signal
    ) -> Shareable:
        kit, study = Kit.at(WORKSPACE), own_study()
        sites = kit.network.sites
        log = SentLog(study.site_folder(kit.party) / STUDY_LOG, kit.network.address)
        link = Link(partial(_send, fl_ctx, abort_signal), log)
        cipher = Cipher(kit.key_file.read_bytes(), len(sites))
        with suppress(Ended):
            Participant(study, kit.party, sites, cipher, link).serve()
        return Shareable()


def _send(
    fl_ctx: FLContext, abort_signal: Signal, request: Request, seconds: float
) -> Reply | None:
    if abort_signal.triggered:
        raise Ended
    message = Shareable({TOPIC: request.model_dump()})
    replies = fl_ctx.get_engine().send_aux_request(
        [SERVER], TOPIC, message, seconds, fl_ctx, optional=True
    )
    reply = replies.get(SERVER, {}).get(TOPIC)
    return Reply.model_validate(reply) if reply else None
