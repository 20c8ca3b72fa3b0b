"""The clinical knowledge that ships in `vocab/data`."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parent / "data"


@cache
def read_data(name: str | Path) -> Any:
    """Return a YAML data file with every scalar as text, as a contract's arrive."""
    return yaml.load((DATA / name).read_bytes(), yaml.CBaseLoader)
