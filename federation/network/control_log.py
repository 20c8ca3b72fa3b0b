"""Logging NVFlare's own messages at a site: signing in, heartbeats, and the state of jobs."""

from nvflare.apis.event_type import EventType
from nvflare.apis.fl_component import FLComponent
from nvflare.apis.fl_context import FLContext
from nvflare.fuel.f3.cellnet.defs import CellChannel, MessageHeaderKey
from nvflare.fuel.f3.message import Message
from nvflare.fuel.f3.streaming.stream_const import STREAM_ACK_TOPIC, StreamHeaderKey
from nvflare.fuel.utils import fobs

from federation.network.job import SERVER, TOPIC
from federation.network.kits import WORKSPACE, Kit
from federation.network.parties import own_study
from federation.network.sent import CONTROL_LOG, SentLog


class ControlLog(FLComponent):  # type: ignore[misc]
    """A site's process and its job's have a connection each, so each has one of these."""

    def __init__(self) -> None:
        super().__init__()
        kit = Kit.at(WORKSPACE)
        self._log = SentLog(own_study().site_folder(kit.party) / CONTROL_LOG, kit.network.address)

    def handle_event(self, event_type: str, fl_ctx: FLContext) -> None:
        if event_type in (EventType.SYSTEM_BOOTSTRAP, EventType.ABOUT_TO_START_RUN):
            cell = fl_ctx.get_engine().get_cell().core_cell
            cell.add_outgoing_request_filter("*", "*", self._record)
            cell.add_outgoing_reply_filter("*", "*", self._record)

    def _record(self, message: Message) -> None:
        header = message.get_header
        channel = header(StreamHeaderKey.CHANNEL) or header(MessageHeaderKey.CHANNEL)
        topic = header(StreamHeaderKey.TOPIC) or header(MessageHeaderKey.TOPIC)
        leaves = str(header(MessageHeaderKey.DESTINATION)).partition(".")[0] == SERVER
        of_the_study = (channel, topic) == (CellChannel.AUX_COMMUNICATION, TOPIC)
        receipt = header(MessageHeaderKey.TOPIC) == STREAM_ACK_TOPIC
        if leaves and not (of_the_study or receipt):
            payload = message.payload or b""
            raw = isinstance(payload, bytes | bytearray | memoryview)
            size = len(payload if raw else fobs.dumps(payload))
            self._log.add(f"nvflare {channel} {topic}", size)
