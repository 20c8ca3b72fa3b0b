"""One site's part in a study. It reads only the site's own files, and the coordinator's plan."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from contracts.contract import load_contract
from contracts.release import Refusal, open_release
from contracts.study import Study
from federation.engine import Phase
from federation.operations import Mark, Program, Publish
from federation.plan import Plan


@dataclass(frozen=True)
class Here:
    """What the site itself supplies. None of it may come from the coordinator."""

    study: Study
    code: str
    models: Path  # A folder to save the models in, which need not exist yet.
    # The ledger charges an attempt once. Repeat it only to replay that attempt's own journal.
    attempt: str = field(default_factory=lambda: secrets.token_hex(8))


def program(phase: Phase, here: Here, plan: Plan) -> Program[Any]:
    contract = load_contract(here.study.root)
    if phase == "introduce":
        try:
            release = open_release(here.study.output(here.code), contract)
            yield Publish("site", {"manifest": release.manifest.model_dump(mode="json")})
        except Refusal as refusal:
            yield Publish("refusal", {"reason": str(refusal)})
        return
    from federation.fedavg import Schedule, fedavg
    from federation.inputs import input_names, prepare
    from federation.models import ARCHITECTURES
    from federation.splits import split

    release = open_release(here.study.output(here.code), contract)
    parts = split(release.tensors, plan.seed, here.study.site_folder(here.code))
    yield Mark("mlp federated")
    schedule = Schedule(plan.rounds, plan.local_epochs, plan.seed)
    model = yield from fedavg(prepare(release, parts, contract), ARCHITECTURES["mlp"], schedule)
    here.models.mkdir(parents=True, exist_ok=True)
    model.save(here.models / "mlp.safetensors", input_names(contract), contract.sha256)
