"""The points of the report's plots."""

import math
from typing import Any

Json = dict[str, Any]
DRAWING_ORDER = ("pooled", "local", "federated")


def curves(overall: list[Json]) -> dict[str, Json]:
    """For each model, its ROC, precision-recall and calibration curves by training."""
    plots = {}
    for model, lines in _by_model(overall, "curve").items():
        calibration = _points(lines, "predicted", "prevalence")
        highest = max(max(point) for line in calibration.values() for point in line)
        plots[model] = {
            "roc": {
                name: [*line, (0, 0)] for name, line in _points(lines, "fpr", "recall").items()
            },
            "precision": _points(lines, "recall", "precision"),
            "calibration": calibration,
            "risks": (0, math.ceil(10 * highest) / 10),
        }
    return plots


def learning(trainings: list[Json]) -> dict[str, Json]:
    """For each model that has several rounds, the validation loss after each."""
    plots = {}
    for model, lines in _by_model(trainings, "losses").items():
        losses = [each["loss"] for line in lines.values() for each in line]
        if (rounds := max(map(len, lines.values()))) > 1:
            plots[model] = {
                "lines": {
                    name: [(number, each["loss"]) for number, each in enumerate(line, 1)]
                    for name, line in lines.items()
                },
                "rounds": (0, rounds + rounds % 2),
                "losses": (min(losses) - 0.001, max(losses) + 0.001),
            }
    return plots


def on_odds_scale(row: Json) -> Json:
    """From -1 at an odds ratio of a quarter to 1 at four."""
    names = ("odds_ratio", "odds_ratio_low", "odds_ratio_high")
    return row | {"on_scale": [round(math.log(max(row[name], 1e-4), 4), 3) for name in names]}


def _by_model(said: list[Json], name: str) -> dict[str, dict[str, list[Json]]]:
    lines: dict[str, dict[str, list[Json]]] = {}
    for training in DRAWING_ORDER:
        for each in said:
            if each["training"] == training and each.get(name):
                lines.setdefault(each["model"], {})[training] = each[name]
    return lines


def _points(lines: dict[str, list[Json]], x: str, y: str) -> dict[str, list[tuple[float, float]]]:
    return {name: [(point[x], point[y]) for point in line] for name, line in lines.items()}
