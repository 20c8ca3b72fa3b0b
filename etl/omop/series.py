"""A series is one code's results under one label. Its values vouch for that label, or do not."""

from dataclasses import dataclass, replace

import numpy as np

from contracts.findings import UnitFinding
from etl.omop.labels import Label
from vocab.analyte_entries import PERCENTILES
from vocab.analytes import Analyte
from vocab.concepts import Coding
from vocab.local_maps import NO_UNIT
from vocab.unit_evidence import Doubt, Sample, doubt_label, infer_unit
from vocab.units import Conversion, conversion

PLOTTED = (5, 25, 50, 75, 95)


@dataclass
class Series:
    number: int
    code: str
    name: str | None
    test: Coding | None
    analyte: Analyte | None
    label: Label
    rows: int = 0
    patients: int = 0  # Among the sampled rows.
    doubt: Doubt | None = None
    percentiles: tuple[float, ...] = ()  # Of the values as they were written.

    @property
    def conversion(self) -> Conversion | None:
        ucum = self.label.ucum
        return conversion(self.analyte, ucum) if self.analyte and ucum else None

    @property
    def can_be_judged(self) -> bool:
        return self.analyte is not None and (self.label.is_absent or self.conversion is not None)

    def judge(self, sample: Sample) -> None:
        """Infer a missing unit, or doubt a given one. A doubted label is never corrected here."""
        assert self.analyte is not None
        self.patients = sample.patients
        self.percentiles = tuple(np.percentile(sample.value, PLOTTED).tolist())
        if self.label.ucum:
            self.doubt = doubt_label(self.analyte, self.label.ucum, sample)
        elif inferred := infer_unit(self.analyte, sample):
            self.label = replace(self.label, ucum=inferred, origin="inferred")

    def finding(self) -> UnitFinding:
        return UnitFinding(
            code=self.code,
            name=self.name,
            analyte=self.analyte.key if self.analyte else None,
            stated=self.label.stated,
            unit=self.label.ucum,
            origin=self.label.origin,
            rows=self.rows,
            patients=self.patients,
            doubted=self.doubt is not None,
            problem=self._problem(),
            fix=self._fix(),
            canonical=self.analyte.unit if self.analyte else None,
            percentiles=tuple(map(self.conversion or float, self.percentiles)),
            expected=_expected(self.analyte) if self.analyte else (),
        )

    def _problem(self) -> str | None:
        label = self.label
        if self.doubt:
            return _in_words(self.doubt, label.stated or str(label.ucum))
        if label.origin == "inferred":
            return f"No unit is given. The values fit {label.ucum}, which the site must confirm."
        if label.is_absent:
            return "No unit is given, and the values do not settle it." if self.analyte else None
        if label.ucum is None:
            return "The unit is not understood."
        if self.analyte and not self.conversion:
            return f"{self.analyte.name} cannot be measured in this unit, so it is not converted."
        return None

    def _fix(self) -> dict[str, str | float | None] | None:
        """The mapping line that would settle the unit, if there is a likely one."""
        doubt = self.doubt or Doubt(self.label.ucum, "all")
        overlapping = doubt.extent == "share" and doubt.below is None and doubt.above is None
        needed = self.doubt or self.label.origin == "inferred"
        if not needed or not doubt.likely_unit or not self.test or overlapping:
            return None
        return {
            "kind": "results",
            "code": self.code,
            "vocabulary": self.test.vocabulary,
            "concept_code": self.test.code,
            "unit": doubt.likely_unit,
            "stated_unit": self.label.stated or NO_UNIT,
            "from": doubt.since.isoformat() if doubt.since else None,
            "to": doubt.until.isoformat() if doubt.until else None,
            "below": doubt.below,
            "above": doubt.above,
        }


def _expected(analyte: Analyte) -> tuple[float, ...]:
    by_rank = dict(zip(PERCENTILES, analyte.typical or (), strict=False))
    return tuple(by_rank[rank] for rank in PLOTTED) if by_rank else ()


def _in_words(doubt: Doubt, label: str) -> str:
    limits = {"from": doubt.since, "until": doubt.until, "below": doubt.below, "above": doubt.above}
    within = "".join(f" {word} {limit}" for word, limit in limits.items() if limit is not None)
    which = {"all": "All", "period": "The", "share": f"About {doubt.share:.0%} of"}[doubt.extent]
    if doubt.extent == "share" and within:
        within = f", those{within},"
    likely = f"look like {doubt.likely_unit}" if doubt.likely_unit else "fit no unit in use"
    return f"{which} results{within} are labelled {label} but {likely}."
