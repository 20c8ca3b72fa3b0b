"""What a kit allows: the files of its `local` folder, which NVFlare enforces."""

from typing import Any

from federation.network.cipher import MOST_SITES
from federation.network.job import CONTROLLER, EXECUTOR
from federation.network.kits import LOOPBACK, WORKSPACE, Kit

_STOCK = "nvflare.app_common"
_STORAGE = f"{_STOCK}.storages.filesystem_storage.FilesystemStorage"

# Whatever is not listed is refused: custom code, shell commands, downloads and remote shutdown.
_RIGHTS = dict.fromkeys(("submit_job", "manage_job", "app_command", "view"), "any")

_LINKS = {
    "allow_adhoc_conns": False,
    # By default a reply still on its way is sent again every 5 seconds, which chokes a slow link.
    "streaming_retry_wait": 60,
    "streaming_retry_timeout": 1,
    # A party's job talks to its parent process through a port on loopback. NVFlare leaves that
    # port open to every user of the machine unless it too asks for a certificate.
    "internal": {
        "scheme": "http",
        "resources": {"host": LOOPBACK, "connection_security": "mtls"},
    },
}

_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"log": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {"root": {"level": "INFO", "handlers": ["log"]}},
}

_SITE = {
    "class_allow_list": [EXECUTOR],
    "client": {"communication_timeout": 10, "maint_msg_timeout": 10},
    "app_validator": {"path": "federation.network.guard.Guard"},
    "components": [
        {
            "id": "resource_manager",
            "path": f"{_STOCK}.resource_managers.list_resource_manager.ListResourceManager",
            "args": {"resources": {}},
        },
        {"id": "process_launcher", "path": "federation.network.launchers.SiteLauncher"},
        {"id": "control_log", "path": "federation.network.control_log.ControlLog"},
    ],
}

_COORDINATOR = {
    "class_allow_list": [CONTROLLER],
    "servers": [
        {
            "admin_storage": "transfer",
            "admin_timeout": 3.5,  # For a site to answer. The console waits 5 seconds in all.
            "max_num_clients": MOST_SITES,
            "check_engine_frequency": 1,
        }
    ],
    "snapshot_persistor": {
        "path": f"{_STOCK}.state_persistors.storage_state_persistor.StorageStatePersistor",
        "args": {
            "uri_root": "/",
            "storage": {"path": _STORAGE, "args": {"root_dir": f"{WORKSPACE}/snapshots"}},
        },
    },
    "components": [
        {
            "id": "job_scheduler",
            "path": f"{_STOCK}.job_schedulers.job_scheduler.DefaultJobScheduler",
            # A study that resumes need not wait for the job before it to wind down.
            "args": {"max_jobs": 4, "max_schedule_count": 3, "min_schedule_interval": 1},
        },
        {
            "id": "job_manager",
            "path": "nvflare.apis.impl.job_def_manager.SimpleJobDefManager",
            "args": {"uri_root": f"{WORKSPACE}/jobs", "job_store_id": "job_store"},
        },
        {"id": "job_store", "path": _STORAGE},
        {"id": "process_launcher", "path": "federation.network.launchers.CoordinatorLauncher"},
    ],
}


def local_files(kit: Kit) -> dict[str, Any]:
    locked = {"class_list_enforcement_mode": "enforce", "allow_log_streaming": False}
    rights = _RIGHTS | {"byoc": "none"}
    resources = _COORDINATOR if kit.coordinates else _SITE
    return {
        "resources.json": {"format_version": 2, **locked, **resources},
        "authorization.json": {"format_version": "1.0", "permissions": {"lead": rights}},
        "comm_config.json": _LINKS,
        "log_config.json": _LOGGING,
    }
