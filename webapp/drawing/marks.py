"""The marks that a figure is made of, in data coordinates. static/js/figure/marks.js draws them.

Every mark takes a colour (a CSS variable: "y", "fit", "e", "trial", "ink", "muted", "grid",
"floor", "good", "bad", or `column_colour(j)`) and these optional styles:

    width   of the stroke in px          dash    True for a dashed stroke
    fill    opacity of the inside        alpha   opacity of the whole mark
    label   text, placed near the mark where it overlaps nothing
    at      where along a line the label belongs: 0 is its start, 1 its end
    col     the column of X that it stands for, to light up with that column elsewhere
    rows    the table's row number of each point, to light up with that row elsewhere
    row     the one row that the whole mark stands for
    ink     the label's own colour       minor   a small label, dropped if there is no room
    plain   an upright label that is not bold
    note    a few upright words after the label, left out if there is no room for them
    side    the direction (right, down) in which the label would rather lie, such as (0, -1)
    hides   the name of a still mark whose label this live mark takes over
    name    its `data-mark` attribute    only    the `Camera.detail` at which it is drawn, or
                                                 "lit" for a live mark shown while its `row` is lit

Points are an m × 2 or m × 3 array, where a NaN breaks a line; or they are the names of one `series`
for each coordinate, so that a tick sends only the coordinate that moves.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Mark = dict[str, Any]
Points = ArrayLike | Sequence[Any]
COLUMN_COLOURS = 6


def column_colour(j: int, intercept: bool = True) -> str:
    """The intercept's colour is its own; predictors take the others in turn."""
    return "c0" if intercept and j == 0 else f"c{(j - intercept) % COLUMN_COLOURS + 1}"


def series(name: str, values: ArrayLike) -> Mark:
    """Numbers that other marks of the same figure, still or live, refer to by name."""
    return {"kind": "series", "name": name, "values": values}


def line(points: Points, colour: str, **style: Any) -> Mark:
    return {"kind": "line", "p": points, "colour": colour, **style}


def lines(paths: Points, colour: str, **style: Any) -> Mark:
    """Many lines in one style: a list of point arrays, or k × m × 2."""
    return {"kind": "lines", "paths": paths, "colour": colour, **style}


def segments(starts: Points, ends: Points, colour: str, **style: Any) -> Mark:
    return {"kind": "segments", "p": starts, "q": ends, "colour": colour, **style}


def arrow(start: ArrayLike, end: ArrayLike, colour: str, **style: Any) -> Mark:
    return {"kind": "arrow", "p": (start, end), "colour": colour, **style}


def dots(points: Points, colour: str, **style: Any) -> Mark:
    """`size` is the radius in px, or `sizes` one for each point; `hollow` draws rings. A lone dot
    with `handle`, the text that a screen reader says for it, can take the focus."""
    return {"kind": "dots", "p": points, "colour": colour, **style}


def area(corners: Points, colour: str, **style: Any) -> Mark:
    """A filled polygon, convex if it is in space. It has an outline if it has a `width`."""
    return {"kind": "area", "p": corners, "colour": colour, **style}


def slab(corners: Points, drop: ArrayLike, colour: str, **style: Any) -> Mark:
    """A floor in space: a rectangle with an edge, whose underside lies at the vector `drop` from
    it. It is opaque unless it has a `fill`."""
    return {"kind": "slab", "p": corners, "drop": drop, "colour": colour, **style}


def anchor(point: ArrayLike, name: str) -> Mark:
    """An unpainted element, `[data-point=name]`, by which a script can find a point on screen."""
    return {"kind": "anchor", "p": (point,), "point": name}


def boxes(corners: Points, opposites: Points, colour: str, **style: Any) -> Mark:
    """Upright rectangles in a plane: bars, or a histogram."""
    return {"kind": "boxes", "p": corners, "q": opposites, "colour": colour, **style}


def squares(starts: Points, ends: Points, colour: str, **style: Any) -> Mark:
    """On each vertical segment, a square that is square on screen."""
    return {"kind": "squares", "p": starts, "q": ends, "colour": colour, **style}


def right_angle(vertex: ArrayLike, a: ArrayLike, b: ArrayLike, colour: str, **style: Any) -> Mark:
    """The mark between the directions from `vertex` to the points a and b."""
    return {"kind": "corner", "p": (vertex, a, b), "colour": colour, **style}


def label(point: ArrayLike, text: str, colour: str, **style: Any) -> Mark:
    """Text near a point. `fixed` centres it there, or with `flush` ends it there; `minor` makes it
    small, and drops it if there is no room."""
    return {"kind": "label", "p": (point,), "label": text, "colour": colour, **style}


def surface(x: ArrayLike, y: ArrayLike, z: ArrayLike, colour: str, **style: Any) -> Mark:
    """A sheet in space, from three arrays of the same two-dimensional shape."""
    return {"kind": "surface", "paths": np.stack([x, y, z], axis=-1), "colour": colour, **style}


def cells(values: ArrayLike, positive: str, negative: str, **style: Any) -> Mark:
    """A heat map of values from −1 to 1. Cell (i, j) is the unit square around x = j, y = −i."""
    return {"kind": "cells", "values": values, "colour": positive, "negative": negative, **style}
