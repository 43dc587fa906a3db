"""A fit seen along one variable, with every other variable held at its typical value."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import Fit
from ols_lab.model.curve import grid_over, is_straight
from ols_lab.model.design import Design
from ols_lab.model.variables import Variable

POINTS = 121


@dataclass(frozen=True, eq=False)
class Section:
    axis: Variable
    """What moves. It is a variable, or a column of X that shares its variables with no other."""
    column: int | None
    """That column, in the second case."""
    held: dict[str, float]
    """The other variables' values."""
    grid: Array
    """Where to draw the fit. For a category, the codes of its levels."""

    def columns_at(self, design: Design, values: Array) -> Array:
        """X, with one row for each value along the axis."""
        if self.column is None:
            return design.columns_at({**self.held, self.axis.name: values}, len(values))
        first_row = {variable.name: float(variable.values[0]) for variable in design.variables}
        X = design.columns_at(first_row | self.held, len(values))
        X[:, self.column] = values
        return X

    def adjusted_y(self, design: Design, fit: Fit) -> Array:
        """Each row's y, moved to where the fit would put it if it had the values that are held."""
        if not self.held:
            return design.y
        return np.asarray(self.columns_at(design, self.axis.values) @ fit.beta + fit.e)


def section_of(design: Design, j: int) -> Section:
    """Along the variable that column j is made from. An intercept alone runs along the rows."""
    own, column = design.variables_of(j), None
    shared = any(v in own for k in design.slopes if k != j for v in design.variables_of(k))
    if not own:
        axis = Variable("#", design.rows * 1.0)
    elif shared or any(variable.levels for variable in own):
        axis = min(own, key=lambda variable: bool(variable.levels))
        own = [axis]
    else:
        axis, column = Variable(design.names[j], design.X[:, j]), j
    held = {v.name: v.typical for v in design.variables if v not in own}
    straight = column is not None or is_straight(design, axis)
    grid = np.array(list(axis.levels)) if axis.levels else grid_over(axis.values, POINTS, straight)
    return Section(axis, column, held, grid)
