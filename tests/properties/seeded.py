"""The one way in which tests call Hypothesis: the same examples on every run, and no clock."""

import os

from hypothesis import HealthCheck, settings

EFFORT = int(os.environ.get("OMOPFED_FUZZ", "1"))  # Multiplies the examples, to search for longer.


def seeded(examples):
    return settings(
        max_examples=examples * EFFORT,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),  # Some time the machine, which may be busy.
    )
