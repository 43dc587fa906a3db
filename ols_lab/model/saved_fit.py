"""Recognises the fitted values and residuals in a table that was saved with its fit."""

import re
from collections.abc import Sequence

import numpy as np

from ols_lab.tables.table import Column

FITTED = re.compile(r"(fitted|拟合值)(\W.*|_\d+)?")
RESIDUAL = re.compile(r"(residual|残差)(\W.*|_\d+)?")


def without_saved_fit(columns: Sequence[Column]) -> tuple[list[Column], Column | None]:
    """The columns less any closing pairs of fitted values and residuals, and the one among them
    that the first such pair adds up to."""
    kept, total = list(columns), None
    while len(kept) > 2 and FITTED.fullmatch(kept[-2].name) and RESIDUAL.fullmatch(kept[-1].name):
        total = kept.pop().values + kept.pop().values
    if total is None or not (rows := np.isfinite(total)).any():
        return kept, None
    tolerance = 1e-9 * np.abs(total[rows]).max()
    return kept, next((c for c in kept if np.abs(c.values - total)[rows].max() <= tolerance), None)
