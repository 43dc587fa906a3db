"""A student's own version of a step's table.

Hand-in codes are marked against these tables, so the draws must never change. `RandomState` is used
because numpy keeps its stream fixed.
"""

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.result import Result
from ols_lab.tables.table import Column, Table
from ols_lab.tables.write import as_csv

MOST_ROWS_BY_HAND = 8
MOST_DECIMALS = 6
MOST_DRAWS = 500


def redrawn(table: Table, result: Result, seed: int) -> str | None:
    """A table of the rows that the fit used, with a new y that has a similar fit and similar noise.
    A line that is small enough to fit by hand gets a new x too, and round means if it can.

    It is None if the response is not simply a column of numbers.
    """
    design, random = result.design, np.random.RandomState(seed)
    response, predictor = table.find(design.response), table.find(design.names[-1])
    if not response or response.kind != "number":
        return None
    x, decimals = design.X[:, -1], _decimals(design.y)
    drawn = {response.name: _new_y(result, decimals, random)}
    is_line = len(design.slopes) == 1 and len(set(x)) > 2
    if predictor and predictor.kind == "number" and is_line and design.n <= MOST_ROWS_BY_HAND:
        for _ in range(MOST_DRAWS):
            new_x, new_y = _new_x(x, random), _new_y(result, decimals, random)
            drawn = {predictor.name: new_x, response.name: new_y}
            if (
                _is_tidy(new_x, _decimals(x))
                and _is_tidy(new_y, decimals)
                and _shows_a_trend(new_x, new_y)
            ):
                break
    columns = [_cells(column, design.rows - 1, drawn.get(column.name)) for column in table.columns]
    return as_csv([table.names, *zip(*columns, strict=True)])


def _decimals(values: Array) -> int:
    """How many decimal places the values were written with."""
    fewest = (d for d in range(MOST_DECIMALS) if np.array_equal(values.round(d), values))
    return next(fewest, MOST_DECIMALS + max(0, -int(np.log10(np.abs(values).max() or 1))))


def _new_y(result: Result, decimals: int, random: np.random.RandomState) -> Array:
    y_hat, sigma = result.fit.y_hat, max(result.summary.sigma or 0, 10.0**-decimals)
    line = y_hat.mean() + random.uniform(0.8, 1.4) * (y_hat - y_hat.mean())
    noise = random.uniform(0, 1) + random.standard_normal(len(y_hat))
    drawn: Array = (line + sigma * noise).round(decimals) + 0.0
    return drawn


def _new_x(x: Array, random: np.random.RandomState) -> Array:
    """The values keep their order, and each gap grows by up to twice the smallest gap."""
    levels, place = np.unique(x, return_inverse=True)
    widening = np.diff(levels).min() * random.randint(0, 3, len(levels)).cumsum()
    drawn: Array = (levels + widening).round(_decimals(x))[place]
    return drawn


def _is_tidy(values: Array, decimals: int) -> bool:
    """Whether the mean has no more decimal places than the values."""
    return round(float(values.sum()) * 10.0**decimals) % len(values) == 0


def _shows_a_trend(x: Array, y: Array) -> bool:
    """Whether r² is between about 0.3 and 0.95: a clear trend, but not an exact one."""
    dx, dy = x - x.mean(), y - y.mean()
    return bool(0.301 * (dx @ dx) * (dy @ dy) < (dx @ dy) ** 2 < 0.949 * (dx @ dx) * (dy @ dy))


def _cells(column: Column, rows: Indices, drawn: Array | None) -> list[str]:
    if column.kind != "number":
        return list(column.cells[rows])
    values = column.values[rows] if drawn is None else drawn
    return ["NA" if np.isnan(value) else f"{value:.15g}" for value in values.tolist()]
