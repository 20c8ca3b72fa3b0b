"""The release format: tensors, and a manifest that ties them to what was checked."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from contracts.contract import Contract
from contracts.formats import Format, NewerFormat
from contracts.formats import digest as digest
from vocab.errors import InputError

RELEASE = Format("release", 1, "Run the site again.")  # Of the tensors and their manifest.
LATEST_RUN = Format("marker of a run", 1, "Run the site again.")
TENSORS = "release/features.safetensors"
MANIFEST = "release/manifest.json"
SHARED_REPORT = "share/report.json"


class Refusal(Exception):
    """A site has no release that may be trained on. The message says why."""


@dataclass(frozen=True)
class Tensors:
    """Patient-level data, a row for each index stay."""

    features: NDArray[np.float64]  # Unscaled, NaN for missing; columns as in the manifest.
    labels: NDArray[np.int64]
    patients: NDArray[np.int64]  # Each row's index into patient_keys.
    patient_keys: NDArray[np.int64]  # Pseudonyms, which stay the same when the extract grows.


class Stamp(BaseModel):
    """Names one version of a contract or vocabulary."""

    name: str
    version: str
    sha256: str


class Manifest(BaseModel):
    """What a release is, and what it was made from. It may leave the site."""

    format: int = RELEASE.version
    site: str
    name: str
    source: str
    synthetic: bool
    governance: dict[str, Any]
    run: datetime
    contract: Stamp
    vocabulary: Stamp
    inputs_sha256: str
    verdict_sha256: str
    tensors_sha256: str = ""
    columns: list[str]
    stays: int | None  # Rounded.
    unavailable: list[str]
    waivers: dict[str, str]


@dataclass(frozen=True)
class Release:
    """A release that has passed the audit."""

    manifest: Manifest
    tensors: Tensors


def latest_run_marker(output: Path) -> Path:
    """Holds the time of a site's newest run. It lies outside the folder that a backup restores."""
    return output.with_name(f".{output.name}.latest")


def last_pass(output: Path) -> Path:
    """Holds a site's last passing run, for as long as its newer ones fail."""
    return output.with_name(f"{output.name}.last-pass")


def write_release(output: Path, tensors: Tensors, manifest: Manifest) -> str:
    """Write a release into a site's output folder, and return the manifest's hash."""
    data = RELEASE.as_tensors(vars(tensors), {})
    sealed = manifest.model_copy(update={"tensors_sha256": digest(data)})
    text = sealed.model_dump_json(indent=2).encode()
    (output / TENSORS).parent.mkdir()
    (output / TENSORS).write_bytes(data)
    (output / MANIFEST).write_bytes(text)
    return digest(text)


def open_release(output: Path, contract: Contract) -> Release:
    """Audit the release in a site's output folder, such as out/B, and return it."""
    if not (output / SHARED_REPORT).exists():
        raise Refusal("it has not been run")
    try:
        return _audited(output, contract)
    except NewerFormat as error:
        raise Refusal(str(error).removesuffix(".")) from None
    except InputError, OSError, ValueError, LookupError, TypeError:
        raise Refusal("its release is incomplete or was altered after it was checked") from None


def _audited(output: Path, contract: Contract) -> Release:
    report = json.loads((output / SHARED_REPORT).read_bytes())
    if report["verdict"] != "pass":
        raise Refusal(f"its last run failed the contract (see {output}/share/index.html)")
    text, data = (output / MANIFEST).read_bytes(), (output / TENSORS).read_bytes()
    RELEASE.require_known(json.loads(text)["format"], output / MANIFEST)
    manifest = Manifest.model_validate_json(text)
    if manifest.site != output.name:
        raise Refusal(f"its folder holds the release of site {manifest.site}")
    if manifest.run < _newest_run(output, report):
        raise Refusal("its release is stale: the site has a newer run")
    sealed = (report["manifest_sha256"], manifest.tensors_sha256, manifest.verdict_sha256)
    if sealed != (digest(text), digest(data), digest(report["checks"])):
        raise Refusal("its release was altered after it was checked")
    if manifest.contract.sha256 != contract.sha256:
        made_under = f"{manifest.contract.name} {manifest.contract.version}"
        hashes = f"hash {manifest.contract.sha256[:8]}, not {contract.sha256[:8]}"
        raise Refusal(f"its release was made under another contract ({made_under}, {hashes})")
    return Release(manifest, Tensors(**RELEASE.read_tensors(output / TENSORS, data)[0]))


def _newest_run(output: Path, report: dict[str, Any]) -> datetime:
    marker = latest_run_marker(output)
    try:
        runs = [report["run"], *([LATEST_RUN.read_json(marker)["run"]] if marker.exists() else [])]
    except InputError as error:
        raise Refusal(str(error).removesuffix(".")) from None
    return max(datetime.fromisoformat(run) for run in runs)
