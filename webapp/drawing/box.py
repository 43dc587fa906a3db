"""A Space whose three axes are variables, each with its own scale, ticks and title."""

import itertools
from collections.abc import Sequence

import numpy as np

from webapp.content.language import shorten
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Camera, Space, eye, points
from webapp.drawing.marks import Mark


def boxed(x: Axis, y: Axis, z: Axis, contents: Sequence[Mark], azimuth: float = -55) -> Space:
    """`contents` above a gridded floor, with the ticks on the edges nearest the camera."""
    low, high = np.array([x.low, y.low, z.low]), np.array([x.high, y.high, z.high])
    size, (side_x, side_y, _) = high - low, np.sign(eye(azimuth, 0))
    near = np.where([side_x > 0, side_y > 0, False], high, low)
    left = np.where([side_y > 0, side_x < 0, False], high, low)
    xs, ys = [at for at, _ in x.ticks], [at for at, _ in y.ticks]
    floor = points([x.low, x.high, x.high, x.low], [y.low, y.low, y.high, y.high], z.low)
    frame = [
        marks.area(floor, "floor", fill=0.35),
        marks.segments(points(xs, y.low, z.low), points(xs, y.high, z.low), "grid", width=1),
        marks.segments(points(x.low, ys, z.low), points(x.high, ys, z.low), "grid", width=1),
        marks.line([left, (*left[:2], z.high)], "muted", width=1),
    ]
    # Each axis is labelled along one edge, with its text pushed outward from the box.
    edges = (near, (0, side_y, 0)), (near, (side_x, 0, 0)), (left, (side_y / 2, -side_x / 2, 0))
    titles, ticks, fit = [], [], list(itertools.product(*zip(low, high, strict=True)))
    for k, (along, (corner, outward)) in enumerate(zip((x, y, z), edges, strict=True)):
        edge, out = np.eye(3)[k], np.array(outward) * size
        base = np.array(corner) * (1 - edge)
        for at, text in along.ticks:
            spot = base + at * edge + (0.02 if k == 2 else 0.09) * out
            ticks.append(marks.label(spot, text, "muted", fixed=True, minor=True, flush=k == 2))
        middle = base + (along.low + along.high) / 2 * edge + 0.3 * out
        spot = base + (z.high + 0.09 * size[2]) * edge if k == 2 else middle
        titles.append(marks.label(spot, shorten(along.title, 22), "ink", fixed=True, plain=True))
        fit += [tuple(spot), tuple(base + along.low * edge + 0.14 * out)]
    camera = Camera(eye(azimuth, 22), np.array(fit))
    return Space(
        [*frame, *titles, *ticks, *contents], {"auto": [camera]}, tuple(size * (1, 1, 1.1))
    )
