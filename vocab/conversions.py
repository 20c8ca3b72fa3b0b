"""Converting between the units of one analyte."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from vocab.ucum import Measure, measure

# Any annotation alone is the number 1 to UCUM, but `{score}` or `{cells}` is no fraction.
_PURE_NUMBERS = ("1", "L/L", "{ratio}", "{fraction}", "{INR}")
# Annotations that do change the meaning: a D-dimer is twice as high in FEU as in DDU.
_BASIS = re.compile(r"\{(FEU|DDU)\}")


@dataclass(frozen=True)
class Conversion:
    """A value becomes `value * scale + offset`."""

    scale: float
    offset: float = 0.0

    def __call__(self, value: float) -> float:
        return value * self.scale + self.offset


@dataclass(frozen=True)
class Substance:
    """What relates an analyte's units to each other, beyond what UCUM defines."""

    unit: str
    other_units: tuple[str, ...] = ()
    molar_mass: float | None = None
    valence: int | None = None
    # Scale and offset into `unit`, for units that follow no general rule.
    formulas: Mapping[str, tuple[float, float]] = field(default_factory=dict, hash=False)

    def between(self, source: str, target: str) -> Conversion | None:
        """Return the conversion, or None if either unit cannot measure this substance."""
        given, wanted = self._into_own_unit(source), self._into_own_unit(target)
        if given is None or wanted is None:
            return None
        return Conversion(float(given[0] / wanted[0]), float((given[1] - wanted[1]) / wanted[0]))

    def _into_own_unit(self, code: str) -> tuple[Fraction, Fraction] | None:
        given, own = measure(code), measure(self.unit)
        if given is None or own is None or len(set(_BASIS.findall(code + self.unit))) > 1:
            return None
        for unit, (scale, offset) in self.formulas.items():
            if given == measure(unit):
                return Fraction(str(scale)), Fraction(str(offset))
        if not own.dimension and not self._is_its_kind_of_ratio(code):
            return None
        given, own = self._by_mole(given), self._by_mole(own)
        if given.dimension != own.dimension:
            return None
        return given.size / own.size, (given.zero - own.zero) / own.size

    def _is_its_kind_of_ratio(self, code: str) -> bool:
        """All ratios share a dimension, yet a clotting test in % is not a hundredth of its INR."""
        known = (self.unit, *self.other_units)
        if measure(code) == Measure() and code not in (*known, *_PURE_NUMBERS):
            return False
        return any(measure(code) == measure(unit) for unit in known)

    def _by_mole(self, unit: Measure) -> Measure:
        for base, per_mole in (("g", self.molar_mass), ("eq", self.valence)):
            if per_mole and unit.power_of(base) == 1:
                unit *= Measure.base("mol") / Measure.base(base) / Measure(Fraction(str(per_mole)))
        return unit
