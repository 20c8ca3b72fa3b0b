"""The kinds of feature that a contract can ask for."""

import re
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, FiniteFloat, model_validator

from contracts.documents import Document, Mistake
from contracts.labels import Days, SomeDays
from vocab.errors import closest

MedicationType = Literal["prescription", "administration", "statement", "immunization"]
Disposition = Literal["home", "facility", "acute_transfer", "hospice", "ama", "death", "unknown"]

# The levels that a site's records can give.
_RECORDED_LEVELS = {
    "sex": ("female", "male", "unknown"),
    "residence": ("urban", "rural", "unknown"),
    "disposition": get_args(Disposition),
}
_CLASSIFICATIONS = ("ICD10CM", "ICD10", "ICD10PCS", "ICD9CM", "ICD9Proc", "CPT4", "HCPCS")


def _rising(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] >= span[1]:
        raise ValueError("give the lower number first, then a higher one")
    return span


Span = Annotated[tuple[FiniteFloat, FiniteFloat], AfterValidator(_rising)]
Spread = Annotated[FiniteFloat, Field(gt=0)]


class Number(Document):
    """A feature that is one number."""

    range: Span = (0, 1)
    """Plausible values."""
    centre: Span | None = None
    """Where a site's median must lie."""
    min_in_range: float = Field(0.99, ge=0, le=1)
    """The share of values that must be plausible."""
    min_complete: float = Field(0.99, gt=0, le=1)
    """The share of stays that must have a value."""
    fill: FiniteFloat = 0
    """Stands in where a site lacks the feature."""
    spread: Spread = 1
    """How far values usually lie from `fill`. It scales them under a privacy budget."""

    @model_validator(mode="after")
    def _fill_is_plausible(self) -> Self:
        if not self.range[0] <= self.fill <= self.range[1]:
            raise Mistake("give a `fill` that lies inside `range`", "fill")
        return self

    def columns(self, name: str) -> list[str]:
        return [name]

    def fills(self) -> list[float]:
        return [self.fill]

    def spreads(self) -> list[float]:
        return [self.spread]


class Quantity(Number):
    """A number that is more than a flag, so that no range or scale suits by default."""

    range: Span
    spread: Spread


class Age(Quantity):
    """Completed years at admission."""

    kind: Literal["age"]
    cap: int = Field(ge=1, le=150)
    """Older patients get this age."""


class LengthOfStay(Quantity):
    """Calendar days from admission to discharge."""

    kind: Literal["length_of_stay"]


class PriorStays(Quantity):
    """Stays that ended shortly before admission."""

    kind: Literal["prior_stays"]
    within_days: SomeDays
    """How many days before admission."""


class LastResult(Quantity):
    """The last value of an analyte in the stay."""

    kind: Literal["last_result"]
    analyte: str
    """A key of the [analyte table](units.md#analytes)."""
    unit: str
    """The analyte's canonical unit, which `analytes` can change."""


class Coded(Number):
    """A flag for any of the listed codes."""

    concepts: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Codes by vocabulary, which count with their descendants."""
    prefixes: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Beginnings of codes by vocabulary, such as `I50` or `E08-E13`."""
    min_understood: float = Field(ge=0, le=1)
    """The share of such records that need a concept, or a code in a listed system."""

    @model_validator(mode="after")
    def _lists_codes(self) -> Self:
        if not self.concepts and not self.prefixes:
            raise ValueError("list `concepts` or `prefixes`")
        return self

    @model_validator(mode="after")
    def _prefixes_can_match(self) -> Self:
        """One that cannot would leave the flag at 0 in every stay, at all sites alike."""
        for vocabulary, prefixes in self.prefixes.items():
            spelt = re.sub(r"[\W_]", "", vocabulary).upper()
            meant = next((each for each in _CLASSIFICATIONS if each.upper() == spelt), vocabulary)
            if meant != vocabulary:
                raise Mistake(f"write `{vocabulary}` as {meant}", "prefixes", vocabulary)
            for number, prefix in enumerate(prefixes):
                if not _is_prefix(prefix):
                    problem = f"`{prefix}` matches no code. Write a start or a span: I50, E08-E13"
                    raise Mistake(problem, "prefixes", vocabulary, number)
        return self

    def lists(self, vocabulary: str | None, code: str | None) -> bool:
        """Whether a code is listed itself, or begins with a listed prefix."""
        if vocabulary is None or code is None:
            return False
        bare = code.replace(".", "").upper()
        spans = map(_ends, self.prefixes.get(vocabulary, ()))
        return code in self.concepts.get(vocabulary, ()) or any(
            span[0] <= bare[: len(span[0])] and bare[: len(span[-1])] <= span[-1] for span in spans
        )


def _ends(prefix: str) -> list[str]:
    return prefix.replace(".", "").upper().split("-")


def _is_prefix(text: str) -> bool:
    """Papers write `I50.x` and queries `I50%`, for what is `I50` here."""
    ends = _ends(text)
    plain = len(ends) <= 2 and all(end.isascii() and end.isalnum() for end in ends)
    return plain and ends[0][: len(ends[-1])] <= ends[-1] and not re.search(r"[0-9.]x+\b", text)


class Condition(Coded):
    """A condition recorded in the stay or before it."""

    kind: Literal["condition"]
    days_before: Days
    """How far before admission a record counts."""
    coded_after_discharge: bool
    """Whether the stay's own diagnoses count, however late they were coded."""


class Procedure(Coded):
    """A procedure in the stay."""

    kind: Literal["procedure"]


class IngredientCount(Quantity):
    """Distinct drug ingredients in the stay."""

    kind: Literal["ingredient_count"]
    types: tuple[MedicationType, ...] = Field(min_length=1)
    """The drug records that count."""
    min_understood: float = Field(ge=0, le=1)
    """The share of those records that must be understood."""


class GivenNumber(Quantity):
    """A column of numbers in the `table` source."""

    kind: Literal["number"]
    unit: str | None = None
    """The column's unit. With it, `centre` is required."""
    missing: tuple[FiniteFloat, ...] = ()
    """Placeholders, such as 0 or 999."""

    @model_validator(mode="after")
    def _unit_can_be_checked(self) -> Self:
        if self.unit and not self.centre:
            problem = "a table states no units, so give a `centre` that a wrong one would miss"
            raise Mistake(problem, "unit")
        return self


class GivenFlag(Number):
    """A column of yes and no in the `table` source."""

    kind: Literal["flag"]


class Category(Document):
    """A feature with named levels. A release holds one 0/1 column for each level."""

    kind: Literal["sex", "residence", "disposition", "category"]  # The last is a table's column.
    levels: tuple[str, ...] = Field(min_length=2)
    """The values that get a column. Any other is missing."""
    min_complete: float = Field(0.99, gt=0, le=1)
    """The share of stays that must have a value."""
    fill: str
    """The level that stands in where a site lacks the feature."""

    @model_validator(mode="after")
    def _levels_can_occur(self) -> Self:
        possible = _RECORDED_LEVELS.get(self.kind, self.levels)
        seen = set()
        for number, level in enumerate(self.levels):
            if level not in possible:
                problem = f"there is no {self.kind} `{level}`{closest(level, possible)}"
                raise Mistake(problem, "levels", number)
            if level.casefold() in seen:
                raise Mistake(f"`{level}` is given twice", "levels", number)
            seen.add(level.casefold())
        if self.fill not in self.levels:
            raise Mistake("`fill` must be one of the levels", "fill")
        return self

    def columns(self, name: str) -> list[str]:
        return [f"{name}={level}" for level in self.levels]

    def fills(self) -> list[float]:
        return [float(level == self.fill) for level in self.levels]

    def spreads(self) -> list[float]:
        return [1.0] * len(self.levels)


Feature = Annotated[
    Age
    | LengthOfStay
    | PriorStays
    | LastResult
    | Condition
    | Procedure
    | IngredientCount
    | GivenNumber
    | GivenFlag
    | Category,
    Field(discriminator="kind"),
]
