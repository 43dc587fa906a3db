"""The server's own replies to every tick on a grid of β, kept so that a page can replay them.

Thousands of whole replies would not fit in a file. They are taken apart into columns, each with one
entry for every position, which compress far better. static/js/offline/recording.js joins them again.
"""

from typing import Any

import numpy as np

from ols_lab.arrays import Array
from webapp.drawing.panel import Lab, Live
from webapp.drawing.readout import RSS_HTML, live_values, rss_values, to_json
from webapp.exports.positions import Grid
from webapp.state.page import VIEW
from webapp.views import VIEWS

STEPS_ACROSS = 2000
"""A mark's coordinates are rounded to this many steps across the mark, which is finer than a pixel."""

Place = tuple[str, int, str, tuple[int, ...]]
"""Where an array stands in a reply: its figure, its mark's index, its field, and its shape."""


class Columns:
    """The columns of all the recordings in a file. One that occurs again is kept only once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def add(self, column: object) -> int:
        """Keep a column, and return the number by which a recording refers to it."""
        return self.numbers.setdefault(to_json(column), len(self.numbers))

    def as_json(self) -> str:
        return f"[{','.join(self.numbers)}]"


def record(lab: Lab, grid: Grid, columns: Columns) -> dict[str, Any]:
    """Run the lab's tick at every position of the grid. The replies go into `columns`, and the
    result refers to them by number."""
    views = [VIEWS[name] for name in lab[VIEW]]
    labs = [lab.at(beta) for beta in grid.betas]
    lives = [live_values(one, views) for one in labs]
    outlines, arrays = _take_out_arrays(lives)
    counts = [len(axis) for axis in grid.axes]

    def by_key(dicts: list[dict[str, Any]]) -> dict[str, int]:
        keys = dict.fromkeys(key for one in dicts for key in one)
        return {key: columns.add([one.get(key) for one in dicts]) for key in keys}

    distinct = {outline: k for k, outline in enumerate(dict.fromkeys(outlines))}
    return {
        "moving": grid.moving,
        "axes": grid.axes,
        "means": grid.means,
        "html": str(RSS_HTML("{value}", "{beta}", "{shown}", "{moves}")),
        "rss": by_key([rss_values(one) for one in labs]),
        "text": by_key([live.text for live in lives]),
        "bars": by_key([live.bars for live in lives]),
        "tex": by_key([live.tex for live in lives]),
        "outlines": columns.add(list(distinct)),
        "outline": columns.add([distinct[outline] for outline in outlines]),
        "arrays": [columns.add(_rounded(found, counts)) for found in arrays.values()],
    }


def _take_out_arrays(lives: list[Live]) -> tuple[list[str], dict[Place, dict[int, Array]]]:
    """Each reply's marks as JSON, with `{"array": k}` for each array of coordinates; and the k-th
    array at every position that has it."""
    arrays: dict[Place, dict[int, Array]] = {}
    numbers: dict[Place, int] = {}
    outlines = []
    for position, live in enumerate(lives):
        outline = {name: [dict(mark) for mark in marks] for name, marks in live.marks.items()}
        for name, marks in outline.items():
            for index, mark in enumerate(marks):
                for field, value in mark.items():
                    if (array := _as_coordinates(value)) is not None:
                        place = name, index, field, array.shape
                        arrays.setdefault(place, {})[position] = array
                        mark[field] = {"array": numbers.setdefault(place, len(numbers))}
        outlines.append(to_json(outline))
    return outlines, arrays


def _as_coordinates(value: object) -> Array | None:
    """The value as a list of numbers or of points, if it is one that can be rounded."""
    if (
        not isinstance(value, list | tuple | np.ndarray)
        or not len(value)
        or isinstance(value[0], str)
    ):
        return None
    try:
        array = np.asarray(value)
    except ValueError:  # Its rows differ in length.
        return None
    is_plain = array.dtype.kind == "f" and array.ndim <= 2 and array.size
    return array if is_plain and np.isfinite(array.sum()) else None


def _rounded(found: dict[int, Array], counts: list[int]) -> dict[str, Any]:
    """Pack one array's values at every position. They are rounded to whole steps from the first,
    and differenced along each axis of the grid. Smooth motion then gives numbers near 0, which
    compress well."""
    filled, latest = [], next(iter(found.values()))
    for position in range(int(np.prod(counts))):
        latest = found.get(position, latest)
        filled.append(latest)
    stack = np.array(filled)
    # Each coordinate has its own step. A lone point has no spread, so its travel sets the scale.
    spread = np.maximum(np.median(np.ptp(stack, axis=1), axis=0), np.ptp(stack, axis=(0, 1)) / 10)
    step = np.broadcast_to(np.where(spread > 0, spread / STEPS_ACROSS, 1), latest.shape).ravel()
    whole = np.round((stack - stack[0]).reshape(*counts, -1) / step).astype(np.int64)
    for axis in range(len(counts)):
        whole = np.diff(whole, axis=axis, prepend=0)
    kept = {"shape": latest.shape, "first": stack[0].ravel(), "step": step}
    return {**kept, "differences": np.moveaxis(whole, -1, 0).ravel()}
