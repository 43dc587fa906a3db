"""A fit seen along one variable, with every other variable held at its typical value."""

from collections import Counter
from dataclasses import dataclass, replace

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
    span: tuple[float, float]
    """The part of the grid that matters most: that of the data, and of any values to be reached."""

    def reaching(self, values: Array) -> "Section":
        """With a grid long enough to hold these values too."""
        every = np.append(values, self.span)
        low, high, grid = float(every.min()), float(every.max()), self.grid
        if not self.axis.levels and (low < grid[0] or high > grid[-1]):
            grid = grid_over(every, POINTS, straight=False)
        return replace(self, grid=grid, span=(low, high))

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


def _axes(design: Design) -> dict[int, Variable | None]:
    """For each predictor, the variable that moves for it; None if the column can move alone."""
    own = {j: design.variables_of(j) for j in design.slopes}
    uses = Counter(variable.name for variables in own.values() for variable in variables)
    return {
        j: min(variables, key=lambda variable: bool(variable.levels))
        if any(v.levels or uses[v.name] > 1 or v.is_indicator for v in variables)
        else None
        for j, variables in own.items()
    }


def axis_names(design: Design) -> dict[int, str]:
    """For each predictor, the name of what its section runs along."""
    return {j: axis.name if axis else design.names[j] for j, axis in _axes(design).items()}


def section_of(design: Design, j: int) -> Section:
    """Along the variable that column j is made from. An intercept alone runs along the rows."""
    moving, column = list[Variable](), None
    if j not in design.slopes:
        axis = Variable("#", design.rows * 1.0)
    elif variable := _axes(design)[j]:
        moving, axis = [variable], variable
        if variable.is_indicator and not variable.levels:
            axis = replace(variable, levels={0.0: "0", 1.0: "1"})
    else:
        moving, axis, column = design.variables_of(j), Variable(design.names[j], design.X[:, j]), j
    held = {v.name: v.typical for v in design.variables if v not in moving}
    straight = column is not None or is_straight(design, axis)
    grid = np.array(list(axis.levels)) if axis.levels else grid_over(axis.values, POINTS, straight)
    return Section(axis, column, held, grid, (float(axis.values.min()), float(axis.values.max())))
