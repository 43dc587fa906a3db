"""The diagnostic statistics of every row, and which rows are drawn when there are too many."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.inference.influence import Influence, measure_influence, normal_scores
from webapp.drawing.sample import MOST_POINTS, thin
from webapp.state.study import Study, derived

EXTREMES = 60
"""So many rows at each end of each axis are always drawn."""


@dataclass(frozen=True, eq=False)
class RowDiagnostics:
    influence: Influence
    scores: Array
    """The normal scores of the standardised residuals, for the Q-Q plot."""
    ranked: Indices
    """The rows' indices: those of leverage 1 first, and then by falling Cook's distance."""
    drawn: Indices
    """The indices of the rows that the plots show."""


def largest(values: Array, count: int) -> Indices:
    """The positions of the largest values, in falling order. The undefined come last."""
    return np.argsort(-values, kind="stable")[:count]


@derived
def diagnostics_of(study: Study) -> RowDiagnostics:
    n, influence = study.design.n, measure_influence(study.fit, study.summary)
    ranked = largest(np.where(influence.one_minus_h == 0, np.inf, influence.cook), n)
    drawn = np.arange(n)
    if n > MOST_POINTS:
        axes = study.fit.y_hat, influence.e, influence.standardised, study.summary.leverage
        ends = [largest(sign * values, EXTREMES) for values in axes for sign in (1, -1)]
        extreme = np.unique([*ends, ranked[:EXTREMES]])
        drawn = np.union1d(extreme, thin(n, MOST_POINTS - len(extreme)))
    return RowDiagnostics(influence, normal_scores(influence.standardised), ranked, drawn)
