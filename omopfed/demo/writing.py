"""What a writer hands back: the settings that its extract needs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from omopfed.demo.hospitals import Hospital
from omopfed.demo.population import Population


@dataclass(frozen=True)
class Setup:
    """What the hospital's engineer would put beside the extract."""

    settings: dict[str, Any]  # For site.yaml; `source` at least.
    mappings: list[pd.DataFrame] = field(default_factory=list)  # Each made by `mapping`.
    postcodes: bool = True  # Whether residence has to be looked up.


# Fills an empty extract folder.
Writer = Callable[[Path, Hospital, Population], Setup]


def mapping(
    kind: str, codes: Any, vocabulary: str, concept_codes: Any, **more: Any
) -> pd.DataFrame:
    """Return rows of a mapping file. `more` may give their `unit`."""
    columns = {"kind": kind, "code": list(codes), "vocabulary": vocabulary}
    return pd.DataFrame({**columns, "concept_code": list(concept_codes), **more})
