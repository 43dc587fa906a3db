"""Which rows to draw when there are too many to draw them all."""

import numpy as np

from ols_lab.arrays import Indices

MOST_POINTS = 2000
MOST_MOVING = 200
"""Of marks that are drawn again on every tick."""


def thin(n: int, most: int) -> Indices:
    """The positions of at most `most` of n rows, in order. A smaller choice is part of a larger."""
    if n <= most:
        return np.arange(n)
    return np.sort(np.random.default_rng(0).permutation(n)[:most])
