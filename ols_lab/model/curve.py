"""A model in one numeric variable, evaluated along it so that it can be drawn as a curve."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.model.design import Design
from ols_lab.model.variables import Variable

CURVE_POINTS = 90


@dataclass(frozen=True, eq=False)
class Curve:
    name: str
    x: Array
    """The variable in each row."""
    grid: Array
    """Where the model is drawn, one point a row."""
    X: Array
    """The design's columns at those points; NaN where a term is undefined."""
    straight: bool = True


def grid_over(x: Array, count: int, straight: bool = True) -> Array:
    """Even steps to a little past the data; less far for a curve, which may run away there."""
    low, high = float(x.min()), float(x.max())
    margin = (0.14 if straight else 0.04) * (high - low) or abs(low) / 2 or 1.0
    ends = low - margin, high + margin
    return np.array(ends) if count == 2 else np.linspace(*ends, count)


def is_straight(design: Design, variable: Variable) -> bool:
    """Whether Xβ is a straight line in this variable, whatever β and the other variables are."""
    return all(recipe.is_linear_in(variable.name) for recipe in design.recipes)


def curve_of(design: Design, count: int | None = None) -> Curve | None:
    """None unless the fit is a curve over one axis. A lone predictor is its own axis, and an
    intercept alone is drawn over the row numbers. A straight line gets two points by default."""
    if len(design.slopes) < 2:
        name, x = (design.names[-1], design.X[:, -1]) if design.slopes else ("#", design.rows * 1.0)
        grid = grid_over(x, count or 2)
        columns = [np.ones(len(grid))] * design.intercept + [grid] * len(design.slopes)
        return Curve(name, x, grid[:, None], np.array(columns).T)
    if (variable := design.variable) is None:
        return None
    straight = is_straight(design, variable)
    grid = grid_over(variable.values, count or (2 if straight else CURVE_POINTS), straight)
    X = design.columns_at({variable.name: grid})
    return Curve(variable.name, variable.values, grid[:, None], X, straight)
