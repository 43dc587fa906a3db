"""Sideways offsets that keep the points of one category from covering each other."""

import numpy as np

from ols_lab.arrays import Array, Indices


def jitter(rows: Indices) -> Array:
    """Within ±0.35. Multiples of the golden ratio are evenly spread, and a row keeps its place."""
    return np.asarray((rows * 0.618034 % 1 - 0.5) * 0.7)
