"""A fit seen along one variable, with whatever else it holds kept at the means."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import Fit
from ols_lab.model.curve import Columns, curve_of, grid_over
from ols_lab.model.design import Design

POINTS = 121


@dataclass(frozen=True, eq=False)
class OthersAtMeans:
    means: Array
    j: int

    def at(self, values: Array) -> Array:
        """The design's columns, one row for each value of column j."""
        X = np.tile(self.means, (len(values), 1))
        X[:, self.j] = values
        return X


@dataclass(frozen=True, eq=False)
class Section:
    name: str
    x: Array
    y: Array
    """Each row's y, moved to where the fit puts it with the other predictors at their means."""
    grid: Array
    columns: Columns | OthersAtMeans


def section_of(design: Design, fit: Fit, j: int) -> Section:
    """Along column j, unless the whole model is a curve over one variable."""
    if (curve := curve_of(design, POINTS)) and curve.columns:
        return Section(curve.name, curve.x, design.y, curve.grid[:, 0], curve.columns)
    x, means = design.X[:, j], design.X.mean(axis=0)
    y = fit.y_hat.mean() + fit.beta[j] * (x - means[j]) + fit.e
    return Section(design.names[j], x, y, grid_over(x, POINTS), OthersAtMeans(means, j))
