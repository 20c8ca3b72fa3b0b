"""What the presets of real, public data have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from vocab.errors import InputError


@dataclass(frozen=True)
class TableSite:
    settings: dict[str, Any]  # For site.yaml.
    stays: pd.DataFrame


# Makes a study's sites from the folder that a set was downloaded to.
Preparer = Callable[[Path], dict[str, TableSite]]


def read_download(folder: Path, name: str, columns: list[str], header: bool) -> pd.DataFrame:
    """Read one of a set's files as text, exactly as it was published, or else gzipped."""
    path = next((p for p in (folder / name, folder / f"{name}.gz") if p.is_file()), None)
    if path is None:
        raise InputError(f"{folder} has no {name}. Unzip the download, and name it with --data.")
    changed = InputError(f"{path} is not the file that UCI publishes. Download it again.")
    try:
        rows = pd.read_csv(path, dtype=str, keep_default_na=False, header=0 if header else None)
        rows = rows[columns] if header else rows.set_axis(columns, axis="columns")
    except ValueError, KeyError, EOFError:
        raise changed from None
    if rows.empty or rows.eq("").any(axis=None):  # The sets write `?`; a gap is a row cut short.
        raise changed
    return rows
