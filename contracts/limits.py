"""The part of a contract that judges a site's data as a whole."""

from pydantic import Field

from contracts.documents import Document


class Limits(Document):
    """docs/contract.md describes each one."""

    max_quarantined: float = Field(default=0.01, ge=0, le=1)
    max_without_unit: float = Field(default=0.01, ge=0, le=1)
    max_impossible: float = Field(default=0.01, ge=0, le=1)
    min_monthly_admissions: float = Field(default=0.25, ge=0, le=1)
