"""The kinds of label that a contract can ask for. Each fixes the moment of prediction."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from contracts.documents import Document, Mistake

ColumnName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
MAX_DAYS = 36_500
Days = Annotated[int, Field(ge=0, le=MAX_DAYS)]
SomeDays = Annotated[int, Field(ge=1, le=MAX_DAYS)]


class Outcome(Document):
    """What a model is to predict: 0 or 1 for each index stay."""

    name: ColumnName
    """The label's column."""
    about: str
    """One sentence, which reports quote."""


class Readmission(Outcome):
    """Whether another stay follows the index stay. It is predicted at discharge."""

    kind: Literal["readmission"]
    within_days: SomeDays
    """The label is 1 if a stay starts 1 to this many calendar days after discharge."""
    count_planned: bool
    """Whether a planned stay counts."""


class LongStay(Outcome):
    """Whether the stay lasts long. It is predicted some hours after admission."""

    kind: Literal["long_stay"]
    over_days: SomeDays
    """The label is 1 if discharge is more than this many calendar days after admission."""
    predicted_after_hours: int = Field(ge=1)
    """The moment of prediction, counted from admission."""

    @model_validator(mode="after")
    def _is_still_unknown(self) -> Self:
        if self.predicted_after_hours > 24 * self.over_days:
            problem = f"by then it is known whether a stay lasts over {self.over_days} days"
            raise Mistake(problem, "predicted_after_hours")
        return self


class GivenLabel(Outcome):
    """A column of the `table` source."""

    kind: Literal["flag"]


Label = Annotated[Readmission | LongStay | GivenLabel, Field(discriminator="kind")]
