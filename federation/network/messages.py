"""All that a site and the coordinator can say to each other.

A study is a series of numbered meetings. Each site brings one message to a meeting, and when all
have come, all get the same answer. Saying a thing twice changes nothing, so a link may fail at any
moment.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from federation.engine import Cost, Phase
from federation.network.cipher import Blocks
from federation.operations import Mark, Publish


class Wire(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Stop(Wire):
    """Why a site cannot go on, in words that may leave it."""

    refused: bool
    reason: str


class Ready(Wire):
    """The site has carried out its order, or could not. The answer is the next Order."""

    kind: Literal["ready"] = "ready"
    published: list[Publish] = []
    costs: dict[str, Cost] = {}
    stop: Stop | None = None


class Position(Wire):
    """How many totals of which run a site's journal holds. The answer is where all resume."""

    kind: Literal["position"] = "position"
    run: str
    totals: int = Field(ge=0)


class Encrypted(Wire):
    """A site's part of a sum. The answer is the total."""

    kind: Literal["sum"] = "sum"
    size: int
    blocks: Blocks


class Order(Wire):
    """What the sites are to do next. To `forget` is to drop the journal of a finished study."""

    kind: Literal["order"] = "order"
    id: str
    phase: Phase | Literal["forget"]
    plan: dict[str, Any] = {}


Brought = Annotated[Ready | Position | Encrypted, Field(discriminator="kind")]
Answer = Annotated[Order | Position | Encrypted, Field(discriminator="kind")]


class Request(Wire):
    meeting: int
    mark: Mark | None = None
    brought: Brought | None = None  # None asks again for the answer, or only reports the mark.


class Reply(Wire):
    arrived: bool  # Whether the coordinator has what the site brought.
    answer: Answer | None = None


class State(Wire):
    """What the coordinator's job tells `omopfed federate`."""

    moves: int  # Grows whenever any site gets further.
    totals: int  # Sums completed, those before an interruption included.
    resumed_after: int
    marks: list[Mark]  # The latest of each stage.
    awaited: list[str]
    out_of_step: list[str]
    finished: dict[str, Ready]  # Filled once the order is carried out, or a site has stopped.
