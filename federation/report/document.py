"""The report as JSON. Every figure in it is one that a site published, or follows from those."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from typing import Any

import numpy as np

from contracts.contract import Contract
from federation.audit import Audit
from federation.engine import Cost, Transcript
from federation.plan import Plan
from federation.report import plots

FORMAT = 1
TRAININGS = ("local", "pooled", "federated")
METRICS = (
    *("auroc", "pr_auc", "accuracy", "precision", "recall", "f1", "brier", "fpr", "fnr"),
    *("calibration_slope", "observed_to_expected", "prevalence", "gain"),
)
FIGURES = [name + end for name in METRICS for end in ("", "_low", "_high")]
SETTINGS = (
    *("rounds", "local_epochs", "seconds", "bytes_per_round", "kept_round", "rounds_to_converge"),
    *("hidden", "batch_size", "pace", "learning_rate", "weight_decay", "proximal"),
    *("server_optimiser", "ridge", "trees", "depth", "candidates", "min_leaf"),
    *("sample_rate", "clip"),
)
Json = dict[str, Any]


@dataclass(frozen=True)
class Record:
    """All that the coordinator knows of a study."""

    contract: Contract
    plan: Plan
    engine: str
    audit: Audit
    transcript: Transcript
    extras: Sequence[str] = ()

    def said(self, topic: str) -> list[Json]:
        return [{"site": each.site, **each.content} for each in self.transcript.on(topic)]

    def agreed(self, topic: str) -> list[Json]:
        """What one site said for all."""
        return [each.content for each in self.transcript.on(topic)]


def build_report(record: Record) -> Json:
    contract, plan, overall = record.contract, record.plan, record.agreed("overall")
    metrics, sites = _metrics(record), _sites(record)
    means = [each for said in record.agreed("means") for each in said["inputs"]]
    odds = [each for said in record.agreed("odds") for each in said["inputs"]]
    return {
        "format": FORMAT,
        "id": plan.id,
        "version": version("omopfed"),
        "engine": record.engine,
        "command": _command(record),
        "extras": list(record.extras),
        "plan": plan.model_dump(mode="json"),
        "contract": contract.model_dump(mode="json", include={"name", "version", "label", "cohort"})
        | {"sha256": contract.sha256, "features": list(contract.features)}
        | {"reads_table": contract.reads_table},
        "synthetic": any(site["synthetic"] for site in sites),
        "sites": sites,
        "findings": [asdict(each) for each in record.audit.findings],
        "feature_means": {each["input"]: each["mean"] for each in means},
        "site_only_auroc": next((e["auroc"] for e in overall if e["model"] == "site only"), None),
        "metrics": [row for row in metrics if row["training"] in TRAININGS],
        "experiments": [row for row in metrics if row["training"] not in TRAININGS],
        "plots": plots.curves(overall),
        "errors": {each["model"]: _worst_first(each["groups"]) for each in record.agreed("errors")},
        "odds_ratios": [plots.on_odds_scale(each) for each in odds],
        "training": _training(record),
        "learning": plots.learning(record.agreed("training")),
        "attack": record.agreed("attack"),
        "bytes_summed": sum(cost.bytes for cost in record.transcript.costs.values()),
        "published": [asdict(each) for each in record.transcript.messages],
    }


def _command(record: Record) -> str:
    plan, audit = record.plan, record.audit
    options = {
        "engine": [record.engine],
        "models": [",".join(plan.models)],
        **{n: [getattr(plan, n)] for n in ("rounds", "local_epochs", "seed")},
        "proximal": [np.format_float_positional(plan.proximal, trim="-")] if plan.proximal else [],
        "server_optimiser": [plan.server_optimiser],
        "extras": [",".join(record.extras) or "none"],
        "shadows": [each["shadows"] for each in record.agreed("attack")[:1]],
        "leave_out": list(plan.leave_out),
        "accept_waivers": [site for site, each in audit.manifests.items() if each["waivers"]],
        "accept_difference": [f"{f.site}:{f.feature}" for f in audit.findings if f.error],
    }
    given = [[f"--{name.replace('_', '-')}", *each] for name, each in options.items() if each]
    return shlex.join(["omopfed", "federate", *(str(word) for each in given for word in each)])


def _sites(record: Record) -> list[Json]:
    sites = {
        site: manifest | {"compared": site in record.audit.compared, "flow": [], "groups": []}
        for site, manifest in record.audit.manifests.items()
    }
    for said in record.said("cohort"):
        sites[said["site"]] |= said
    budgets = {said["site"]: said for said in record.said("budget")}
    return [each | {"budget": budgets.get(site)} for site, each in sites.items()]


def _metrics(record: Record) -> list[Json]:
    """For each model and training: a row for every site, then `within` and `all`."""
    own: dict[tuple[str, str], dict[str, Json]] = defaultdict(dict)
    for said in record.said("metrics"):
        own[said["model"], said["training"]][said["site"]] = said
    overall = {(each["model"], each["training"]): each for each in record.agreed("overall")}
    rows = []
    for model in record.plan.models:
        found = [training for name, training in [*own, *overall] if name == model]
        for training in dict.fromkeys([*(t for t in TRAININGS if t in found), *found]):
            sites = [(s, own[model, training].get(s, {})) for s in record.audit.manifests]
            sites.append(("within", _within([figures for _, figures in sites])))
            sites.append(("all", overall.get((model, training), {})))
            rows += [
                {"model": model, "training": training, "site": site}
                | {name: figures.get(name) for name in (*FIGURES, "stays")}
                for site, figures in sites
            ]
    return rows


def _within(sites: list[Json]) -> Json:
    """Weighted by size, and from published figures only: otherwise it would reveal a hidden one."""
    within: Json = {"stays": sum(site.get("stays") or 0 for site in sites) or None}
    for name in METRICS:
        shown = [site for site in sites if site.get(name) is not None and site.get("stays")]
        if not shown:
            continue
        weights = np.array([site["stays"] for site in shown]) / sum(s["stays"] for s in shown)
        mean = weights @ [site[name] for site in shown]
        within[name] = round(float(mean), 4)
        for end, sign in ((f"{name}_low", -1), (f"{name}_high", 1)):
            if all(site.get(end) is not None for site in shown):
                # The sites' patients are independent, so their errors add in squares.
                reach = np.linalg.norm(weights * [site[end] - site[name] for site in shown])
                within[end] = round(float(mean + sign * reach), 4)
    return within


def _worst_first(groups: list[Json]) -> list[Json]:
    def misjudged(group: Json) -> float:
        ratio = group["observed_to_expected"]
        return abs(float(np.log(ratio))) if ratio else -1

    return sorted(groups, key=misjudged, reverse=True)


def _training(record: Record) -> list[Json]:
    plan, rows = record.plan, []
    said = {(each["model"], each["training"]): each for each in record.agreed("training")}
    for model in plan.models:
        # A site does not say when its own model stopped, or how small its leaves are.
        local = {} if plan.private else dict(said[model, "federated"])
        for name in ("losses", "kept_round", "min_leaf", *(["rounds"] if model != "mlp" else [])):
            local.pop(name, None)
        for training, settings in (
            ("local", local),
            *((t, said[model, t]) for t in TRAININGS[1:] if (model, t) in said),
        ):
            cost = record.transcript.costs.get(f"{model} {training}", Cost())
            figures = settings | {
                "seconds": round(cost.seconds, 2),
                "bytes_per_round": cost.bytes // settings["rounds"]
                if training == "federated"
                else 0,
                "rounds_to_converge": _converged([e["loss"] for e in settings.get("losses", ())]),
            }
            if training == "federated" and "local_epochs" in settings:
                figures |= {"proximal": plan.proximal, "server_optimiser": plan.server_optimiser}
            rows.append(
                {"model": model, "training": training} | {n: figures.get(n) for n in SETTINGS}
            )
    return rows


def _converged(losses: list[float]) -> int | None:
    """The first round whose validation loss is within 0.1% of the best."""
    if len(losses) < 2:
        return None
    return next(number for number, loss in enumerate(losses, 1) if loss <= 1.001 * min(losses))
