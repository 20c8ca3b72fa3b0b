"""The conversions that a site may have left undone."""

from collections.abc import Callable, Iterator

from contracts.contract import Contract
from vocab.units import conversion

# For a feature that is not an analyte, whose unit nobody has stated.
COMMON_FACTORS = {
    "a slip of the decimal point": 10,
    "per cent for a fraction, or centimetres for metres": 100,
    "a prefix such as milli": 1000,
    "months for years": 12,
    "days for years": 365.25,
    "days for weeks": 7,
    "hours for days": 24,
    "minutes for hours": 60,
    "pounds for kilograms": 2.2046,
    "centimetres for inches": 2.54,
    "mm[Hg] for kPa": 7.5006,
    "glucose in mg/dL for mmol/L": 18.0182,
    "cholesterol in mg/dL for mmol/L": 38.67,
    "creatinine in umol/L for mg/dL": 88.42,
}


def likely_mistakes(
    column: str, contract: Contract
) -> Iterator[tuple[str, Callable[[float], float]]]:
    """Each mistake in words, and what would undo it. An analyte's own units come first."""
    if key := getattr(contract.features.get(column), "analyte", None):
        analyte = contract.analyte_table()[key]
        for unit in analyte.units_in_use[1:]:
            if convert := conversion(analyte, unit):
                yield f"what {unit} gives if it is read as {analyte.unit}", convert
    for mistake, factor in COMMON_FACTORS.items():
        text = f"a factor of about {factor:.3g}, as from {mistake} or the reverse"
        yield text, float(factor).__mul__
        yield text, float(factor).__rtruediv__
    yield "what Fahrenheit gives if it is read as Celsius", lambda value: (value - 32) / 1.8
    yield "what Celsius gives if it is read as Fahrenheit", lambda value: value * 1.8 + 32
