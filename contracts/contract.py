"""The contract: the cohort, label, features and limits that every site of a study agrees on."""

import hashlib
import json
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from contracts.disclosure import MIN_PATIENTS
from contracts.documents import Document, Mistake, read_document
from contracts.features import Category, Condition, Disposition, Feature, LastResult
from contracts.labels import ColumnName, Days, GivenLabel, Label, LongStay, Readmission
from contracts.limits import WAIVABLE, Limits
from vocab.analytes import Analytes
from vocab.errors import InputError, closest

STUDIES = Path(__file__).with_name("studies")
BUILT_IN = STUDIES / "readmission.yaml"
OWN = "contract.yaml"

VisitClass = Literal["inpatient", "observation", "non_acute", "emergency", "outpatient"]
STAY_COLUMNS = ("stay_id", "person_id", "admitted", "discharged")
CODED = "coded"
TABLE_KINDS = ("number", "flag", "category")


class Cohort(Document):
    """Which visits are stays, and which stays are index stays. A table's rows are that already."""

    classes: tuple[VisitClass, ...] = Field((), min_length=1)
    """The visits that make stays. Required, except for a table."""
    min_age: int = Field(0, ge=0, le=150)
    """In completed years at admission. Required, except for a table."""
    not_ending_in: tuple[Disposition, ...] = ()
    """Dispositions that are not index stays. Required, except for a table."""
    days_before: Days = 0
    """Days before admission that `covers` must include. Required, except for a table."""
    min_patients: int = Field(ge=MIN_PATIENTS)
    """The smallest site."""


class Contract(Document):
    """One version of a study's agreement."""

    format: int = Field(ge=1, le=1)
    """The version of this file's layout."""
    name: str
    """The study's name."""
    version: str
    """Change it with every change that the sites must take up."""
    seed: int = Field(ge=0)
    """Fixes the split into training, validation and test patients."""
    cohort: Cohort
    """Which stays are studied."""
    label: Label
    """What is predicted."""
    features: dict[ColumnName, Feature] = Field(min_length=1)
    """What it is predicted from, by name, in the order of a release's columns."""
    limits: Limits = Limits()
    """The thresholds of the [checks](checks.md) on a site as a whole."""
    analytes: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """[Analytes](units.md#analytes) to add, or to give another unit."""

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        taken = {*STAY_COLUMNS, CODED, "patient_id", "rows"}  # `rows.complete` is another check.
        if self.label.name in taken:
            raise Mistake(f"the name `{self.label.name}` is already taken", "label", "name")
        for name in self.features:
            if name in taken or name == self.label.name:
                raise Mistake(f"the name `{name}` is already taken", "features", name)
        return self

    @model_validator(mode="after")
    def _parts_suit_the_label(self) -> Self:
        """A study reads records, or else a table. The label's kind says which."""
        reads = "a table" if self.reads_table else "records"
        for name, feature in self.features.items():
            if (feature.kind in TABLE_KINDS) != self.reads_table:
                problem = f"a `{self.label.kind}` label reads {reads}, but this kind does not"
                raise Mistake(problem, "features", name, "kind")
        for rule in ("classes", "min_age", "not_ending_in", "days_before"):
            if (rule in self.cohort.model_fields_set) == self.reads_table:
                what = "does not apply to a table" if self.reads_table else "is required"
                raise Mistake(f"the setting `{rule}` {what}", "cohort", rule)
        return self

    @model_validator(mode="after")
    def _no_feature_sees_the_future(self) -> Self:
        if not isinstance(self.label, LongStay):
            return self
        then = f"is not known {self.label.predicted_after_hours} hours after admission"
        for name, feature in self.features.items():
            if feature.kind in ("length_of_stay", "disposition"):
                problem = f"this {then}, and would give the label away. Remove it"
                raise Mistake(problem, "features", name)
            if isinstance(feature, Condition) and feature.coded_after_discharge:
                problem = f"what is coded after discharge {then}. Set it to false"
                raise Mistake(problem, "features", name, "coded_after_discharge")
        return self

    @property
    def reads_table(self) -> bool:
        """Whether the study's sites have the `table` source, and so no records."""
        return isinstance(self.label, GivenLabel)

    @property
    def decisive_categories(self) -> set[str]:
        """The categories in which an unexplained value could change the cohort or its label."""
        if self.reads_table:
            return {self.label.name}
        skips_planned = isinstance(self.label, Readmission) and not self.label.count_planned
        return {"class", "disposition", "status", "type", *(["planned"] if skips_planned else [])}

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
    def spreads(self) -> list[float]:
        """For each column, a scale that rests on no site's data. The fill is its origin."""
        return [value for each in self.features.values() for value in each.spreads()]

    @property
    def waivable_checks(self) -> list[str]:
        """The checks on distributions, which an unusual hospital may waive."""
        checks = list(WAIVABLE)
        for name, each in self.features.items():
            checks.append(f"{name}.complete")
            if not isinstance(each, Category):
                checks.append(f"{name}.range")
            if not isinstance(each, Category) and each.centre:
                checks.append(f"{name}.centre")
        return checks

    def analyte_table(self) -> Analytes:
        """The analytes as this contract has them, in the units that its features are in."""
        try:
            analytes = Analytes.load(self.analytes)
        except InputError as error:
            named = [key for key in self.analytes if f"`analytes.{key}" in str(error)]
            raise Mistake(str(error), "analytes", *named[-1:]) from None
        keys = [analyte.key for analyte in analytes]
        for name, each in self.features.items():
            if not isinstance(each, LastResult):
                continue
            if each.analyte not in keys:
                problem = f"there is no analyte `{each.analyte}`{closest(each.analyte, keys)}"
                raise Mistake(problem, "features", name, "analyte")
            if each.unit != (canonical := analytes[each.analyte].unit):
                raise Mistake(
                    f"the unit is {each.unit}, but its analyte's is {canonical}.\n"
                    f"To change that, add `analytes: {{{each.analyte}: {{unit: {each.unit}}}}}`",
                    *("features", name, "unit"),
                )
        return analytes


def built_in_contracts() -> dict[str, Path]:
    return {path.stem: path for path in sorted(STUDIES.glob("*.yaml"))}


def contract_path(study: Path) -> Path:
    """The study folder's contract, or the built-in one."""
    return study / OWN if (study / OWN).exists() else BUILT_IN


def load_contract(study: Path) -> Contract:
    return read_document(contract_path(study), Contract)
