"""From a unit's text to UCUM, to an analyte's canonical unit, and to its OMOP concept."""

from vocab.analytes import Analyte
from vocab.conversions import Conversion
from vocab.omop_units import UnitConcepts, ucum_of_omop_code
from vocab.spellings import is_undecided, readings

__all__ = ["Conversion", "UnitConcepts", "conversion", "read_unit", "ucum_of_omop_code"]


def read_unit(text: str, analyte: Analyte | None = None) -> str | None:
    """Return the UCUM code that a laboratory or pharmacy means, or None if it is not understood.

    The analyte settles what is ambiguous. A unit that cannot measure it is still returned, so that
    it can be reported; `conversion` then gives None.
    """
    codes = readings(text)
    if analyte:
        for code in codes:
            meant = analyte.means.get(code, code)
            if conversion(analyte, meant):
                return meant
    return codes[0] if codes and not is_undecided(text) else None


def conversion(analyte: Analyte, ucum: str) -> Conversion | None:
    """Return the way into the canonical unit, or None for a unit of the wrong dimension."""
    return analyte.substance.between(ucum, analyte.unit)
