"""Walking through each patient's rows in order, without a window for each patient.

A window costs far more for each partition than for each row, and most patients have few rows. So
many owners share one lane, one after another, and each function stops at the owner's own rows.
"""

from decimal import Decimal

from pyspark.sql import Column, Window
from pyspark.sql import functions as F

LANES = 1024
_SPAN = Decimal(10**19)  # Each owner's values are laid into a span this long, after the last's.


class InOrder:
    """The rows of each `owner`, which is a well-spread whole number such as a pseudonym."""

    def __init__(self, owner: str, *order: Column | str) -> None:
        self._owner = F.col(owner)
        self._lane = Window.partitionBy(F.pmod(owner, F.lit(LANES))).orderBy(owner, *order)

    @property
    def is_first(self) -> Column:
        return ~F.lag(self._owner).over(self._lane).eqNullSafe(self._owner)

    @property
    def is_last(self) -> Column:
        return ~F.lead(self._owner).over(self._lane).eqNullSafe(self._owner)

    def previous(self, value: Column | str) -> Column:
        return F.when(~self.is_first, F.lag(value).over(self._lane))

    def greatest_before(self, number: Column) -> Column:
        """Among the owner's earlier rows. The number lies between -2**62 and 2**62."""
        zero = self._owner.cast("decimal(19, 0)") * F.lit(_SPAN).cast("decimal(20, 0)")
        earlier = self._lane.rowsBetween(Window.unboundedPreceding, -1)
        greatest = F.max(zero + number.cast("decimal(19, 0)")).over(earlier) - zero
        return F.when(greatest > -(1 << 62), greatest).cast("bigint")

    def chain(self, opens: str) -> Column:
        """A number for each run of rows that starts where the flag `opens` holds."""
        so_far = self._lane.rowsBetween(Window.unboundedPreceding, Window.currentRow)
        opened = F.sum(F.col(opens).cast("int")).over(so_far)
        return opened * LANES + F.pmod(self._owner, F.lit(LANES))
