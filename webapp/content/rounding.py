"""Round numbers for steps, ranges and ticks."""

import math

import numpy as np

from ols_lab.arrays import Array


def round_step(size: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that does not exceed `size`."""
    exponent = math.floor(math.log10(size))
    steps = (float(f"{digit}e{power}") for power in (exponent, exponent - 1) for digit in (5, 2, 1))
    return next(step for step in steps if step <= size)


def snap(value: float, step: float) -> float:
    """The nearest multiple of a round step, as the decimal that a person would write."""
    return round(round(value / step) * step, -math.floor(math.log10(step) + 1e-9)) + 0.0


def round_values(low: float, high: float, most: int) -> Array:
    """At most about `most` evenly spaced round numbers between low and high."""
    step = round_step(2.2 * (high - low) / most)
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    return np.array([snap(k * step, step) for k in counts])
