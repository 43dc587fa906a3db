"""A model in one variable, evaluated along that variable so that it can be drawn as a curve."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.model.design import Design, Variable
from ols_lab.model.terms import transform


@dataclass(frozen=True, eq=False)
class Columns:
    """The design's columns as functions of the variable."""

    variable: Variable
    mean: float
    intercept: bool

    def at(self, values: Array) -> Array:
        """One row for each value; NaN where a term is undefined."""
        columns = [np.ones_like(values)] * self.intercept
        with np.errstate(all="ignore"):
            for step in self.variable.steps:
                factors = [transform(*operation, values, self.mean) for operation in step]
                columns.append(np.prod(factors, axis=0))
        X = np.column_stack(columns)
        return np.where(np.isfinite(X), X, np.nan)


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
    columns: Columns | None = None


def grid_over(x: Array, count: int, straight: bool = True) -> Array:
    """Even steps to a little past the data; less far for a curve, which may run away there."""
    margin = (0.14 if straight else 0.04) * float(np.ptp(x)) or abs(float(x[0])) / 2 or 1.0
    return np.linspace(x.min() - margin, x.max() + margin, count)


def curve_of(design: Design, count: int | None = None) -> Curve | None:
    """None unless the fit is a curve over one axis. A lone predictor is its own axis, and an
    intercept alone is drawn over the row numbers. A straight line gets two points by default."""
    variable = design.variable
    if len(design.slopes) == 0:
        variable = Variable("#", design.rows.astype(float), ())
    elif len(design.slopes) == 1 and (not variable or variable.name != design.names[-1]):
        variable = Variable(design.names[-1], design.X[:, -1], ((("plain", 0),),))
    if variable is None:
        return None
    x = variable.values
    straight = all(len(step) == 1 and step[0][0] in ("plain", "centred") for step in variable.steps)
    grid = grid_over(x, count or (2 if straight else 90), straight)
    columns = Columns(variable, float(x.mean()), design.intercept)
    return Curve(variable.name, x, grid[:, None], columns.at(grid), straight, columns)
