"""The t and F curves, with the area that a p-value or an interval stands for."""

from collections.abc import Callable

import numpy as np

from ols_lab.arrays import Array
from ols_lab.inference.distributions import f_critical, f_density, t_density
from webapp.content.numerals import digits_to_tell, show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.drawing.marks import Mark

Density = Callable[[Array], Array]
FARTHEST = 3
"""An axis stretches to this many times its usual length to reach a value, and no further."""


def t_test(t: float, df: int, critical: float, title: str, side: int) -> Chart:
    """`side` is 1 or −1 for a test in that one tail, and 0 for one in both."""
    reach = _axis_limit(max(4, 1.25 * critical), abs(t))

    def density(x: Array) -> Array:
        return t_density(x, df)

    top = float(density(np.zeros(1))[0])
    contents = [_curve(density, -reach, reach)]
    for sign in (side,) if side else (-1, 1):
        start = min(max(side * t if side else abs(t), -reach), reach)
        contents.append(_shade(density, sign * start, sign * reach, "e"))
        contents.append(_dashed_upright(sign * critical, 0.45 * top, "−t*" if sign < 0 else "t*"))
    contents.append(_observed(t, reach, 0.75 * top, f"t = {show(t)}"))
    return _chart(title, -reach, reach, top, contents)


def f_test(f: float, q: int, df: int, level: float, title: str) -> Chart:
    critical = f_critical(q, df, level)
    reach = _axis_limit(1.3 * critical, f)
    least = reach / 2000

    def density(x: Array) -> Array:
        return f_density(x, q, df)

    # With one degree of freedom the density is unbounded at 0.
    top = float(density(np.linspace(reach / 40, reach, 200)).max())
    contents = [
        _shade(density, min(max(f, least), reach), reach, "e"),
        _curve(density, least, reach),
        _dashed_upright(critical, 0.4 * top, f"F* = {show(critical, 3)}"),
        _observed(f, reach, 0.75 * top, f"F = {show(f)}"),
    ]
    return _chart(title, 0, reach, top, contents)


def interval(
    beta: float, se: float, df: int, critical: float, title: str, share: str, colour: str
) -> Chart:
    """The t curve moved to β̂ and scaled by the standard error. Its height is 1."""
    reach = se * _axis_limit(max(4, 1.25 * critical), abs(beta) / se)
    low, high = beta - critical * se, beta + critical * se
    digits = digits_to_tell(beta, se)

    def density(x: Array) -> Array:
        return t_density((x - beta) / se, df) / t_density(np.zeros(1), df)

    contents = [
        _shade(density, low, high, colour),
        _curve(density, beta - reach, beta + reach),
        marks.line([(low, 0), (high, 0)], colour, width=5, name="interval"),
        marks.line([(beta, 0), (beta, 1)], colour, width=1.5, label=share, at=0.35, ink="ink"),
        *(_dashed_upright(end, 0.3, show(end, digits)) for end in (low, high)),
        marks.line([(0, 0), (0, 0.75)], "ink", width=1.5, label="β = 0"),
    ]
    return _chart(title, beta - reach, beta + reach, 1, contents)


def _axis_limit(usual: float, value: float) -> float:
    """Where an axis ends: at `usual`, or further if that brings `value` into view."""
    return max(usual, 1.4 * value) if value < FARTHEST * usual else usual


def _trace(density: Density, start: float, end: float) -> Array:
    x = np.linspace(start, end, 160)
    return points(x, density(x))


def _curve(density: Density, start: float, end: float) -> Mark:
    return marks.line(_trace(density, start, end), "muted", width=1.8)


def _shade(density: Density, start: float, end: float, colour: str) -> Mark:
    outline = np.vstack([(start, 0), _trace(density, start, end), (end, 0)])
    return marks.area(outline, colour, fill=0.3, name="shade")


def _dashed_upright(x: float, height: float, label: str) -> Mark:
    return marks.line([(x, 0), (x, height)], "muted", width=1, dash=True, label=label, minor=True)


def _observed(value: float, reach: float, height: float, label: str) -> Mark:
    """An upright line at the statistic, or an arrow toward it if it lies beyond the axis."""
    if abs(value) < reach:
        return marks.line([(value, 0), (value, height)], "e", width=2.5, label=label, name="seen")
    edge = np.sign(value) * reach
    return marks.arrow((0.8 * edge, height), (0.99 * edge, height), "e", label=label, at=0)


def _chart(title: str, low: float, high: float, top: float, contents: list[Mark]) -> Chart:
    return Chart(axis(title, [low, high], pad=0.01), Axis("", -0.02 * top, 1.12 * top), contents)
