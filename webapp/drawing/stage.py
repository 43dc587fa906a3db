"""The projection scene that several views share: the floor col(X), y, ŷ, e and the cameras."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ols_lab.arrays import Array
from ols_lab.estimate.trial import try_beta
from ols_lab.geometry.frame import Frame, angle_between, frame_of
from webapp.content.rounding import round_step
from webapp.drawing import marks
from webapp.drawing.figure import Camera, Space, eye, points
from webapp.drawing.marks import Mark
from webapp.state.study import Study, derived

ORIGIN = (0.0, 0.0, 0.0)
ELEVATION = 32
MIRRORED = (1.0, -1.0, 1.0)
"""The second axis points toward the viewer, which puts Xβ in front of the triangle."""
LEAST_RESIDUAL_PX = 84
LEAST_GRID_ANGLE = 14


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
) -> Space:
    """`contents` on the floor, with the named cameras.

    Every camera keeps y, ŷ and the points `near` in view; the distant ones add the origin and the
    points `far`. `grid` holds two vectors on the floor for its lines to follow.
    """
    close = np.array([at.y, at.y_hat, *near], dtype=float)
    whole = np.array([ORIGIN, *close, *far], dtype=float)
    size = float(np.linalg.norm(close - at.y_hat, axis=1).max()) or float(at.y_hat[0]) or 1.0
    close = np.vstack([close, at.y_hat + size * np.array([[-0.8, -0.3, 0], [0.45, 0.45, 0]])])
    whole = whole if whole.any() else close
    floors = [
        {**mark, "only": detail}
        for detail, held, margin in (("far", whole, 0.13), ("near", close, 0.3))
        for mark in _floor(held, margin, grid, at.rank, floor_label)
    ]
    needs = at.y[2] * math.cos(math.radians(ELEVATION)), LEAST_RESIDUAL_PX if at.y[2] else 0

    def both(direction: Sequence[float]) -> list[Camera]:
        return [Camera(direction, whole, "far", needs), Camera(direction, close, "near")]

    # Looking more nearly along ŷ foreshortens it, which leaves room to draw e longer.
    aside = close[2] - at.y_hat
    turns = _open_to(aside, (-128, -140, -150, -157, -164))
    distant = [Camera(eye(turn, ELEVATION), whole, "far", needs) for turn in turns]
    triangle = Camera(eye(_open_to(aside, (-140, -155, -122))[0], ELEVATION - 6), close, "near")
    cameras = {
        "auto": [*distant, triangle],
        "whole": [*distant, Camera(distant[0].eye, whole, "far")],
        "triangle": [triangle],
        "edge": both(eye(-90, 0)),
        "top": both(eye(-90, 89.9)),
    }
    return Space([*floors, *contents], cameras, MIRRORED)


def _open_to(aside: Array, azimuths: Sequence[float]) -> list[float]:
    """Those azimuths from which the step `aside`, away from the foot of e, does not hide behind e."""
    rights = np.array([eye(azimuth + 90, 0) for azimuth in azimuths]) * MIRRORED
    clear = np.abs(rights @ aside) >= 0.45 * np.linalg.norm(aside[:2])
    return [azimuth for azimuth, is_clear in zip(azimuths, clear, strict=True) if is_clear] or [-62]


def right_triangle(at: Frame, y: str = "y", y_hat: str = "ŷ", e: str = "e") -> list[Mark]:
    """y, its projection ŷ, and the residual with its right-angle mark."""
    if not at.y[2]:
        return [marks.arrow(ORIGIN, at.y, "fit", width=3, label=f"{y} = {y_hat}", name="y")]
    behind = at.y_hat - (at.y_hat[0] or at.y[2], 0, 0)
    return [
        marks.area([ORIGIN, at.y_hat, at.y], "fit", fill=0.07),
        marks.arrow(ORIGIN, at.y, "y", width=3, label=y, name="y"),
        marks.arrow(ORIGIN, at.y_hat, "fit", width=3, label=y_hat, name="y_hat"),
        marks.line([at.y_hat, at.y], "e", width=3.5, label=e, at=0.55, name="e"),
        marks.right_angle(at.y_hat, behind, at.y, "e", name="right-angle"),
    ]


def _floor(held: Array, margin: float, grid: Array | None, rank: int, name: str) -> list[Mark]:
    """A piece of col(X) under the points `held`: a rectangle, or a line if the rank is 1."""
    low, high = held[:, :2].min(axis=0), held[:, :2].max(axis=0)
    size = float(np.ptp(held, axis=0).max())
    pad = np.maximum(margin * size, (0.55 * size - (high - low)) / 2)
    low, high = low - pad, high + pad
    if rank < 2:
        ends = [(low[0], 0, 0), (high[0], 0, 0)]
        return [marks.line(ends, "floor", width=9, label=name, at=0.04, ink="muted")] * rank
    corners = points([low[0], high[0], high[0], low[0]], [low[1], low[1], high[1], high[1]], 0)
    angle = None if grid is None else angle_between(grid[0], grid[1])
    if grid is None or angle is None or min(angle, 180 - angle) < LEAST_GRID_ANGLE:
        grid = np.eye(3)[:2]
    rules = _rules(grid[0, :2], grid[1, :2], low, high) + _rules(
        grid[1, :2], grid[0, :2], low, high
    )
    return [
        marks.area(corners, "floor", fill=0.45),
        marks.lines(
            np.pad(np.reshape(rules, (-1, 2, 2)), ((0, 0), (0, 0), (0, 1))), "grid", width=1
        ),
        marks.label((*(low + (high - low) * (0.6, 0.12)), 0), name, "muted", plain=True),
    ]


def _rules(along: Array, by: Array, low: Array, high: Array) -> list[Array]:
    """The lines in the direction `along` through round multiples of `by`, within a rectangle."""
    along = along / np.linalg.norm(along)
    normal, centre, half = np.array([-along[1], along[0]]), (low + high) / 2, (high - low) / 2
    unit, extent = abs(float(normal @ by)), float(np.abs(normal) @ half)
    gap = unit * round_step(float(half.max()) / 3.5 / unit)
    first = -extent + (extent - float(normal @ centre)) % gap
    rules = []
    for distance in np.arange(first, extent, gap):
        through, sloped = distance * normal, np.abs(along) > 1e-12
        ends = (np.array([-half, half]) - through)[:, sloped] / along[sloped]
        start, end = ends.min(axis=0).max(), ends.max(axis=0).min()
        rules.append(centre + through + np.outer([start, end], along))
    return rules
