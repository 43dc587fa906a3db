"""The floor of a scene: a slab with a grid and a name, which stands for a piece of col(X).

The floor lies in the plane z = 0. Its few corners are plain floats, which are quicker than arrays.
"""

import functools
import math
from collections.abc import Sequence

import numpy as np

from ols_lab.arrays import Array
from ols_lab.geometry.frame import angle_between
from webapp.content.rounding import round_step
from webapp.drawing import marks
from webapp.drawing.marks import Mark

Point = Sequence[float]
LEAST_GRID_ANGLE = 14
GRID_DIGITS = 5
"""The ends of the grid's lines are rounded to this share of the floor, which halves their bytes."""


def as_seen(point: Point, foot: Point, degrees: float) -> tuple[float, float]:
    """How far a point lies to the right of `foot` and in front of it, for a viewer from whom the
    first axis is turned away by so many degrees."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = point[0] - foot[0], point[1] - foot[1]
    return cos * x + sin * y, cos * y - sin * x


def outline(
    foot: Point,
    rank: int,
    held: Sequence[Point],
    degrees: float,
    margin: float,
    across: tuple[float, float],
    deep: tuple[float, float],
) -> list[Point]:
    """The corners of a floor under the points `held`, from the back left to the front left. It
    reaches at least `across` to the left and right of `foot`, and `deep` behind and in front of it.
    A col(X) of rank 1 is a line, which is drawn as a narrow rail."""
    if rank < 2:
        degrees = 0
    rights, fronts = zip(*[as_seen(point, foot, degrees) for point in held], strict=True)
    left, right = min(min(rights) - margin, -across[0]), max(max(rights) + margin, across[1])
    back, front = min(min(fronts) - margin / 2, -deep[0]), max(max(fronts) + margin, deep[1])
    if rank < 2:
        back, front = -0.014 * (right - left), 0.014 * (right - left)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [
        (foot[0] + cos * u - sin * v, foot[1] + sin * u + cos * v, 0.0)
        for u, v in ((left, back), (right, back), (right, front), (left, front))
    ]


def floor_marks(
    corners: Sequence[Point], grid: Array | None, rank: int, name: str, note: str
) -> list[Mark]:
    """`grid` holds two vectors on the floor for its lines to follow."""
    if not rank:
        return []
    start, right, _, front = corners
    lengths = math.dist(start, right), math.dist(start, front)
    longest = max(lengths)
    slab = marks.slab(corners, (0, 0, -0.02 * longest), "floor", name="floor", rank=rank)
    u, v = (0.3, 6) if rank == 1 else (0.44, 0.82)
    place = [s + u * (r - s) + v * (f - s) for s, r, f in zip(start, right, front, strict=True)]
    title = marks.label(place, name, "muted", plain=True, note=note)
    if rank == 1:
        return [slab, title]
    edges = np.subtract((right, front), start)
    angle = None if grid is None else angle_between(grid[0], grid[1])
    if grid is None or angle is None or min(angle, 180 - angle) < LEAST_GRID_ANGLE:
        rules = _even_rules(*[max(2, round(9 * length / longest)) for length in lengths])
    else:
        a, b, origin = np.array([*grid, np.negative(start)]) @ edges.T / np.square(lengths)
        rules = np.reshape(_rules(a, b, origin) + _rules(b, a, origin), (-1, 2, 2))
    paths = (rules.dot(edges) + start).round(GRID_DIGITS - math.floor(math.log10(longest)))
    return [slab, marks.lines(paths, "grid", width=1), title]


@functools.cache
def _even_rules(across: int, deep: int) -> Array:
    """The lines that cut the unit square into so many equal parts each way."""
    rules = [[(k / across, 0.0), (k / across, 1.0)] for k in range(1, across)]
    return np.array(rules + [[(0.0, k / deep), (1.0, k / deep)] for k in range(1, deep)])


def _rules(along: Array, by: Array, origin: Array) -> list[list[tuple[float, float]]]:
    """The lines in the direction `along`, at round multiples of `by` from `origin`, that cross the
    unit square."""
    along = along / math.hypot(*along)
    normal = np.array([-along[1], along[0]])
    unit, extent = abs(float(normal @ by)), float(np.abs(normal).sum()) / 2
    gap = unit * round_step(0.17 / unit)
    first = -extent + (extent + float(normal @ (origin - 0.5))) % gap
    rules = []
    for distance in np.arange(first, extent, gap):
        through, sloped = 0.5 + distance * normal, np.abs(along) > 1e-12
        ends = (np.array([[0], [1]]) - through)[:, sloped] / along[sloped]
        reach = ends.min(axis=0).max(), ends.max(axis=0).min()
        rules.append([tuple(through + step * along) for step in reach])
    return rules
