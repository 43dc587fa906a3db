"""Names for numpy's types, and quick forms of what is often asked of a vector."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def length(vector: Array) -> float:
    """‖vector‖, as `np.linalg.norm` gives it but in a third of the time for a short one."""
    return math.sqrt(vector.dot(vector))


def column_lengths(A: Array) -> Array:
    lengths: Array = np.sqrt(np.square(A).sum(axis=0))
    return lengths


def varies(values: Array) -> bool:
    return bool(np.count_nonzero(values != values[0]))
