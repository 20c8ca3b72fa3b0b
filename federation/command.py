"""`omopfed federate`: audit the releases, train, and publish the models and their report."""

import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from contracts.contract import Contract, load_contract
from contracts.exits import DONE, REFUSED
from contracts.pages import figure, write_page
from contracts.publishing import publish, workspace
from contracts.release import Refusal, Release, digest
from contracts.spreadsheets import as_csv
from contracts.study import FEDERATION, Study
from federation.audit import audit

FORMAT = 1
TEMPLATE = Path(__file__).with_name("report.html")


@dataclass(frozen=True)
class Options:
    models: Sequence[str] = ("lr", "mlp")
    rounds: int = 20
    local_epochs: int = 1
    leave_out: Sequence[str] = ()
    accept_waivers: Sequence[str] = ()


def federate(study: Study, options: Options) -> int:
    contract = load_contract(study.root)
    try:
        releases = audit(study, contract, options.leave_out, options.accept_waivers)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return REFUSED
    print(f"Federation of sites {', '.join(releases)}: every release passes the audit", flush=True)
    output = study.output(FEDERATION)
    with workspace(output) as work:
        built = work / "built"
        built.mkdir()
        report = _about(releases, contract, options) | _train(
            study, releases, contract, options, built
        )
        write_page(built, TEMPLATE, report)
        for table in ("metrics", "training"):
            (built / f"{table}.csv").write_text(as_csv(list(report[table][0]), report[table]))
        publish(built, output)
    print(_summary(report, output))
    return DONE


def _train(
    study: Study, releases: dict[str, Release], contract: Contract, options: Options, into: Path
) -> dict[str, Any]:
    # PyTorch takes seconds to load, which a refusal should not wait for.
    import torch

    from federation.experiment import Experiment
    from federation.fedavg import Schedule
    from federation.inputs import feature_means, input_names, prepare
    from federation.local import LocalEngine
    from federation.splits import split

    torch.set_num_threads(1)  # Faster for batches this small, and the same on every machine.
    sites = {
        site: prepare(
            release, split(release.tensors, contract.seed, study.site_folder(site)), contract
        )
        for site, release in releases.items()
    }
    engine = LocalEngine()
    means = engine.run({site: feature_means(each.tensors) for site, each in releases.items()})
    experiment = Experiment(
        sites, Schedule(options.rounds, options.local_epochs, contract.seed), engine
    )
    experiment.run(options.models, lambda step: print(f"  {step}", flush=True))
    for name, model in experiment.federated.items():
        model.save(into / f"{name}.safetensors", input_names(contract), contract.sha256)
    return {
        "feature_means": dict(zip(contract.columns, next(iter(means.values())), strict=True)),
        "site_only_auroc": experiment.site_only_auroc(),
        "metrics": experiment.metrics,
        "training": experiment.training,
        "validation_losses": {name: model.losses for name, model in experiment.federated.items()},
        "published": engine.published,
    }


def _about(releases: dict[str, Release], contract: Contract, options: Options) -> dict[str, Any]:
    manifests = [release.manifest for release in releases.values()]
    identity = [contract.sha256, asdict(options), [each.tensors_sha256 for each in manifests]]
    return {
        "format": FORMAT,
        "id": digest(identity)[:12],
        "contract": {"name": contract.name, "version": contract.version, "sha256": contract.sha256},
        "seed": contract.seed,
        "options": asdict(options),
        "synthetic": any(each.synthetic for each in manifests),
        "sites": [each.model_dump(mode="json") for each in manifests],
    }


def _summary(report: dict[str, Any], output: Path) -> str:
    lines = []
    for model in report["options"]["models"]:
        within = [
            row for row in report["metrics"] if (row["model"], row["site"]) == (model, "within")
        ]
        scores = ", ".join(f"{row['training']} {figure(row['auroc'], 'score')}" for row in within)
        lines.append(f"  {model}: AUROC within sites: {scores}")
    stays = sum(site["stays"] for site in report["sites"])
    kind = "synthetic stays" if report["synthetic"] else "stays"
    trained = f"Trained on about {stays:,} {kind} at {len(report['sites'])} sites."
    return "\n".join([*lines, f"{trained} Open {output}/index.html"])
