"""`omopfed federate`: audit the sites, train, and publish the models and their report."""

import shutil
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from contracts.contract import Contract, load_contract
from contracts.exits import DONE, REFUSED
from contracts.publishing import publish, workspace
from contracts.release import Refusal, digest
from contracts.study import FEDERATION, Study
from federation.audit import Audit, audit
from federation.engine import Engine, Transcript
from federation.local import LocalEngine
from federation.plan import EXTRAS, PRIVATE_SCHEDULE, Plan
from federation.report.document import Record, build_report
from federation.report.writing import last_lines, write_report
from federation.site import MODELS_FOLDER
from vocab.errors import InputError, closest


@dataclass(frozen=True)
class Options:
    engine: str = "local"
    plan: dict[str, Any] = field(default_factory=dict)  # The settings that the user gave.
    accept_waivers: Sequence[str] = ()
    accept_difference: Sequence[str] = ()
    extras: Sequence[str] = EXTRAS
    shadows: int = 4


def federate(study: Study, options: Options) -> int:
    contract, output = load_contract(study.root), study.output(FEDERATION)
    plan = Plan.model_validate(
        {"contract_sha256": contract.sha256, "seed": contract.seed, **options.plan}
    )
    try:
        with workspace(output) as work, _engine(study, plan, options, work) as engine:
            record = _study(engine, contract, plan, options)
            built = work / "built"
            built.mkdir()
            if isinstance(engine, LocalEngine):
                record = _with_extras(engine, record, options)
            report = build_report(record)
            write_report(built, report)
            if isinstance(engine, LocalEngine):
                _hand_out_models(engine, record.plan, built)
            publish(built, output)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return REFUSED
    print(last_lines(report, output))
    return DONE


def _progress(step: str) -> None:
    print(f"  {step}", flush=True)


def _engine(
    study: Study, plan: Plan, options: Options, work: Path
) -> AbstractContextManager[Engine]:
    if options.engine == "local":
        return nullcontext(LocalEngine(study, work / "models", _progress))
    from federation.network.engine import open_engine

    return open_engine(study, plan, _progress)


def _study(engine: Engine, contract: Contract, plan: Plan, options: Options) -> Record:
    """All that every engine does."""
    differing = (each.rpartition(":")[0] for each in options.accept_difference)
    for site in {*plan.leave_out, *options.accept_waivers, *differing} - set(engine.sites):
        raise InputError(f"There is no site {site}{closest(site, engine.sites)}.")
    introductions = engine.run("introduce", plan)
    audited = audit(introductions, contract, options.accept_waivers, options.accept_difference)
    plan = _settled(plan, audited)
    print(f"Federation of sites {', '.join(plan.releases)}: every release passes the audit")
    if plan.private:
        _progress(
            f"{', '.join(audited.with_budget)} set a privacy budget, so training is by DP-SGD"
        )
    trained = engine.run("train", plan)
    transcript = Transcript(introductions.messages + trained.messages, trained.costs)
    return Record(contract, plan, options.engine, audited, transcript)


def _settled(plan: Plan, audited: Audit) -> Plan:
    """Fit the plan to the sites, and name it by all that decides its result."""
    settings, asked = plan.model_dump(), plan.model_fields_set
    if audited.with_budget:
        if "rf" in plan.models and "models" in asked:
            raise InputError(
                f"Site {audited.with_budget[0]} has a privacy budget, under which training is by "
                "DP-SGD only. A forest cannot be trained so. Use --models lr,mlp."
            )
        settings |= {name: value for name, value in PRIVATE_SCHEDULE.items() if name not in asked}
        settings |= {"private": True, "models": [name for name in plan.models if name != "rf"]}
    data = {site: each["tensors_sha256"] or each["run"] for site, each in audited.manifests.items()}
    runs = {site: each["run"] for site, each in audited.manifests.items()}
    return Plan.model_validate(settings | {"id": digest([settings, data])[:12], "releases": runs})


def _with_extras(engine: LocalEngine, record: Record, options: Options) -> Record:
    """No budget pays for these, so a study under one has none."""
    if record.plan.private:
        return record
    from federation.extras import Extras

    extras = Extras(engine.results, record.plan, _progress, record.transcript)
    steps = {
        "pooled": extras.pool,
        "unseen": extras.leave_sites_out,
        "epsilon": extras.try_budgets,
        "attack": lambda: extras.attack(options.shadows),
    }
    chosen = [name for name in steps if name in options.extras]
    for name in chosen:
        steps[name]()
    return replace(record, extras=chosen)


def _hand_out_models(engine: LocalEngine, plan: Plan, built: Path) -> None:
    """Give each site its adapted models, and the coordinator those with nothing of any one site."""
    from federation.models import load_model, save_model

    first, work = next(iter(engine.results.items()))
    for path in (engine.models / first).glob("*.safetensors"):
        save_model(built / path.name, replace(load_model(path), own={}), work.layout)
    with ExitStack() as locks:
        targets = {site: engine.study.site_folder(site) / MODELS_FOLDER for site in plan.releases}
        asides = {site: locks.enter_context(workspace(each)) for site, each in targets.items()}
        for site, aside in asides.items():
            shutil.move(engine.models / site, aside / "built")
        for site, aside in asides.items():
            publish(aside / "built", targets[site])
