"""The rules for any figure that leaves a hospital."""

MIN_PATIENTS = 11


def may_leave(patients: int) -> bool:
    """Whether a figure that rests on this many patients may be sent out."""
    return patients == 0 or patients >= MIN_PATIENTS


def public_count(count: int, patients: int) -> int | None:
    """Round a count to tens, so that subtraction recovers no hidden cell; None if it is hidden."""
    return (count + 5) // 10 * 10 if may_leave(patients) else None
