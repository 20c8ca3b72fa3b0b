"""One standard check on one table or field."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Count:
    type: str
    table: str
    field: str | None
    violated: int
    among: int  # With none, the check does not apply.
    most: float = 0  # The share that may be violated.
    where: str | None = None  # Finds the rows, in the table's context.

    @property
    def place(self) -> str:
        return f"{self.table}.{self.field}" if self.field else self.table

    @property
    def share(self) -> float:
        return self.violated / self.among if self.among else 0
