"""Which picture suits the model, and where its rows and lines stand in it."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.model.curve import CURVE_POINTS, Curve, curve_of, grid_over, is_straight
from ols_lab.model.design import Design
from ols_lab.model.variables import Variable
from webapp.drawing.jitter import jitter
from webapp.drawing.marks import COLUMN_COLOURS, column_colour
from webapp.drawing.sample import MOST_MOVING, MOST_POINTS, thin
from webapp.state.study import Study, derived

Kind = Literal["curve", "groups", "levels", "plane", "fitted", "rows"]
Grids = list[tuple[Array, Mapping[str, Array | float]]]
"""For each group: where its line is drawn, and the variables' values there."""
MOST_RESIDUALS, MOST_LEVELS = 120, 12
sample = functools.lru_cache(maxsize=64)(thin)


@dataclass(frozen=True, eq=False)
class Line:
    """The model along one line of the picture, or over the corners of its plane."""

    grid: Array
    """The horizontal coordinates, one point a row."""
    X: Array
    colour: str = ""
    name: str = ""
    """A group's line has its own colour and its level's name."""
    label_at: float = 0.9
    """How far along the line its name belongs."""


@dataclass(frozen=True, eq=False)
class Layout:
    kind: Kind
    titles: tuple[str, ...]
    """Of the horizontal axes."""
    x: Array
    """The horizontal coordinates of every row, one a column. Against Xβ there are none."""
    x_left_out: Array
    lines: tuple[Line, ...]
    group: Indices | None
    """For each row, which line is its own."""
    drawn: Indices
    moving: Indices
    """The rows whose residuals are drawn."""
    X_moving: Array
    straight: bool


@derived
def layout_of(study: Study, by_row: bool) -> Layout:
    design, out = study.design, study.design.left_out
    categories = [variable for variable in design.variables if variable.levels]
    numeric = [variable for variable in design.variables if not variable.levels]
    if len(numeric) == 2 and not categories:
        categories = [variable for variable in numeric if variable.is_indicator][-1:]
        numeric = [variable for variable in numeric if variable not in categories]
    levels = _levels(categories[0]) if len(categories) == 1 else {}
    lines, group, straight = list[Line](), None, True
    kind: Kind
    titles: tuple[str, ...]
    grids: Grids

    if by_row:
        kind, titles, x, x_out = "rows", ("#",), design.rows * 1.0, out.rows * 1.0
    elif not numeric and 1 < len(levels) <= MOST_LEVELS:
        name, group = categories[0].name, np.searchsorted(list(levels), categories[0].values)
        kind, titles, x = "levels", (name,), group + jitter(design.rows)
        x_out = np.searchsorted(list(levels), out.values[name]) + jitter(out.rows)
        ends = np.array([-0.4, 0.4])
        grids = [(k + ends, {name: code}) for k, code in enumerate(levels)]
        lines = _group_lines(design, levels, grids)
    elif len(numeric) == 1 and 1 < len(levels) <= COLUMN_COLOURS:
        (across,), (by,) = numeric, categories
        kind, titles, x, x_out = "groups", (across.name,), across.values, out.values[across.name]
        group, straight = np.searchsorted(list(levels), by.values), is_straight(design, across)
        grid = grid_over(np.append(x, x_out), 2 if straight else CURVE_POINTS // 2, straight)
        grids = [(grid, {across.name: grid, by.name: code}) for code in levels]
        ends = np.array([x[group == k].max() for k in range(len(levels))])
        places = (ends - grid[0]) / np.ptp(grid) + 0.03
        named = zip(_group_lines(design, levels, grids), places.tolist(), strict=True)
        lines = [replace(line, label_at=at) for line, at in named]
    elif curve := curve_of(design):
        kind, titles, x, straight = "curve", (curve.name,), curve.x, curve.straight
        lone = out.X[:, -1] if design.slopes else out.rows * 1.0
        x_out = out.values.get(curve.name, lone)
        if straight and len(x_out):
            curve = _stretched(curve, np.append(x, x_out))
        lines = [Line(curve.grid, curve.X)]
    elif len(design.slopes) == 2:
        kind, titles, x, x_out = "plane", design.names[-2:], design.X[:, -2:], out.X[:, -2:]
        a, b = (_ends(np.append(x[:, k], x_out[:, k])) for k in (0, 1))
        corners = np.column_stack([a[[0, 1, 1, 0]], b[[0, 0, 1, 1]]])
        lines = [Line(corners, np.column_stack([np.ones(4), corners])[:, -design.p :])]
    else:
        kind, titles, x, x_out = "fitted", (), design.X[:, :0], out.X[:, :0]

    if x.ndim == 1:
        x, x_out = x[:, None], x_out[:, None]
    follows_beta = kind in ("fitted", "rows")
    moving = sample(design.n, MOST_MOVING if follows_beta else MOST_RESIDUALS)
    drawn = moving if follows_beta else sample(design.n, MOST_POINTS)
    return Layout(
        kind, titles, x, x_out, tuple(lines), group, drawn, moving, design.X[moving], straight
    )


def _stretched(curve: Curve, x: Array) -> Curve:
    """A straight line, drawn far enough to pass the rows left out."""
    grid, (start, end) = grid_over(x, 2)[:, None], curve.grid
    X = curve.X[0] + (grid - start) / (end - start) * (curve.X[1] - curve.X[0])
    return replace(curve, grid=grid, X=X)


def _levels(variable: Variable) -> Mapping[float, str]:
    return variable.levels or {code: f"{variable.name} = {code:g}" for code in (0.0, 1.0)}


def _ends(x: Array) -> Array:
    margin = 0.06 * float(np.ptp(x)) or abs(float(x[0])) / 2 or 1.0
    return np.array([x.min() - margin, x.max() + margin])


def _group_lines(
    design: Design,
    levels: Mapping[float, str],
    grids: Grids,
) -> list[Line]:
    """Each has the colour of the first slider that moves it alone, or else the intercept's."""
    matrices = [design.columns_at(values, len(grid)) for grid, values in grids]
    moved = np.array([np.nan_to_num(X).any(axis=0) for X in matrices])
    own = moved & (moved.sum(axis=0) == 1)
    colours = [column_colour(int(j.argmax()), design.intercept) if j.any() else "c0" for j in own]
    parts = zip(grids, matrices, colours, levels.values(), strict=True)
    return [Line(grid[:, None], X, colour, name) for (grid, _), X, colour, name in parts]
