"""The `privacy` part of a site's settings, which the site's own training process enforces."""

from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from contracts.documents import Document, Mistake, read_document, read_yaml
from vocab.errors import InputError, closest

OwnFigures = Literal["summary", "cohort", "metrics"]


class Privacy(Document):
    """What a site allows training to send."""

    publish: tuple[OwnFigures, ...] = get_args(OwnFigures)
    """Which figures of its own the site sends in clear."""
    epsilon: float | None = Field(default=None, ge=0.1, le=100)
    """The budget per patient, for all studies together. Without it there is none."""
    epsilon_per_study: float | None = Field(default=None, ge=0.1, le=100)
    """What one study spends. By default the first study spends everything."""
    delta: float = Field(default=1e-6, ge=1e-10, le=1e-3)
    """Keep it well below one over the number of patients."""

    @model_validator(mode="before")
    @classmethod
    def _nothing_is_blank(cls, given: object) -> object:
        """Elsewhere a blank setting takes its default. Here that would send the most."""
        for name in ("publish", "epsilon"):
            if isinstance(given, dict) and given.get(name) == "":
                example = "[]" if name == "publish" else "8"
                raise Mistake(f"`{name}` is blank. Give a value, such as {example}", name)
        return given

    @model_validator(mode="after")
    def _budget_is_whole(self) -> Self:
        if self.epsilon is None and {"epsilon_per_study", "delta"} & self.model_fields_set:
            raise ValueError("a budget needs `epsilon`, the total for all studies")
        if self.epsilon and self.epsilon_per_study and self.epsilon_per_study > self.epsilon:
            raise ValueError("`epsilon_per_study` cannot be more than `epsilon`")
        return self

    def allows(self, topic: str) -> bool:
        """Whether the site publishes these figures about itself. Under a budget it does not."""
        return topic not in get_args(OwnFigures) or (self.epsilon is None and topic in self.publish)


class _PrivacyOnly(Document):
    privacy: Privacy = Privacy()

    @model_validator(mode="before")
    @classmethod
    def _only_known_settings(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {"privacy": given["privacy"]} if given.get("privacy") else {}


def read_privacy(path: Path) -> Privacy:
    """Read the privacy settings of a site.yaml, whose other settings are the site job's."""
    privacy = read_document(path, _PrivacyOnly).privacy
    # A budget that was overlooked for a slip of the keyboard would send exact sums.
    for key in read_yaml(path) or {}:
        if key != "privacy" and (closest(key, ["privacy"]) or key in Privacy.model_fields):
            raise InputError(
                f"{path}: there is no setting `{key}`. Privacy settings go under `privacy:`."
            )
    return privacy
