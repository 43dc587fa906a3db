"""Correlations among a model's predictors and its response."""

import numpy as np

from ols_lab.arrays import Array
from ols_lab.model.design import Design


def correlations(design: Design) -> Array:
    """The correlation matrix of the predictors and, last, y. A constant column's entries are
    NaN."""
    columns = np.column_stack([design.X[:, design.slopes], design.y])
    centred = columns - columns.mean(axis=0)
    lengths = np.where(np.ptp(columns, axis=0) > 0, np.linalg.norm(centred, axis=0), np.nan)
    units = centred / lengths
    return np.asarray((units.T @ units).clip(-1, 1))
