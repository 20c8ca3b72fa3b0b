"""The contract: the cohort, label, features and limits that every site of a study agrees on."""

import hashlib
import json
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from contracts.documents import Document, read_document
from contracts.features import Category, Feature, LastResult
from contracts.limits import Limits
from vocab.analytes import Analytes
from vocab.errors import InputError, closest

BUILT_IN = Path(__file__).with_name("readmission.yaml")

VisitClass = Literal["inpatient", "observation", "non_acute", "emergency", "outpatient"]
Disposition = Literal["home", "facility", "acute_transfer", "hospice", "ama", "death", "unknown"]
ColumnName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
STAY_COLUMNS = ("stay_id", "person_id", "admitted", "discharged")


class Cohort(Document):
    """Which visits are stays, and which stays are index stays."""

    classes: tuple[VisitClass, ...] = Field(min_length=1)
    min_age: int = Field(ge=0)
    not_ending_in: tuple[Disposition, ...]
    days_before: int = Field(ge=0)
    min_patients: int = Field(ge=11)


class Label(Document):
    """Whether another stay follows the index stay."""

    name: ColumnName
    within_days: int = Field(ge=1)
    count_planned: bool


class Contract(Document):
    """One version of a study's agreement."""

    format: int = Field(ge=1, le=1)
    name: str
    version: str
    seed: int = Field(ge=0)
    cohort: Cohort
    label: Label
    features: dict[ColumnName, Feature] = Field(min_length=1)
    limits: Limits = Limits()
    analytes: dict[str, dict[str, Any]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        names = [*STAY_COLUMNS, self.label.name, *self.features]
        if repeated := {name for name in names if names.count(name) > 1}:
            raise ValueError(f"the name `{min(repeated)}` is already taken")
        return self

    @cached_property
    def sha256(self) -> str:
        """Identifies what the contract says, whatever its comments and layout."""
        meaning = self.model_dump(mode="json", exclude_defaults=True)
        meaning["columns"] = self.columns  # The order of features is part of the agreement.
        return hashlib.sha256(json.dumps(meaning, sort_keys=True).encode()).hexdigest()

    @property
    def columns(self) -> list[str]:
        """The columns of a release's feature matrix."""
        return [column for name, each in self.features.items() for column in each.columns(name)]

    @property
    def fills(self) -> list[float]:
        """For each column, the value that stands in where a site lacks the feature."""
        return [value for each in self.features.values() for value in each.fills()]

    @property
    def waivable_checks(self) -> list[str]:
        """The checks on a feature's distribution, which an unusual hospital may waive."""
        checks = []
        for name, each in self.features.items():
            checks.append(f"{name}.complete")
            if not isinstance(each, Category):
                checks.append(f"{name}.range")
            if isinstance(each, LastResult) and each.centre:
                checks.append(f"{name}.centre")
        return checks

    def analyte_table(self) -> Analytes:
        """The analytes as this contract has them, in the units that its features are in."""
        analytes = Analytes.load(self.analytes)
        keys = [analyte.key for analyte in analytes]
        for name, each in self.features.items():
            if not isinstance(each, LastResult):
                continue
            where = f"contract.yaml: under `features.{name}`"
            if each.analyte not in keys:
                hint = closest(each.analyte, keys)
                raise InputError(f"{where}, there is no analyte `{each.analyte}`{hint}.")
            if each.unit != (canonical := analytes[each.analyte].unit):
                raise InputError(
                    f"{where}, the unit is {each.unit}, but its analyte's is {canonical}.\n"
                    f"To change that, add `analytes: {{{each.analyte}: {{unit: {each.unit}}}}}`."
                )
        return analytes


def load_contract(study: Path) -> Contract:
    """Return the study folder's contract, or the built-in one."""
    own = study / "contract.yaml"
    return read_document(own if own.exists() else BUILT_IN, Contract)
