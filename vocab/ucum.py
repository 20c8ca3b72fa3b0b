"""What a UCUM code means: its size and its dimension.

The grammar and the definitions are ucumvert's. The arithmetic is done here, in fractions, because
ucumvert's own goes through Pint, which is slow to start, rounds, and takes `[IU]` for a number.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

# UCUM makes moles and equivalents plain numbers. Only an analyte may relate them to anything else.
_OWN_DIMENSION = ("mol", "eq")
# The size of a degree, and the scale's zero, in kelvins.
_TEMPERATURES = {
    "Cel": (Fraction(1), Fraction("273.15")),
    "[degF]": (Fraction(5, 9), Fraction("459.67") * Fraction(5, 9)),
}
# Longer codes and larger powers are noise, and would take long to work out.
_LONGEST_CODE = 80
_LARGEST_POWER = 99
_LARGEST_SIZE = Fraction(10**100)  # So that the factor between any two units fits a double.


@dataclass(frozen=True)
class Measure:
    """A value `x` in this unit is `x * size + zero` in the base units of its dimension."""

    size: Fraction = Fraction(1)
    dimension: frozenset[tuple[str, int]] = frozenset()
    zero: Fraction = Fraction(0)

    @classmethod
    def base(cls, name: str) -> Measure:
        return cls(dimension=frozenset({(name, 1)}))

    def power_of(self, base: str) -> int:
        return dict(self.dimension).get(base, 0)

    def __mul__(self, other: Measure) -> Measure:
        if Measure() in (self, other):  # `{oral}.Cel` is still degrees Celsius, and not kelvins.
            return self if other == Measure() else other
        powers = Counter(dict(self.dimension))
        powers.update(dict(other.dimension))
        return Measure(self.size * other.size, frozenset(p for p in powers.items() if p[1]))

    def __pow__(self, power: int) -> Measure:
        dimension = frozenset((base, own * power) for base, own in self.dimension if power)
        return self if power == 1 else Measure(self.size**power, dimension)

    def __truediv__(self, other: Measure) -> Measure:
        return self * other**-1


@cache
def measure(code: str) -> Measure | None:
    """Return the meaning of a case-sensitive UCUM code, or None if it is not valid."""
    import ucumvert  # It loads Pint, which commands that read no unit should not wait for.

    if len(code) > _LONGEST_CODE:
        return None
    try:
        found = _evaluate(ucumvert.parse_ucum(code, _parser()))
    except ucumvert.InvalidUcumError, OverflowError:
        return None
    return found if 1 / _LARGEST_SIZE <= found.size <= _LARGEST_SIZE else None


@cache
def _parser() -> Any:
    import ucumvert

    return ucumvert.get_ucum_parser()


@cache
def _definitions() -> dict[tuple[str, str], Any]:
    from ucumvert.xml_util import root

    return {(entry.tag.rpartition("}")[2], entry.get("Code")): entry for entry in root}


def _evaluate(node: Any) -> Measure:
    if isinstance(node, str):  # An annotation, standing alone.
        return Measure()
    match node.data, node.children:
        case "simple_unit", [atom]:
            return Measure(Fraction(atom)) if atom.isdigit() else _atom(str(atom))
        case "simple_unit", [prefix, atom]:
            size = _definitions()["prefix", str(prefix)].find("{*}value").get("value")
            return Measure(Fraction(size)) * _atom(str(atom))
        case "annotatable", [unit, power]:
            if abs(int(power)) > _LARGEST_POWER:
                raise OverflowError
            return _evaluate(unit) ** int(power)
        case "main_term", ["/", term]:
            return _inverse_of_first(term)
        case "term", [left, ".", right]:
            return _evaluate(left) * _evaluate(right)
        case "term", [left, "/", right]:
            return _evaluate(left) / _evaluate(right)
    return _evaluate(node.children[0])


def _inverse_of_first(term: Any) -> Measure:
    """`/kg/h` is one per kilogram per hour: UCUM reads from left to right."""
    if isinstance(term, str) or term.data != "term":
        return _evaluate(term) ** -1
    left, operator, right = term.children
    return _inverse_of_first(left) * _evaluate(right) ** (1 if operator == "." else -1)


@cache
def _atom(code: str) -> Measure:
    if code in _TEMPERATURES:
        degree, zero = _TEMPERATURES[code]
        return Measure(degree, Measure.base("K").dimension, zero)
    entry = _definitions().get(("unit", code))
    if entry is None or entry.get("isSpecial") == "yes" or code in _OWN_DIMENSION:
        return Measure.base(code)
    value = entry.find("{*}value")
    if entry.get("isArbitrary") == "yes" and value.get("Unit") == "1":
        return Measure.base(code)
    defined_in = _evaluate(_parser().parse(value.get("Unit")))
    return Measure(Fraction(value.get("value"))) * defined_in
