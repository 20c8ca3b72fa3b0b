"""NVFlare's launchers of a job's process, mended for folders whose names hold a space or quote."""

import shlex
import sys
from pathlib import Path
from typing import Any

from nvflare.apis.fl_context import FLContext
from nvflare.app_common.job_launcher.process_launcher import ProcessJobLauncher
from nvflare.utils.job_launcher_utils import generate_client_command, generate_server_command

from federation.network.kits import WORKSPACE


class SiteLauncher(ProcessJobLauncher):  # type: ignore[misc]
    def get_command(self, job_meta: dict[str, Any], fl_ctx: FLContext) -> str:
        return _splittable(generate_client_command(fl_ctx))


class CoordinatorLauncher(ProcessJobLauncher):  # type: ignore[misc]
    def get_command(self, job_meta: dict[str, Any], fl_ctx: FLContext) -> str:
        return _splittable(generate_server_command(fl_ctx))


def _splittable(command: str) -> str:
    arguments = command.removeprefix(sys.executable).replace(str(Path.cwd()), str(WORKSPACE))
    return shlex.quote(sys.executable) + arguments
