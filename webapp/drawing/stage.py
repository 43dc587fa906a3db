"""The projection scene that several views share: the floor col(X), y, ŷ, e and the cameras.

Three choices make a still picture read as 3D. The camera is low and nearly faces the triangle, so
the right angle looks nearly right. The floor ends a little behind ŷ, so y's tip rises clear of it.
And the floor is turned against both the camera and ŷ, so that it shows two of its sides and none
of its lines points at the answer.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ols_lab.arrays import Array
from ols_lab.estimate.trial import try_beta
from ols_lab.geometry.frame import Frame, frame_of
from webapp.drawing import marks
from webapp.drawing.figure import Camera, Space, eye
from webapp.drawing.floor import Point, as_seen, floor_marks, outline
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
EDGE_ON, FROM_ABOVE = eye(-90, 0), eye(-90, 89.9)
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
    y, y_hat = at.y.tolist(), at.y_hat.tolist()
    length, e = y_hat[0], y[2]
    close = [y, y_hat, *_points(near)]
    whole = [*close, ORIGIN, *_points(far)]
    spread = max(math.dist(point, y_hat) for point in close) or length or 1.0
    size, unit = _extent(whole) or spread, max(e, spread / 2.5)
    # Seen more squarely, a long ŷ would put the origin far behind, and the floor under y's tip.
    other, guess = SQUARER if length < 4 * e else STEEPER, [*close, y_hat][2]
    turn, floor_turn = _turns(guess, y_hat, other) if at.rank > 1 else (21, 21)
    skew = turn - floor_turn

    legible = e >= LEAST_RESIDUAL_SHARE * size
    across = 1.1 * e, max(0.16 * size, 1.1 * e)
    deep = BEHIND * e if legible else 0.14 * size, 0.38 * size
    wide = outline(y_hat, at.rank, whole, skew, 0.06 * size, across, deep)
    cut = length - min(BREAK * unit, length), y_hat[1], 0.0
    broken = length > (BREAK + 0.5) * unit and not y_hat[1]
    close.append(cut if broken or y_hat[1] else ORIGIN)
    across, deep = (1.2 * unit, 1.2 * unit), (BEHIND * unit, 2.1 * unit)
    tight = outline(y_hat, at.rank, close, skew, 0.45 * unit, across, deep)
    floors = [
        {**mark, "only": detail}
        for detail, corners in (("far", wide), ("near", tight))
        for mark in floor_marks(corners, grid, at.rank, floor_label, floor_note)
    ]
    if broken and break_label:
        style = {"plain": True, "minor": True, "side": (-1, 0), "only": "near"}
        place = cut[0] - 0.15 * unit, 0.0, 0.3 * e
        floors.append(marks.label(place, break_label, "muted", **style))

    direction = eye(-90 - turn, ELEVATION)
    needs = e * math.cos(math.radians(ELEVATION)), LEAST_RESIDUAL_PX if e else 0
    distant = Camera(direction, whole + wide, "far", needs, whole)
    triangle = Camera(direction, close + tight, "near", needs, close, (cut, y_hat) * broken)
    either = [distant, triangle] if legible or not e else [triangle]
    cameras = {
        "auto": either,
        "whole": [Camera(direction, distant.fit, "far", keep=whole)],
        "triangle": [triangle],
        "edge": [camera.seen_from(EDGE_ON) for camera in either],
        "top": [camera.seen_from(FROM_ABOVE) for camera in either],
    }
    return Space([*floors, *contents], cameras, MIRRORED)


def on_floor(
    contents: Sequence[Mark], held: Array, direction: Sequence[float], rank: int, label: str
) -> Space:
    """`contents` from one direction, on a floor that fits snugly under the points `held`."""
    points = _points(held)
    size, middle = _extent(points) or 1.0, ((held.min(axis=0) + held.max(axis=0)) / 2).tolist()
    corners = outline(middle, rank, points, 0, 0.1 * size, (0, 0), (0.2 * size,) * 2)[::-1]
    camera = Camera(direction, points + corners, "far")
    return Space([*floor_marks(corners, None, rank, label, ""), *contents], {"auto": [camera]})


def right_triangle(at: Frame, y: str = "y", y_hat: str = "ŷ", e: str = "e") -> list[Mark]:
    """y, its projection ŷ, and the residual with its right-angle mark."""
    tip, foot = at.y.tolist(), at.y_hat.tolist()
    if not tip[2]:
        label = f"{y} = {y_hat}"
        return [marks.arrow(ORIGIN, tip, "fit", width=SHAFT, label=label, side=(0, -1), name="y")]
    behind = foot[0] - max(foot[0], tip[2]), foot[1], foot[2]
    angle = marks.right_angle(foot, behind, tip, "e", name="right-angle")
    return [
        marks.area([ORIGIN, foot, tip], "fit", fill=0.12, name="triangle"),
        marks.arrow(ORIGIN, foot, "fit", width=SHAFT, label=y_hat, side=(0, 1), name="y_hat"),
        marks.line([foot, tip], "e", width=SHAFT, label=e, at=0.5, side=(1, 0), name="e"),
        marks.arrow(ORIGIN, tip, "y", width=SHAFT, label=y, side=(0, -1), name="y"),
        *([angle] if at.rank else []),
    ]


def _points(given: Iterable[ArrayLike]) -> list[Point]:
    return [np.asarray(point, dtype=float).tolist() for point in given]


def _extent(points: Sequence[Point]) -> float:
    """The longest side of the box around `points`."""
    return float(max(max(values) - min(values) for values in zip(*points, strict=True)))


def _turns(guess: Point, foot: Point, other: tuple[int, int]) -> tuple[int, int]:
    """USUAL, unless `guess` would be seen nearly in line with e, and less so from `other`."""
    aside = [abs(as_seen(guess, foot, turn)[0]) for turn, _ in (USUAL, other)]
    return other if aside[0] < min(0.25 * math.dist(guess, foot), aside[1]) else USUAL
