"""Randomness from the operating system. Noise from a seed could be recomputed and subtracted."""

import os

import numpy as np
from scipy.special import ndtri

from federation.operations import Vector


def uniform(size: int) -> Vector:
    """Strictly between 0 and 1."""
    bits = np.frombuffer(os.urandom(8 * size), np.uint64) >> np.uint64(12)
    return (bits + 0.5) / 2.0**52


def gaussian(size: int) -> Vector:
    """A sum of draws, whose floating-point gaps do not give the value away as one draw's can."""
    return np.asarray(ndtri(uniform(4 * size)).reshape(4, size).sum(axis=0) / 2)
