"""The one job that the network runs. It is the same for every study, and names installed code."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

CONTROLLER = "federation.network.controller.StudyController"
EXECUTOR = "federation.network.executor.StudyExecutor"
TOPIC = "omopfed"  # Of the job, its one task, its messages, and the command that follows it.
END = "end"
SERVER = "server"  # NVFlare's name for the coordinator.

SITE_FILE = "config/config_fed_client.json"
SITE_APP = {
    "format_version": 2,
    "executors": [{"tasks": [TOPIC], "executor": {"path": EXECUTOR}}],
}
COORDINATOR_FILE = "config/config_fed_server.json"
COORDINATOR_APP = {
    "format_version": 2,
    "server": {"task_request_interval": 0.2},
    "workflows": [{"id": TOPIC, "path": CONTROLLER}],
}


def write_job(folder: Path, sites: Sequence[str]) -> None:
    meta = {
        "name": TOPIC,
        "deploy_map": {"coordinator": [SERVER], "site": list(sites)},
        "min_clients": len(sites),
        "mandatory_clients": list(sites),
    }
    write_json(folder / "meta.json", meta)
    write_json(folder / "coordinator" / COORDINATOR_FILE, COORDINATOR_APP)
    write_json(folder / "site" / SITE_FILE, SITE_APP)


def write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, indent=2))
