"""The learner's β, judged against the fit in O(p²), whatever n is."""

import math
from dataclasses import dataclass

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE, Fit
from ols_lab.problems import Problem

FARTHEST = 1e140


@dataclass(frozen=True, eq=False, slots=True)
class Trial:
    beta: Array
    offset: Array
    """R(β − β̂): the vector Xβ − ŷ, in the basis Q."""
    gap: float
    """‖Xβ − ŷ‖²."""
    rss: float
    """RSS(β) = RSS(β̂) + gap."""
    xt_residual: Array
    """Xᵀ(y − Xβ), which is −½ of the gradient of RSS."""


def try_beta(fit: Fit, beta: Array) -> Trial:
    if len(beta) != len(fit.beta):
        raise Problem("beta_length", given=len(beta), p=len(fit.beta))
    change = beta - fit.beta
    pairs = zip(change.tolist(), fit.qr.lengths.tolist(), strict=True)
    travel = math.hypot(*[step * length for step, length in pairs])
    if not travel < FARTHEST:
        raise Problem("beta_too_far")
    offset = fit.qr.R.dot(change)
    gap = float(offset.dot(offset))
    if fit.qr.null.size and gap < (RANK_TOLERANCE * travel) ** 2:  # a move within the null space
        offset, gap = 0 * offset, 0.0
    return Trial(beta, offset, gap, fit.rss + gap, -offset.dot(fit.qr.R))
