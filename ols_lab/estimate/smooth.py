"""A running line through a scatter, to show a trend that the eye might miss."""

import numpy as np

from ols_lab.arrays import Array

SPAN = 2 / 3


def running_line(x: Array, y: Array, grid: Array) -> Array:
    """At each point of `grid`, the height of a line fitted to the nearest two thirds of the
    points with tricube weights: lowess without its robustness steps."""
    return np.array([_height(x - at, y) for at in grid])


def _height(offsets: Array, y: Array) -> float:
    distances, k = np.abs(offsets), max(int(SPAN * len(y) + 1e-9) - 1, 0)
    reach = np.partition(distances, k)[k]
    if not (near := distances < reach).any():
        return float(y[distances <= reach].mean())
    u, y = offsets[near] / reach, y[near]
    w = 1 - np.abs(u) * u * u
    w = w * w * w
    w /= w.sum()
    centre = w @ u
    spread = w @ (u - centre) ** 2
    slope = w @ ((u - centre) * y) / spread if spread > 1e-6 else 0.0
    return float(w @ y - slope * centre)
