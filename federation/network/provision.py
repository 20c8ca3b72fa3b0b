"""Making a network's kits with NVFlare's provisioner, and locking them."""

import logging
import secrets
import shutil
from pathlib import Path

import yaml
from nvflare.lighter.constants import CtxKey
from nvflare.lighter.entity import Project
from nvflare.lighter.impl.cert import CertBuilder
from nvflare.lighter.impl.signature import SignatureBuilder
from nvflare.lighter.impl.static_file import StaticFileBuilder
from nvflare.lighter.impl.workspace import WorkspaceBuilder
from nvflare.lighter.provisioner import Provisioner
from nvflare.lighter.spec import Builder, ProvisionContext

from contracts.publishing import publish
from federation.network.cipher import new_keys
from federation.network.job import write_json
from federation.network.kits import (
    COORDINATOR,
    DESCRIPTION,
    LOOPBACK,
    OPERATOR,
    Description,
    Kit,
    Network,
)
from federation.network.policy import local_files


def provision(network: Network, target: Path, work: Path) -> list[Kit]:
    """Make a kit for each party, with new keys. The authority's own key is left in `work`."""
    project = _project(network)
    builders = [
        WorkspaceBuilder(),
        StaticFileBuilder(config_folder="config", scheme="http", require_signed_jobs=True),
        CertBuilder(),
        _Locks(network),
        SignatureBuilder(),
    ]
    quiet = logging.getLogger(__name__)
    made = Provisioner(str(work), builders).provision(project, logger=quiet)
    kits = Path(made[CtxKey.CURRENT_PROD_DIR])
    (kits / project.get_server().name).rename(kits / COORDINATOR)
    (kits / OPERATOR).rename(Kit.at(kits / COORDINATOR).operator)
    publish(kits, target)
    return [Kit.at(target / party) for party in (COORDINATOR, *network.sites)]


def _project(network: Network) -> Project:
    project = Project(f"omopfed-{secrets.token_hex(4)}", "An omopfed study")
    # NVFlare listens on every interface unless its server is called localhost.
    name = "localhost" if network.on_loopback else COORDINATOR
    host = LOOPBACK if network.on_loopback else network.coordinator
    hosts = {"default_host": host, "host_names": [LOOPBACK]}
    project.set_server(name, COORDINATOR, {"fed_learn_port": network.port, **hosts})
    project.add_admin(OPERATOR, COORDINATOR, {"role": "lead", "connect_to": LOOPBACK})
    for site in network.sites:
        project.add_client(site, "hospital", {})
    return project


class _Locks(Builder):  # type: ignore[misc]
    """Adds the keys, and replaces the stock settings, which allow far more than a study needs."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def build(self, project: Project, ctx: ProvisionContext) -> None:
        secret, parameters = new_keys()
        self._lock(Path(ctx.get_ws_dir(project.get_server())), COORDINATOR, parameters)
        for client in project.get_clients():
            self._lock(Path(ctx.get_ws_dir(client)), client.name, secret)
        for unused in ("*/**/*.sh", "*/**/*.ipynb", "*/**/readme.txt"):
            for path in Path(ctx.get_wip_dir()).glob(unused):
                path.unlink()

    def _lock(self, folder: Path, party: str, key: bytes) -> None:
        kit = Kit(folder, party, self._network)
        kit.key_file.write_bytes(key)
        description = Description(party=party, network=self._network).model_dump(mode="json")
        (folder / DESCRIPTION).write_text(yaml.safe_dump(description, sort_keys=False))
        shutil.rmtree(folder / "local")
        for name, content in local_files(kit).items():
            write_json(folder / "local" / name, content)
