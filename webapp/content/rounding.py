"""Round numbers for steps, ranges and ticks."""

import bisect
import math

STEPS = [float(f"{digit}e{power}") for power in range(-323, 308) for digit in (1, 2, 5)]


def round_step(size: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that does not exceed `size`."""
    return STEPS[max(0, bisect.bisect(STEPS, size) - 1)]


def snap(value: float, step: float) -> float:
    """The nearest multiple of a round step, as the decimal that a person would write."""
    return round(round(value / step) * step, -math.floor(math.log10(step) + 1e-9)) + 0.0
