"""A site's settings: site.yaml. docs/site.md describes each one."""

from datetime import date
from pathlib import Path
from typing import Literal, Self
from zoneinfo import available_timezones

from pydantic import Field, field_validator, model_validator

from contracts.documents import Document, Mistake
from contracts.privacy import Privacy
from etl.landing.tables import Reading
from vocab.errors import closest


class Covers(Document):
    """The dates between which admissions are complete."""

    first: date = Field(alias="from")
    last: date = Field(alias="to")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.last <= self.first:
            raise ValueError("`to` must be later than `from`")
        return self


class Governance(Document):
    """What the site declares. Reports repeat it, and certify nothing."""

    irb: str
    location: str | None = None
    beds: int | None = None
    sharing_policy: str | None = None
    regulations: tuple[str, ...] = ()
    restrictions: tuple[str, ...] = ()


class Settings(Document):
    """Paths are relative to site.yaml."""

    name: str
    source: str
    extract: Path
    covers: Covers
    timezone: str
    governance: Governance

    vocabulary: Path | None = None
    mappings: tuple[Path, ...] = ()
    unavailable: tuple[str, ...] = ()
    waivers: dict[str, str] = Field(default_factory=dict)
    synthetic: bool = False
    privacy: Privacy = Privacy()

    database_time: Literal["utc", "local"] | None = None
    files: Reading = Reading()
    tables: dict[str, str] = Field(default_factory=dict)
    columns: dict[str, dict[str, str]] = Field(default_factory=dict)
    categories: dict[str, dict[str, str]] = Field(default_factory=dict)
    options: dict[str, str] = Field(default_factory=dict)

    keep_landed: bool = True
    notes: bool = False
    postcodes: Path | None = None
    leave_out: tuple[Path, ...] = ()

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, zone: str) -> str:
        if zone not in (known := available_timezones()):
            hint = closest(zone, known) or ", such as America/Chicago"
            raise ValueError(f"`{zone}` is not the name of a time zone{hint}")
        return zone

    @field_validator("waivers")
    @classmethod
    def _reasons_given(cls, waivers: dict[str, str]) -> dict[str, str]:
        for check, reason in waivers.items():
            if not reason.strip():
                raise Mistake(f"the waiver of `{check}` needs a reason", check)
        return waivers
