"""Where the marks of a report's small plots go. The templates draw them."""

import math
from typing import Any

from contracts.findings import UnitFinding

WIDTH, MARGIN = 260, 22


def unit_plot(unit: UnitFinding) -> dict[str, Any] | None:
    """A series' percentiles above the expected ones. A wrong unit is a shift on a log scale."""
    values = (*unit.percentiles, *unit.expected)
    if not unit.percentiles or not unit.expected:
        return None
    scale = math.log if min(values) > 0 else float
    low, high = min(values), max(values)
    span = scale(high) - scale(low) or 1

    def place(value: float) -> float:
        return round(MARGIN + (WIDTH - 2 * MARGIN) * (scale(value) - scale(low)) / span, 1)

    return {
        "width": WIDTH,
        "found": [place(value) for value in unit.percentiles],
        "expected": [place(value) for value in unit.expected],
        "ticks": [(place(value), value) for value in (low, high)],
    }
