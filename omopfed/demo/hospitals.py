"""The demo hospitals, as the files in presets/ describe them."""

from datetime import date
from pathlib import Path

from pydantic import Field

from contracts.documents import Document, read_document
from vocab.errors import InputError, closest

PRESETS = Path(__file__).parent / "presets"
FEWEST_STAYS = 20
USUAL_CONDITIONS = {"diabetes": 0.22, "hypertension": 0.46, "heart_failure": 0.12, "copd": 0.11}


class Hospital(Document):
    """One invented hospital. Shares are of its patients, except `readmitted`."""

    name: str
    source: str  # The name of a writer.
    timezone: str
    beds: int
    index_stays: int
    readmitted: float  # The share of index stays.
    glucose: tuple[float, float]  # Mean and standard deviation, in the hospital's unit.
    si_units: bool = False  # Glucose in mmol/L and creatinine in umol/L.
    glucose_unit_in_comment: bool = False
    covers: tuple[date, date] = (date(2021, 1, 1), date(2025, 1, 31))
    mean_age: float = 62
    usual_stay: float = 3.8  # Mean days, without heart failure.
    female: float = 0.52
    rural: float = 0.2
    conditions: dict[str, float] = Field(default_factory=USUAL_CONDITIONS.copy)

    def stays_at(self, scale: float) -> int:
        count = round(self.index_stays * scale)
        if count < FEWEST_STAYS:
            raise InputError(
                f"At a scale of {scale:g}, {self.name} would have fewer than {FEWEST_STAYS} stays. "
                "Choose a larger scale."
            )
        return count


class Preset(Document):
    """A study's hospitals, by the name of their site folder."""

    sites: dict[str, Hospital]


def preset_path(name: str) -> Path:
    known = {path.stem: path for path in sorted(PRESETS.glob("*.yaml"))}
    if name not in known:
        raise InputError(
            f"There is no preset `{name}`{closest(name, known)}. Name one of: {', '.join(known)}."
        )
    return known[name]


def load_preset(name: str) -> dict[str, Hospital]:
    return read_document(preset_path(name), Preset).sites
