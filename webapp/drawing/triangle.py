"""Flat pictures with true angles, whose points are complex numbers."""

import cmath
import math
from collections.abc import Iterable, Sequence

from webapp.drawing.figure import Axis, Chart
from webapp.drawing.marks import Mark

ARC_STEP = 6
"""In degrees."""


def xy(place: complex) -> tuple[float, float]:
    return round(float(place.real), 10), round(float(place.imag), 10)


def arc(centre: complex, radius: float, degrees: float) -> list[complex]:
    """Points on a circle, anticlockwise from the direction of the first axis."""
    steps = max(2, math.ceil(degrees / ARC_STEP))
    turn = math.radians(degrees) / steps
    return [centre + cmath.rect(radius, k * turn) for k in range(steps + 1)]


def framed(held: Iterable[complex], contents: Sequence[Mark], pad: tuple[float, float]) -> Chart:
    """A Chart without axes that shows the points `held`, and `pad` more on each side."""
    across, up = (
        Axis("", min(values) - room, max(values) + room)
        for values, room in zip(zip(*map(xy, held), strict=True), pad, strict=True)
    )
    return Chart(across, up, contents, equal=True, bare=True)
