"""What a site's NVFlare process enforces beyond its stock settings."""

import json
from pathlib import Path
from typing import Any

from nvflare.apis.app_validation import AppValidator
from nvflare.lighter.tool_consts import NVFLARE_SIG_FILE, NVFLARE_SUBMITTER_CRT_FILE
from nvflare.private.defs import TrainingTopic
from nvflare.private.fed.client.client_req_processors import ClientRequestProcessors

from federation.network.job import SITE_APP, SITE_FILE
from federation.network.signing_in import name_no_outside_address

_JOB_REQUESTS = {
    TrainingTopic.CHECK_STATUS,
    TrainingTopic.CHECK_RESOURCE,
    TrainingTopic.CANCEL_RESOURCE,
    TrainingTopic.DEPLOY,
    TrainingTopic.START_JOB,
    TrainingTopic.NOTIFY_JOB_STATUS,
    TrainingTopic.ABORT,
}


class Guard(AppValidator):  # type: ignore[misc]
    """Accepts the one job that omopfed writes, and no other request from the coordinator."""

    def __init__(self) -> None:
        name_no_outside_address()
        # A site consults its authorization file only if the request asks it to. So the handlers
        # for shell commands, logs and the like are removed, and nothing rests on that file.
        handlers = ClientRequestProcessors.request_processors
        handlers[:] = [each for each in handlers if set(each.get_topics()) <= _JOB_REQUESTS]

    def validate(self, app_folder: str) -> tuple[str, dict[str, Any]]:
        """Return why a job is refused, or an empty text."""
        app = Path(app_folder)
        signing = (NVFLARE_SIG_FILE, NVFLARE_SUBMITTER_CRT_FILE)
        files = [path for path in app.rglob("*") if path.is_file() and path.name not in signing]
        if files != [app / SITE_FILE]:
            return "the job brings code or files of its own", {}
        if files[0].read_bytes() != json.dumps(SITE_APP, indent=2).encode():
            return "the job asks for something other than omopfed's encrypted study", {}
        return "", {}
