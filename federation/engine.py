"""What a study needs of an engine: to run one program at every site, and say what came of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from federation.plan import Plan

Phase = Literal["introduce", "train"]
Progress = Callable[[str], None]


@dataclass(frozen=True)
class Message:
    """Something that a site published."""

    site: str
    topic: str
    content: dict[str, Any]


@dataclass
class Cost:
    seconds: float = 0
    bytes: int = 0  # Of sums, in both directions and over all sites.


@dataclass
class Transcript:
    """All that the coordinator learns from a phase."""

    messages: list[Message] = field(default_factory=list)
    costs: dict[str, Cost] = field(default_factory=dict)  # By the stage that the sites marked.

    def on(self, topic: str) -> list[Message]:
        return [message for message in self.messages if message.topic == topic]


class Engine(Protocol):
    @property
    def sites(self) -> Sequence[str]:
        """Every site that the engine knows, those to be left out included."""

    def run(self, phase: Phase, plan: Plan) -> Transcript:
        """Run `federation.site.program` at each site that the plan does not leave out."""
