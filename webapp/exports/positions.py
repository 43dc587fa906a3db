"""The values of β at which a lab is recorded: a grid over the two sliders that move."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.problems import Problem
from webapp.state.sliders import Track
from webapp.state.study import Study

POSITIONS = 41
"""The evenly spaced positions of each slider. The best fit and the current β are added to them."""


@dataclass(frozen=True, eq=False)
class Grid:
    """Position (a, b) has the coefficients `moving` at `axes[0][a]` and `axes[1][b]`.

    Under a pivot, the intercept's axis holds the fit's height at the means, so that the grid lies
    along the valley of RSS. `means` is then X's means, and otherwise zeros.
    """

    moving: tuple[int, ...]
    axes: list[Array]
    means: Array
    betas: Array
    """One for each position, with the last axis running fastest."""


def moving_columns(study: Study, names: Sequence[str]) -> tuple[int, ...]:
    """The columns of X with these names. If fewer than two are named, the first slopes are added."""
    design = study.design
    if unknown := [name for name in names if name not in design.names]:
        raise Problem("unknown_column", name=unknown[0], names=list(design.names))
    if len(set(names)) > 2:
        raise Problem("too_many_moving")
    wanted = [*map(design.names.index, names), *design.slopes, 0]
    return tuple(sorted(list(dict.fromkeys(wanted))[:2]))


def grid_through(
    through: Array, other: Array, moving: tuple[int, ...], tracks: Sequence[Track], means: Array
) -> Grid:
    """A grid on which `through` lies exactly, with the other coefficients held at its values.
    The axes hold the values of `other` too. `tracks` are the sliders' ranges at `through`."""
    exact, also = (_pivoted(beta, means) for beta in (through, other))
    axes = []
    for j in moving:
        low, high, step = tracks[j].low, tracks[j].high, tracks[j].step
        steps = np.round(np.linspace(0, (high - low) / step, POSITIONS))
        even = np.array([float(f"{value:.15g}") for value in low + step * steps])
        axes.append(np.unique([*(even + (exact[j] - through[j])), exact[j], also[j]]))
    places = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(moving))
    betas = np.tile(exact, (len(places), 1))
    betas[:, moving] = places
    # Undoing the pivot rounds, so the β that must be met exactly are put back as they were.
    wanted = [
        ((betas == pivoted).all(axis=1), beta)
        for pivoted, beta in ((also, other), (exact, through))
    ]
    betas[:, 0] -= betas @ means
    for where, beta in wanted:
        betas[where] = beta
    return Grid(moving, axes, means, betas)


def _pivoted(beta: Array, means: Array) -> Array:
    """β with the height at the means in place of the intercept."""
    return np.concatenate([[beta[0] + means @ beta], beta[1:]])
