"""The kinds of feature that a contract can ask for."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from contracts.documents import Document

MedicationType = Literal["prescription", "administration", "statement", "immunization"]


class Number(Document):
    """A feature that is one number."""

    range: tuple[float, float] = (0, 1)  # Plausible values.
    min_in_range: float = Field(0.99, ge=0, le=1)
    min_complete: float = Field(0.99, gt=0, le=1)
    fill: float = 0

    def columns(self, name: str) -> list[str]:
        return [name]

    def fills(self) -> list[float]:
        return [self.fill]


class Age(Number):
    """Completed years at admission."""

    kind: Literal["age"]
    cap: int
    range: tuple[float, float]


class LengthOfStay(Number):
    """Calendar days from admission to discharge."""

    kind: Literal["length_of_stay"]
    range: tuple[float, float]


class PriorStays(Number):
    """Stays that ended shortly before admission."""

    kind: Literal["prior_stays"]
    within_days: int = Field(ge=1)
    range: tuple[float, float]


class LastResult(Number):
    """The last value of an analyte in the stay."""

    kind: Literal["last_result"]
    analyte: str
    unit: str
    range: tuple[float, float]
    centre: tuple[float, float] | None = None  # Where a site's median must lie.


class Coded(Number):
    """A flag for any of the listed codes."""

    concepts: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # With their descendants.
    prefixes: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # `I50` or `E08-E13`.
    min_understood: float = Field(ge=0, le=1)

    @model_validator(mode="after")
    def _lists_codes(self) -> Self:
        if not self.concepts and not self.prefixes:
            raise ValueError("list `concepts` or `prefixes`")
        return self

    def lists(self, vocabulary: str | None, code: str | None) -> bool:
        """Whether a code is listed itself, or begins with a listed prefix."""
        if vocabulary is None or code is None:
            return False
        bare = code.replace(".", "").upper()
        spans = (p.replace(".", "").upper().split("-") for p in self.prefixes.get(vocabulary, ()))
        return code in self.concepts.get(vocabulary, ()) or any(
            span[0] <= bare[: len(span[0])] and bare[: len(span[-1])] <= span[-1] for span in spans
        )


class Condition(Coded):
    """A condition recorded in the stay or before it."""

    kind: Literal["condition"]
    days_before: int = Field(ge=0)
    coded_after_discharge: bool  # Whether the stay's own diagnoses count, however late.


class Procedure(Coded):
    """A procedure in the stay."""

    kind: Literal["procedure"]


class IngredientCount(Number):
    """Distinct drug ingredients in the stay."""

    kind: Literal["ingredient_count"]
    types: tuple[MedicationType, ...] = Field(min_length=1)
    min_understood: float = Field(ge=0, le=1)
    range: tuple[float, float]


class Category(Document):
    """A feature with named levels. A release holds one 0/1 column for each level."""

    kind: Literal["sex", "residence", "disposition"]
    levels: tuple[str, ...] = Field(min_length=2)
    min_complete: float = Field(0.99, gt=0, le=1)
    fill: str

    @model_validator(mode="after")
    def _fill_is_a_level(self) -> Self:
        if self.fill not in self.levels:
            raise ValueError("`fill` must be one of the levels")
        return self

    def columns(self, name: str) -> list[str]:
        return [f"{name}={level}" for level in self.levels]

    def fills(self) -> list[float]:
        return [float(level == self.fill) for level in self.levels]


Feature = Annotated[
    Age
    | LengthOfStay
    | PriorStays
    | LastResult
    | Condition
    | Procedure
    | IngredientCount
    | Category,
    Field(discriminator="kind"),
]
