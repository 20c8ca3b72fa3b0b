"""A site's settings: site.yaml. docs/settings.md is generated from the docstrings."""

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
    """The first day."""
    last: date = Field(alias="to")
    """The last day."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.last <= self.first:
            raise ValueError("`to` must be later than `from`")
        return self


class Governance(Document):
    """What the site declares. Reports repeat it, and certify nothing."""

    irb: str
    """The reference of the approval or exemption."""
    location: str | None = None
    """Where the hospital is."""
    beds: int | None = None
    """Its size."""
    sharing_policy: str | None = None
    """Its policy on sharing data."""
    regulations: tuple[str, ...] = ()
    """The laws that it works under."""
    restrictions: tuple[str, ...] = ()
    """Any conditions on the use of its data."""


class Settings(Document):
    """One hospital's settings. Paths are relative to this file."""

    name: str
    """The hospital's name, as reports show it."""
    source: str
    """[A built-in source](sources.md), or a [source folder](records.md#a-source-folder)."""
    extract: Path
    """The folder of exported [files](files.md)."""
    covers: Covers
    """The dates between which admissions are complete."""
    timezone: str
    """Such as `America/Chicago`. OMOP holds the hospital's wall-clock time."""
    governance: Governance
    """What the site declares about itself."""

    vocabulary: Path | None = None
    """An [Athena download](vocabulary.md). By default the starter vocabulary."""
    mappings: tuple[Path, ...] = ()
    """[Mapping files](mapping.md), which say what local codes mean."""
    unavailable: tuple[str, ...] = ()
    """Features that the hospital does not record. Training uses the contract's `fill`."""
    waivers: dict[str, str] = Field(default_factory=dict)
    """Checks on distributions to [waive](contract.md#waivers), each with its reason."""
    synthetic: bool = False
    """Makes every report say that the data is invented."""
    privacy: Privacy = Privacy()
    """[What training may send](training-privacy.md), and the site's privacy budget."""

    database_time: Literal["utc", "local"] | None = None
    """What a time without an offset is in. Cerner needs it; elsewhere it is `local`."""
    files: Reading = Reading()
    """The files' formats, where they do not speak for themselves."""
    tables: dict[str, str] = Field(default_factory=dict)
    """[Other names](files.md#settings) of tables: the source's, then yours."""
    columns: dict[str, dict[str, str]] = Field(default_factory=dict)
    """Other names of columns, under each table."""
    categories: dict[str, dict[str, str]] = Field(default_factory=dict)
    """What [the hospital's own words](onboarding.md#your-own-words) mean."""
    options: dict[str, str] = Field(default_factory=dict)
    """[What differs](#options-of-the-sources) between a vendor's sites."""

    keep_landed: bool = True
    """Keep the columns that were read in `.landed`, so that a rerun reads only changed files."""
    notes: bool = False
    """Read clinical notes. They are not de-identified."""
    postcodes: Path | None = None
    """A file with `postcode` and `residence` (urban or rural). Without it no postcode is read."""
    leave_out: tuple[Path, ...] = ()
    """Files with a `patient_id` column, of [patients to leave out](onboarding.md#opt-outs)."""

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
