"""The opening's tables, and the true positions and sums of squares that it shows.

Positions in space are in the coordinates of the floor. The first axis lies along the column of
ones, the second along x − x̄, and the third along e, so that col(X) is the plane z = 0.
"""

import math
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import Fit, fit_ols
from ols_lab.estimate.trial import try_beta

X_VALUES, Y_VALUES = np.array([0.0, 1.0, 3.0]), np.array([3.0, 1.0, 4.0])
"""The example `three-points`, with which the course begins."""

LEVELS = np.arange(-10, 97) / 24
SLOPES = np.arange(-20, 26) / 20
"""The lines that the learner can choose, the best among them. A level is a line's height at x̄."""

NEAR_ENOUGH = 1.05
"""A learner who lets go with at most this multiple of the least RSS has found the nearest point."""

START = 11 / 6, -0.5
"""The level and the slope of the first line."""


def growing_tables() -> list[tuple[Array, Array]]:
    """The three points, then those and two more, then those and 55 more."""
    random = np.random.RandomState(5)  # numpy never changes this stream
    more_x = random.uniform(-0.2, 4.2, 55)
    more_y = np.clip(1.9 + 0.45 * more_x + 1.15 * random.standard_normal(55), 0.2, 5.5)
    x = np.concatenate([X_VALUES, [2, 4], more_x.round(2)])
    y = np.concatenate([Y_VALUES, [4, 3], more_y.round(2)])
    return [(x[:n], y[:n]) for n in (3, 5, 60)]


def _fit(x: Array, y: Array) -> Fit:
    return fit_ols(np.column_stack([np.ones_like(x), x]), y, intercept=True)


def triangle(x: Array, y: Array) -> dict[str, Any]:
    """A table, its fit and the tip of y. The tip is scaled by √(3/n), which keeps a longer table in
    view and changes no angle."""
    fit, zoom = _fit(x, y), math.sqrt(len(X_VALUES) / len(x))
    return {
        "x": x,
        "y": y,
        "beta": fit.beta,
        "rss": f"{fit.rss:.2f}",
        "tip": zoom * np.append(fit.coordinates, math.sqrt(fit.rss)),
    }


def observation_axes() -> Array:
    """Row i is the unit vector of the axis on which height i is measured."""
    fit = _fit(X_VALUES, Y_VALUES)
    return np.column_stack([fit.qr.Q, fit.e / math.sqrt(fit.rss)])


def beta_of(level: float, slope: float) -> Array:
    return np.array([level - slope * X_VALUES.mean(), slope])


def cell_of(level: float, slope: float) -> tuple[int, int]:
    """The position in the grid of the nearest recorded line."""
    return int(np.abs(LEVELS - level).argmin()), int(np.abs(SLOPES - slope).argmin())


def best_cell() -> tuple[int, int]:
    fit = _fit(X_VALUES, Y_VALUES)
    return cell_of(float(fit.y_hat.mean()), float(fit.beta[1]))


def recorded_lines() -> dict[str, Any]:
    """RSS for every line of the grid. A line's other properties are linear in its level and its
    slope, so the page interpolates them from three corners of the grid."""
    fit = _fit(X_VALUES, Y_VALUES)
    corners = [beta_of(LEVELS[i], SLOPES[j]) for i, j in ((0, 0), (-1, 0), (0, -1))]
    return {
        "rss": [
            [round(try_beta(fit, beta_of(level, slope)).rss, 2) for slope in SLOPES]
            for level in LEVELS
        ],
        "beta": corners,
        "heights": [beta[0] + beta[1] * X_VALUES for beta in corners],
        "place": [np.append(fit.qr.R @ beta, 0) for beta in corners],
        "best": best_cell(),
        "near_enough": NEAR_ENOUGH * fit.rss,
        # These lines stay behind as traces when the moving line has passed through them.
        "raised": [cell_of(level, START[1]) for level in (0.75, 1.3, 2.4, 2.9, 3.45)],
        "tilted": [cell_of(START[0], slope) for slope in (-0.9, 0, 0.5, 1)],
    }


def first_line() -> dict[str, Any]:
    """The numbers that the captions quote."""
    beta = beta_of(*START)
    heights = beta[0] + beta[1] * X_VALUES
    return {
        "heights": heights.tolist(),
        "misses": np.abs(Y_VALUES - heights).tolist(),
    }
