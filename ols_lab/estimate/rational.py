"""Exact arithmetic for small, simple data, on numpy arrays of Fractions."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ols_lab.arrays import Array
from ols_lab.estimate.fit import EPSILON

Numbers = NDArray[Any]
"""An array of floats or of Fractions. Sums and products are written the same for both."""

LARGEST = 10_000
"""Of a simple value, and of its denominator."""


def as_fractions(values: Array) -> Numbers | None:
    """The simple fractions that the columns hold, to within float64's rounding; else None."""
    sizes = np.broadcast_to(np.abs(values).max(axis=0), values.shape)
    fractions = []
    for value, size in zip(values.ravel().tolist(), sizes.ravel().tolist(), strict=True):
        fraction = Fraction(value).limit_denominator(LARGEST)
        if size > LARGEST or abs(fraction - value) > 16 * EPSILON * size:
            return None
        fractions.append(fraction)
    return np.array(fractions, dtype=object).reshape(values.shape)


def invert(A: Numbers) -> Numbers | None:
    """Gauss-Jordan on a positive semidefinite A, where a zero pivot means that it is singular."""
    size = len(A)
    work = np.hstack([A, np.eye(size, dtype=int).astype(object)])
    for k in range(size):
        if not work[k, k]:
            return None
        row = work[k] / work[k, k]
        work = work - np.outer(work[:, k], row)
        work[k] = row
    return work[:, size:]
