"""Every figure that training may send in clear, and how it is rounded."""

from typing import Any

from contracts.disclosure import MIN_PATIENTS, public_count
from federation.operations import Program, Publish

# None stands for a figure that rests on too few patients.
Figures = dict[str, Any]

NAMES = ("model", "training", "group", "input", "hidden")
COUNTS = ("stays", "members", "others")
SHARES = ("prevalence", "accuracy", "precision", "recall", "f1", "fpr", "fnr", "share", "predicted")
ATTACK = ("at_1_percent", "at_0_1_percent")
SCORES = ("auroc", "pr_auc", "brier", "gain", "odds_ratio", "loss", *ATTACK)
RATIOS = ("observed_to_expected", "calibration_slope")
SETTINGS = (
    *("rounds", "local_epochs", "kept_round", "batch_size", "pace", "learning_rate"),
    *("weight_decay", "ridge", "trees", "depth", "candidates", "min_leaf", "per", "shadows"),
    *("epsilon", "delta", "spent", "this_study", "noise", "sample_rate", "clip"),
)

# Topics on which all sites would say the same, since the figures come from totals.
JOINT_TOPICS = ("overall", "errors", "odds", "means", "training", "attack")
JOINT_DECIMALS = (
    dict.fromkeys((*SHARES, *RATIOS), 3)
    | dict.fromkeys(SCORES, 4)
    | dict.fromkeys((*SETTINGS, "mean"), 10)
)
OWN_DECIMALS = (
    dict.fromkeys((*SHARES, *RATIOS), 2) | dict.fromkeys(SCORES, 3) | dict.fromkeys(SETTINGS, 10)
)


def publish(topic: str, figures: Figures) -> Program[None]:
    """Send figures, rounded. One that is not listed here is a KeyError."""
    yield Publish(
        topic, _rounded(figures, JOINT_DECIMALS if topic in JOINT_TOPICS else OWN_DECIMALS)
    )


def _rounded(figures: Figures, decimals: dict[str, int]) -> Figures:
    def one(name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [_rounded(each, decimals) for each in value]
        if value is None or name in NAMES:
            return value
        if name in COUNTS:
            return public_count(round(value), MIN_PATIENTS)
        places = decimals[name.removesuffix("_low").removesuffix("_high")]
        return value if isinstance(value, int) else round(float(value), places)

    return {name: one(name, value) for name, value in figures.items()}
