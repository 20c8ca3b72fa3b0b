"""A network's description, and the kit that lets one party join it."""

import re
from dataclasses import dataclass
from datetime import datetime
from ipaddress import IPv4Address
from pathlib import Path
from typing import Self

from cryptography import x509
from pydantic import Field, field_validator

from contracts.documents import Document, read_document
from contracts.study import FEDERATION, Study
from federation.network.cipher import MOST_SITES
from vocab.errors import InputError, closest

COORDINATOR = "coordinator"
OPERATOR = "operator@omopfed.invalid"  # NVFlare wants whoever submits jobs to have an address.
LOOPBACK = "127.0.0.1"
DESCRIPTION = "kit.yaml"
# A party runs in its kit's folder. This name for it survives a move, and needs no quoting.
WORKSPACE = Path("/proc/self/cwd")
FEWEST_SITES = 3
RESERVED = (COORDINATOR, FEDERATION, "server", "localhost")


class Network(Document):
    """The one file from which every kit is made."""

    coordinator: str
    """The name or IPv4 address by which the hospitals reach it."""
    port: int = Field(default=8002, ge=1, le=65535)
    """The coordinator's TCP port."""
    sites: tuple[str, ...]
    """Each as its folder under `sites/` is called."""
    patience_minutes: float = Field(default=30, gt=0, allow_inf_nan=False)
    """How long a study waits while no site gets further."""

    @field_validator("coordinator")
    @classmethod
    def _a_host(cls, host: str) -> str:
        label = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
        if not re.fullmatch(rf"{label}(\.{label})*", host):
            raise ValueError("give a host name or an IPv4 address alone, such as fl.example.org")
        return host

    @field_validator("sites")
    @classmethod
    def _a_safe_set(cls, sites: tuple[str, ...]) -> tuple[str, ...]:
        return checked_sites(sites)

    @property
    def on_loopback(self) -> bool:
        try:
            return IPv4Address(self.coordinator).is_loopback
        except ValueError:
            return self.coordinator.lower() == "localhost"

    @property
    def address(self) -> str:
        return f"{self.coordinator}:{self.port}"


def checked_sites(sites: tuple[str, ...]) -> tuple[str, ...]:
    for site in sites:
        if not re.fullmatch("[A-Za-z0-9][A-Za-z0-9_-]{0,63}", site) or site.lower() in RESERVED:
            raise ValueError(
                f"a site cannot be called `{site}`: use letters, digits, - and _, and none of "
                + ", ".join(RESERVED)
            )
        if sites.count(site) > 1:
            raise ValueError(f"site {site} is listed twice")
    if len(sites) < FEWEST_SITES:
        raise ValueError(
            f"a network needs at least {FEWEST_SITES} sites, because with two, each could "
            "subtract its own part from a total and learn the other's"
        )
    if len(sites) > MOST_SITES:
        raise ValueError(f"a network has at most {MOST_SITES} sites")
    return tuple(sorted(sites))


class Description(Document):
    party: str
    network: Network


@dataclass(frozen=True)
class Kit:
    """One party's certificates, key and settings. NVFlare works and logs in the same folder."""

    folder: Path
    party: str
    network: Network

    @classmethod
    def at(cls, folder: Path) -> Self:
        description = read_document(folder / DESCRIPTION, Description)
        return cls(folder, description.party, description.network)

    @property
    def coordinates(self) -> bool:
        return self.party == COORDINATOR

    @property
    def title(self) -> str:
        return "The coordinator" if self.coordinates else f"Site {self.party}"

    @property
    def role(self) -> str:
        """What NVFlare calls this party, in the names of its files and modules."""
        return "server" if self.coordinates else "client"

    @property
    def startup(self) -> Path:
        return self.folder / "startup"

    @property
    def operator(self) -> Path:
        """The coordinator's kit holds a second one, with which jobs are signed and submitted."""
        return self.folder / "operator"

    @property
    def key_file(self) -> Path:
        """The secret key at a site, and at the coordinator only the scheme's parameters."""
        return self.startup / f"{self.role}_context.tenseal"

    @property
    def log(self) -> Path:
        return self.folder / "log.txt"

    @property
    def expires(self) -> datetime:
        root = x509.load_pem_x509_certificate((self.startup / "rootCA.pem").read_bytes())
        return root.not_valid_after_utc


def kits_folder(study: Study) -> Path:
    return study.root / "kits"


def find_kits(study: Study) -> dict[str, Kit]:
    """The kits in a study folder, the coordinator's first."""
    kits: dict[str, Kit] = {}
    for path in sorted(kits_folder(study).glob(f"*/{DESCRIPTION}")):
        kit = Kit.at(path.parent)
        if kit.party != kit.folder.name:
            proper = kit.folder.with_name(kit.party)
            raise InputError(f"{kit.folder} holds another party's kit. It belongs at {proper}.")
        kits[kit.party] = kit
    return dict(sorted(kits.items(), key=lambda item: item[0] != COORDINATOR))


def choose_kits(study: Study, parties: list[str]) -> list[Kit]:
    """The named parties' kits, or with no names all that are here."""
    kits = find_kits(study)
    if not kits:
        raise InputError(
            "This folder has no kit. Put the one that you were sent in kits/, as kits/SITE or "
            f"kits/{COORDINATOR}, or make kits with `omopfed network provision`."
        )
    for party in set(parties) - set(kits):
        raise InputError(f"There is no kit kits/{party}{closest(party, kits)}.")
    return [kit for party, kit in kits.items() if party in parties or not parties]
