"""The projection scene that several views share: the floor col(X), y, ŷ, e and the cameras.

Three choices make a still picture read as 3D. The camera is low and nearly faces the triangle, so
the right angle looks nearly right. The floor ends a little behind ŷ, so y's tip rises clear of it.
And the floor is turned against both the camera and ŷ, so that it shows two of its sides and none
of its lines points at the answer.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ols_lab.arrays import Array
from ols_lab.estimate.trial import try_beta
from ols_lab.geometry.frame import Frame, angle_between, frame_of
from webapp.content.rounding import round_step
from webapp.drawing import marks
from webapp.drawing.figure import Camera, Space, eye
from webapp.drawing.marks import Mark
from webapp.state.study import Study, derived

ORIGIN = (0.0, 0.0, 0.0)
MIRRORED = (1.0, -1.0, 1.0)
"""The second axis points toward the viewer, which puts Xβ in front of the triangle."""
ELEVATION = 21
USUAL, SQUARER, STEEPER = (33, 21), (8, 21), (47, 30)
"""The degrees by which ŷ and the floor's front edge point away from the viewer. The last two are
for when Xβ would be in line with e."""
BEHIND = 1.15
"""How far the floor reaches behind ŷ, in lengths of e. That hides half of e at this elevation."""
BREAK = 2.1
"""How far from ŷ a close-up breaks the long vectors off, in lengths of e."""
LEAST_RESIDUAL_PX = 58
LEAST_RESIDUAL_SHARE = 0.07
"""Below this share of the whole picture, e is too short for it at any size."""
LEAST_GRID_ANGLE = 14
SHAFT = 4.2


@derived
def frame(study: Study, centred: bool) -> Frame:
    """The study's Frame, turned so that the learner's start has a positive second coordinate."""
    return frame_of(study.fit, try_beta(study.fit, study.scales.start).offset, centred)


def stage(
    at: Frame,
    contents: Sequence[Mark],
    near: Iterable[ArrayLike] = (),
    far: Iterable[ArrayLike] = (),
    grid: Array | None = None,
    floor_label: str = "col(X)",
    floor_note: str = "",
    break_label: str = "",
) -> Space:
    """`contents` on the floor, with the named cameras.

    Every camera keeps y, ŷ and the points `near` in view; the distant ones add the origin and the
    points `far`. `grid` holds two vectors on the floor for its lines to follow. `break_label` is
    written where a close-up breaks the long vectors off.
    """
    length, e = float(at.y_hat[0]), float(at.y[2])
    close = np.array([at.y, at.y_hat, *near], dtype=float)
    whole = np.array([*close, ORIGIN, *far], dtype=float)
    spread = float(np.linalg.norm(close - at.y_hat, axis=1).max()) or length or 1.0
    size = float(np.ptp(whole, axis=0).max()) or spread
    unit = max(e, spread / 2.5)
    # Seen more squarely, a long ŷ would put the origin far behind, and the floor under y's tip.
    other = SQUARER if length < 4 * e else STEEPER
    turn, floor_turn = _turns(close[2:3] - at.y_hat, other) if at.rank > 1 else (21, 21)
    sides = _sides(turn - floor_turn)

    legible = e >= LEAST_RESIDUAL_SHARE * size
    behind = BEHIND * e if legible else 0.14 * size
    wide = _outline(
        at.y_hat,
        at.rank,
        whole,
        sides,
        0.06 * size,
        (1.1 * e, max(0.16 * size, 1.1 * e)),
        (behind, 0.38 * size),
    )
    back = min(BREAK * unit, length)
    cut = at.y_hat - (back, 0, 0)
    broken = length > (BREAK + 0.5) * unit and not at.y_hat[1]
    close = np.array([*close, cut if broken or at.y_hat[1] else ORIGIN])
    tight = _outline(
        at.y_hat,
        at.rank,
        close,
        sides,
        0.45 * unit,
        (1.2 * unit, 1.2 * unit),
        (BEHIND * unit, 2.1 * unit),
    )
    floors = [
        {**mark, "only": detail}
        for detail, corners in (("far", wide), ("near", tight))
        for mark in _floor(corners, grid, at.rank, floor_label, floor_note)
    ]
    if broken and break_label:
        style = {"plain": True, "minor": True, "side": (-1, 0), "only": "near"}
        floors.append(
            marks.label(cut + np.array([-0.15 * unit, 0, 0.3 * e]), break_label, "muted", **style)
        )

    direction = eye(-90 - turn, ELEVATION)
    needs = e * math.cos(math.radians(ELEVATION)), LEAST_RESIDUAL_PX if e else 0
    distant = Camera(direction, np.vstack([whole, wide]), "far", needs, whole)
    triangle = Camera(direction, np.vstack([close, tight]), "near", needs, close)
    if broken:
        triangle = replace(triangle, cut=np.array([cut, at.y_hat]))
    either = [distant, triangle] if legible or not e else [triangle]
    cameras = {
        "auto": either,
        "whole": [replace(distant, needs=(0, 0))],
        "triangle": [triangle],
        "edge": [replace(camera, eye=eye(-90, 0)) for camera in either],
        "top": [replace(camera, eye=eye(-90, 89.9)) for camera in either],
    }
    return Space([*floors, *contents], cameras, MIRRORED)


def on_floor(
    contents: Sequence[Mark], held: Array, direction: Sequence[float], rank: int, label: str
) -> Space:
    """`contents` from one direction, on a floor that fits snugly under the points `held`."""
    size = float(np.ptp(held, axis=0).max()) or 1.0
    middle = (held.min(axis=0) + held.max(axis=0)) / 2 * (1, 1, 0)
    corners = _outline(middle, rank, held, _sides(0), 0.1 * size, (0, 0), (0.2 * size,) * 2)[::-1]
    camera = Camera(direction, np.vstack([held, corners]), "far")
    return Space([*_floor(corners, None, rank, label, ""), *contents], {"auto": [camera]})


def right_triangle(at: Frame, y: str = "y", y_hat: str = "ŷ", e: str = "e") -> list[Mark]:
    """y, its projection ŷ, and the residual with its right-angle mark."""
    if not at.y[2]:
        label = f"{y} = {y_hat}"
        return [marks.arrow(ORIGIN, at.y, "fit", width=SHAFT, label=label, side=(0, -1), name="y")]
    behind = at.y_hat - (max(at.y_hat[0], at.y[2]), 0, 0)
    angle = marks.right_angle(at.y_hat, behind, at.y, "e", name="right-angle")
    return [
        marks.area([ORIGIN, at.y_hat, at.y], "fit", fill=0.12, name="triangle"),
        marks.arrow(ORIGIN, at.y_hat, "fit", width=SHAFT, label=y_hat, side=(0, 1), name="y_hat"),
        marks.line([at.y_hat, at.y], "e", width=SHAFT, label=e, at=0.5, side=(1, 0), name="e"),
        marks.arrow(ORIGIN, at.y, "y", width=SHAFT, label=y, side=(0, -1), name="y"),
        *([angle] if at.rank else []),
    ]


def _sides(degrees: float) -> Array:
    """The directions to the right and to the front, for a viewer from whom ŷ is turned away."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, sin, 0], [-sin, cos, 0]])


def _turns(steps: Array, other: tuple[int, int]) -> tuple[int, int]:
    """USUAL, unless `steps` from the foot of e would be seen nearly in line with e, and less so
    from `other`."""
    aside = [float(np.abs(steps @ _sides(turn)[0]).sum()) for turn, _ in (USUAL, other)]
    return other if aside[0] < min(0.25 * float(np.linalg.norm(steps)), aside[1]) else USUAL


def _outline(
    foot: Array,
    rank: int,
    held: Array,
    sides: Array,
    margin: float,
    across: tuple[float, float],
    deep: tuple[float, float],
) -> Array:
    """The corners of a floor under the points `held`, from the back left to the front left. It
    reaches at least `across` to the left and right of `foot`, and `deep` behind and in front of it. A
    col(X) of rank 1 is a line, which is drawn as a narrow rail."""
    if rank < 2:
        sides = _sides(0)
    spots = (held - foot) @ sides.T
    left, back = np.minimum(spots.min(axis=0) - (margin, margin / 2), (-across[0], -deep[0]))
    right, front = np.maximum(spots.max(axis=0) + margin, (across[1], deep[1]))
    if rank < 2:
        back, front = np.array([-0.014, 0.014]) * (right - left)
    corners = np.array([[left, back], [right, back], [right, front], [left, front]])
    return np.asarray(foot + corners @ sides)


def _floor(corners: Array, grid: Array | None, rank: int, name: str, note: str) -> list[Mark]:
    """A piece of col(X) with its grid and its name."""
    if not rank:
        return []
    start, edges = corners[0], corners[[1, 3]] - corners[0]
    lengths = np.linalg.norm(edges, axis=1)
    slab = marks.slab(corners, (0, 0, -0.02 * lengths.max()), "floor", name="floor", rank=rank)
    title = marks.label(start + (0.44, 0.82) @ edges, name, "muted", plain=True, note=note)
    if rank == 1:
        return [slab, {**title, "p": (start + (0.3, 6) @ edges,)}]
    rules: list[list[tuple[float, float]]]
    angle = None if grid is None else angle_between(grid[0], grid[1])
    if grid is None or angle is None or min(angle, 180 - angle) < LEAST_GRID_ANGLE:
        counts = np.maximum(2, np.round(9 * lengths / lengths.max())).astype(int).tolist()
        rules = [[(k / counts[0], 0), (k / counts[0], 1)] for k in range(1, counts[0])]
        rules += [[(0, k / counts[1]), (1, k / counts[1])] for k in range(1, counts[1])]
    else:
        a, b, origin = np.array([*grid, -start]) @ edges.T / lengths**2
        rules = _rules(a, b, origin) + _rules(b, a, origin)
    paths = start + np.reshape(rules, (-1, 2, 2)) @ edges
    return [slab, marks.lines(paths, "grid", width=1), title]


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
