"""One site's part in a study. It reads only the site's own files, and the coordinator's plan."""

import json
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from contracts.contents import newer_opt_outs
from contracts.contract import Contract, load_contract
from contracts.privacy import Privacy, read_privacy
from contracts.release import SHARED_REPORT, Refusal, Release, Tensors, open_release
from contracts.study import Study
from federation.engine import Phase
from federation.figures import JOINT_TOPICS
from federation.operations import Program, Publish, only
from federation.plan import MODELS, Plan
from federation.summaries import summarise

MODELS_FOLDER, OWN_METRICS = "models", "metrics.csv"  # In the site's folder, and in that one.
# What a manifest says of the data, and a privacy budget therefore keeps back.
OF_THE_DATA = ("stays", "inputs_sha256", "verdict_sha256", "tensors_sha256")


@dataclass(frozen=True)
class Here:
    """What the site itself supplies. None of it may come from the coordinator."""

    study: Study
    code: str
    models: Path  # A folder to save the models in, which need not exist yet.
    # The ledger charges an attempt once. Repeat it only to replay that attempt's own journal.
    attempt: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def folder(self) -> Path:
        return self.study.site_folder(self.code)


@dataclass(frozen=True)
class Site:
    """A site whose release is fit to train on."""

    here: Here
    contract: Contract
    release: Release
    privacy: Privacy

    def speaking(self, program: Program[Any], plan: Plan) -> Program[Any]:
        """Publish only what the site allows. The first site says what all would say alike."""
        first = self.here.code == min(plan.releases, default=None)
        return only(lambda t: first if t in JOINT_TOPICS else self.privacy.allows(t), program)


def program(phase: Phase, here: Here, plan: Plan) -> Program[Any]:
    if phase == "introduce":
        try:
            site = open_site(here, plan)
            yield from site.speaking(_introduce(site), plan)
        except Refusal as refusal:
            yield Publish("refusal", {"reason": str(refusal)})
        return None
    # PyTorch takes seconds to load, which a refusal should not wait for.
    from federation.training import train

    site = open_site(here, plan)
    if plan.releases.get(here.code) != site.release.manifest.model_dump(mode="json")["run"]:
        raise Refusal("it has been run again since the audit. Start the study again")
    if site.privacy.epsilon and not plan.private:
        raise Refusal("it has a privacy budget, and the plan asks for exact sums")
    if plan.private and "rf" in plan.models:
        raise Refusal("a forest cannot be trained under a privacy budget")
    return (yield from site.speaking(train(site, plan), plan))


def open_site(here: Here, plan: Plan) -> Site:
    contract = load_contract(here.study.root)
    if plan.contract_sha256 != contract.sha256:
        hashes = f"hash {contract.sha256[:8]}, not {plan.contract_sha256[:8]}"
        raise Refusal(f"it accepts another contract than the study's ({hashes})")
    release = open_release(here.study.output(here.code), contract)
    _check_learnable(release.tensors, contract)
    settings = here.folder / "site.yaml"
    if not settings.exists():
        raise Refusal(f"there is no {settings} to say what it may send")
    if newer_opt_outs(settings, here.study.output(here.code)):
        raise Refusal("its release is stale: its opt-outs have changed since its run")
    _check_replaceable(here.folder / MODELS_FOLDER)
    return Site(here, contract, release, read_privacy(settings))


def _check_learnable(tensors: Tensors, contract: Contract) -> None:
    if not len(tensors.labels):
        raise Refusal("it has no eligible stays. See the cohort's flow in its report")
    for label, kind in ((1, "positive"), (0, "negative")):
        if label not in tensors.labels:
            raise Refusal(f"it has no {kind} case: no stay has {contract.label.name} = {label}")
    if infinite := np.flatnonzero(np.isinf(tensors.features).any(axis=0)).tolist():
        names = ", ".join(contract.columns[place] for place in infinite)
        raise Refusal(f"it has values that are not finite in {names}")


def _check_replaceable(folder: Path) -> None:
    """A study replaces the whole folder, so it must hold nothing but an earlier study's files."""
    ours = {OWN_METRICS, *(f"{name}.safetensors" for name in MODELS)}
    if any(path.name not in ours and path.name[0] != "." for path in folder.glob("*")):
        raise Refusal(
            f"{folder} holds other files than a study's, and would be replaced. Move them"
        )


def _introduce(site: Site) -> Program[None]:
    here, privacy = site.here, site.privacy
    manifest = site.release.manifest.model_dump(mode="json")
    if privacy.epsilon:
        from federation.privacy.ledger import Ledger

        Ledger(here.folder, privacy).check(here.attempt)
        manifest |= dict.fromkeys(OF_THE_DATA)
    yield Publish("site", {"manifest": manifest, "has_budget": bool(privacy.epsilon)})
    yield Publish("summary", summarise(site.release.tensors, site.contract))
    shared = json.loads((here.study.output(here.code) / SHARED_REPORT).read_bytes())
    yield Publish("cohort", {"flow": shared["flow"]})
