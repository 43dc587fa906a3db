"""The server's own replies to every tick on a grid of β, kept so that a page can replay them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from webapp.drawing.panel import Lab, Live
from webapp.drawing.readout import fragment, live_values
from webapp.exports.positions import Grid
from webapp.state.page import VIEW
from webapp.views import VIEWS

LONG_ARRAY = 8
STEPS_ACROSS = 5000
"""A long array is rounded to this many steps across its own spread, which is finer than a pixel."""


@dataclass(frozen=True)
class Series:
    """One long array of a mark at every position, such as the heights of the fit at the points.

    These would be most of the file. They are kept as whole numbers of `step` above `base`, and as
    differences along both axes of the grid, which are nearly all 0 or ±1 and so compress well.
    """

    figure: str
    mark: int
    field: str
    shape: tuple[int, ...]
    base: Array
    step: Array
    differences: Array


def record(lab: Lab, grid: Grid) -> dict[str, Any]:
    """static/js/offline/recording.js reads what this gives."""
    views = [VIEWS[name] for name in lab[VIEW]]
    labs = [lab.at(beta) for beta in grid.betas]
    lives = [live_values(one, views) for one in labs]
    series = _take_long_arrays(lives, [len(axis) for axis in grid.axes])
    return {
        "moving": grid.moving,
        "axes": grid.axes,
        "means": grid.means,
        "series": series,
        "replies": [fragment(one, live) for one, live in zip(labs, lives, strict=True)],
    }


def _take_long_arrays(lives: list[Live], counts: list[int]) -> list[Series]:
    """Remove the long arrays that every reply has in the same place, and return them."""
    for live in lives:  # A view may hand out marks that it keeps, so they are copied first.
        live.marks = {name: [dict(mark) for mark in marks] for name, marks in live.marks.items()}
    taken = []
    for figure, marks in lives[0].marks.items():
        for index, mark in enumerate(marks):
            for field, first in list(mark.items()):
                if not isinstance(first, np.ndarray) or first.size < LONG_ARRAY:
                    continue
                holders = [next(iter(live.marks.get(figure, [])[index:]), {}) for live in lives]
                arrays = [holder.get(field) for holder in holders]
                if any(np.shape(array) != first.shape for array in arrays):  # type: ignore[arg-type]
                    continue
                if (series := _rounded(np.array(arrays), counts)) is not None:
                    taken.append(replace(series, figure=figure, mark=index, field=field))
                    for holder in holders:
                        del holder[field]
    return taken


def _rounded(stack: Array, counts: list[int]) -> Series | None:
    """`stack` holds one array for each position. Each coordinate of its points has its own step."""
    if stack.dtype.kind not in "fi" or stack.ndim > 3 or not np.isfinite(stack).all():
        return None
    shape, base = stack.shape[1:], stack[len(stack) // 2]
    spread = np.maximum(np.ptp(base, axis=0), np.ptp(stack, axis=(0, 1)) / 20)
    step = np.where(spread > 0, spread / STEPS_ACROSS, 1) if stack.dtype.kind == "f" else 1
    steps = np.broadcast_to(step, shape).ravel()
    whole = np.round((stack - base).reshape(*counts, -1) / steps).astype(np.int64)
    for axis in range(len(counts)):
        whole = np.diff(whole, axis=axis, prepend=0)
    return Series("", 0, "", shape, base.ravel(), steps, whole.ravel())
