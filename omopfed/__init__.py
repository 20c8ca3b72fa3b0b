"""The command line, the demo hospitals, and the Python API that docs/python.md describes."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "InputError",
    "Refusal",
    "Release",
    "SiteRun",
    "Training",
    "federate",
    "load_release",
    "run_site",
]

if TYPE_CHECKING:
    from contracts.release import Refusal, Release
    from omopfed.api import SiteRun, Training, federate, load_release, run_site
    from vocab.errors import InputError
else:
    # Every command imports this package, and must be free of threads and quick to start.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'omopfed' has no attribute '{name}'")
        home = "vocab.errors" if name == "InputError" else "omopfed.api"
        return getattr(import_module(home), name)

    def __dir__() -> list[str]:
        return __all__
