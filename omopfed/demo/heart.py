"""The `heart-disease` preset: four real hospitals."""

from pathlib import Path
from typing import Any

from contracts.documents import Document, read_document
from omopfed.demo.hospitals import preset_path
from omopfed.demo.public import TableSite, read_download


class _Hospital(Document):
    file: str
    settings: dict[str, Any]


class _Preset(Document):
    settings: dict[str, Any]
    sites: dict[str, _Hospital]
    columns: list[str]
    dropped: list[str]
    categories: dict[str, dict[str, str]]


def prepare(data: Path) -> dict[str, TableSite]:
    preset = read_document(preset_path("heart-disease"), _Preset)
    return {code: _site(hospital, preset, data) for code, hospital in preset.sites.items()}


def _site(hospital: _Hospital, preset: _Preset, data: Path) -> TableSite:
    """The set has no ids, so a patient goes by the number of their line."""
    rows = read_download(data, hospital.file, preset.columns, header=False)
    rows = rows.drop(columns=preset.dropped)
    complete = rows[rows.ne("?").all(axis="columns")]
    settings = hospital.settings | preset.settings | {"categories": preset.categories}
    return TableSite(settings, complete.assign(patient_id=complete.index + 1))
