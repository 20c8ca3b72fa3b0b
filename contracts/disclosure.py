"""The rules for any figure that leaves a hospital."""

MIN_PATIENTS = 11


def may_leave(patients: int) -> bool:
    """Whether a figure that rests on this many patients may be sent out."""
    return patients == 0 or patients >= MIN_PATIENTS


def public_count(count: int, patients: int) -> int | None:
    """Round a count to tens, so that subtraction recovers no hidden cell; None if it is hidden."""
    return _to_tens(count) if may_leave(patients) else None


def public_share(part: int, whole: int) -> float:
    """A share of rounded counts, since the exact shares of some levels give away the rest's.

    The caller sees to it that both the part and the rest may leave.
    """
    return _to_tens(part) / _to_tens(whole) if 0 < part < whole else part / whole


def coarse(figure: float) -> float:
    """Two significant digits. More would let a median be some patient's own value."""
    return float(f"{figure:.2g}")


def _to_tens(count: int) -> int:
    return (count + 5) // 10 * 10
