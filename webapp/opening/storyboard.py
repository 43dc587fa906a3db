"""The opening's steps, as key frames.

A pose is a set of named numbers, from which static/js/opening/picture.js draws one picture. Most
run from 0 (not there) to 1 (fully there). A move changes some of them over a number of seconds.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from webapp.drawing.figure import eye
from webapp.opening import geometry
from webapp.opening.geometry import LEVELS, SLOPES, START, cell_of

Pose = dict[str, float | Array]


@dataclass(frozen=True)
class Step:
    name: str
    moves: list[tuple[float, Pose]]
    """Each move's length in seconds, and the numbers of the pose that it changes."""
    rest: float
    """The seconds for which its last picture stays, so that the caption can be read."""


def _camera(toward: Array, upright: Array, held: Array) -> Pose:
    """Looks from the direction `toward`, with `upright` up the screen and `held` in view."""
    right = np.cross(upright, toward)
    right /= np.linalg.norm(right)
    axes = np.array([right, np.cross(toward, right), toward])
    seen = held @ axes.T
    centre = (seen.min(axis=0) + seen.max(axis=0)) / 2 @ axes
    return {"right": right, "up": axes[1], "centre": centre, "extent": np.ptp(seen, axis=0)[:2]}


def _floor_corners() -> Array:
    first, along, across = geometry.recorded_lines()["place"]
    return np.array([first, along, across, along + across - first])


def _on_axes(azimuth: float, elevation: float, *held: Array) -> Pose:
    """A camera with the third observation's axis upright. Its angles are measured from the three
    observations' axes."""
    axes = geometry.observation_axes()
    ends = 4.8 * axes
    points = np.vstack([np.zeros(3), ends, geometry.Y_VALUES @ axes, *held])
    return _camera(np.array(eye(azimuth, elevation)) @ axes, axes[2], points)


def _on_floor(azimuth: float, elevation: float) -> Pose:
    """A camera with col(X) level, which holds the floor and every table's y in view."""
    tips = [geometry.triangle(x, y)["tip"] for x, y in geometry.growing_tables()]
    return _camera(
        np.array(eye(azimuth, elevation)), np.eye(3)[2], np.vstack([_floor_corners(), tips])
    )


def _steps() -> list[Step]:
    (level, slope), (best_level, best_slope) = cell_of(*START), geometry.best_cell()
    top, steepest, low = len(LEVELS) - 1, len(SLOPES) - 1, cell_of(0.75, 0)[0]
    first: Pose = {"level": level, "track_low": level, "track_high": level}
    first |= {"slope": slope, "sheet_low": slope, "sheet_high": slope}
    return [
        Step(
            "points",
            [(0, first | _on_axes(-44, 20)), (0.6, {"scatter": 1}), (1.2, {"heights": 1})],
            2,
        ),
        Step("axes", [(0.9, {"space": 1}), (0.5, {"axes": 1}), (3, {"swing": 1})], 1),
        Step("arrow", [(1.8, {"chain": 1}), (1.1, {"y": 1})], 2.2),
        Step(
            "line",
            [
                (0.5, {"y_parts": 0, "heights": 0}),
                (0.8, {"line": 1, "line_heights": 1}),
                (1.8, {"line_swing": 1}),
                (1, {"line_chain": 1}),
                (0.4, {"point": 1}),
            ],
            1.6,
        ),
        Step(
            "track",
            [
                (0.8, {"numbers": 0, **_on_axes(-44, 20, _floor_corners())}),
                (1.2, {"level": top, "track_high": top}),
                (0.7, {"level": level}),
                (0.7, {"level": low, "track_low": low - 3}),
                (0.7, {"level": level, "track_low": 0}),
            ],
            0.6,
        ),
        Step(
            "plane",
            [
                (0.8, {"slope": 0, "sheet_low": 0}),
                (0.4, {"slope": slope}),
                (1.8, {"slope": steepest, "sheet_high": steepest}),
                (1.1, {"slope": slope, "track": 0, "line_heights": 0}),
            ],
            1.4,
        ),
        Step(
            "floor",
            [(0.4, {"traces": 0}), (2.6, _on_floor(-104, 22)), (0.7, {"axes": 0, "slab": 1})],
            2,
        ),
        Step("distance", [(1, {"gap": 1}), (0.5, {"rss": 1, "misses": 1})], 4.5),
        Step("nearest", [(0.5, {"hint": 1, "misses": 0})], 0),
        Step(
            "right-angle",
            [
                (1.2, {"level": best_level, "slope": best_slope, "hint": 0}),
                (0.7, {"best": 1}),
                (0.7, {"corner": 1}),
            ],
            3.4,
        ),
        Step("five", [(0.4, {"counted": 1}), (1.3, {"table": 1})], 3),
        Step("sixty", [(2, {"table": 2})], 2.6),
        Step("end", [(1.4, {"scatter": 0, "rss": 0, "counted": 0, "words": 1})], 0),
    ]


STEP_NAMES = tuple(step.name for step in _steps())
SHOWN_AT_FIRST = ("y_parts", "numbers", "track", "traces")
"""These numbers of the pose start at 1, and all the others at 0."""


def key_frames() -> list[dict[str, Any]]:
    """Each step with its frames: the seconds since the start, and the whole pose at that time."""
    steps = _steps()
    pose: Pose = {name: 0 for step in steps for _, change in step.moves for name in change}
    pose |= dict.fromkeys(SHOWN_AT_FIRST, 1)
    clock, listed = 0.0, []
    for step in steps:
        frames = []
        for seconds, change in step.moves:
            clock, pose = clock + seconds, pose | change
            frames.append({"time": round(clock, 3), "pose": pose})
        listed.append({"name": step.name, "frames": frames, "rest": step.rest})
    return listed
