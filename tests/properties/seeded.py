"""The one way in which tests call Hypothesis: the same examples on every run, and no clock."""

import os
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

EFFORT = int(os.environ.get("OMOPFED_FUZZ", "1"))  # Multiplies the examples, to search for longer.

if EFFORT == 1:
    # It would also draw the constants of whichever modules earlier tests happen to have imported.
    patch.object(providers, "_get_local_constants", providers.Constants).start()


def seeded(examples):
    return settings(
        max_examples=examples * EFFORT,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),  # Some time the machine, which may be busy.
    )
