"""Standard errors and intervals, classical or robust (HC3). The undefined is NaN.

Every estimate is a weighted sum wᵀz of the coordinates z = Qᵀy. With Cov(z) = CCᵀ its standard
error is ‖Cᵀw‖, so the two kinds differ only in C, and XᵀX is never formed.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE, Fit
from ols_lab.inference.distributions import t_critical, t_tail
from ols_lab.inference.influence import measure_influence
from ols_lab.inference.summary import Summary

ESTIMABLE = 1e-9
"""x₀ᵀβ is estimable if x₀ is orthogonal to X's null space to within this relative error."""
FARTHEST = 1e50
"""A new row whose weights are larger than this would overflow its variance."""


@dataclass(frozen=True, eq=False)
class Coefficients:
    se: Array
    t: Array
    p_values: Array
    critical: float
    """t*, so that the interval is β̂ ± t*·se."""
    low: Array
    high: Array


@dataclass(frozen=True, eq=False)
class Band:
    """A standard error, and the ends of the interval centre ± t*·se."""

    se: Array
    low: Array
    high: Array


@dataclass(frozen=True, eq=False)
class Forecast:
    centre: Array
    """x₀ᵀβ̂."""
    critical: float
    mean: Band
    """For the mean of y at x₀: the confidence band."""
    new: Band
    """For one new y at x₀, which adds σ̂² to the variance: the prediction band."""
    leverage: Array
    """x₀ᵀ(XᵀX)⁻¹x₀."""


def covariance_root(fit: Fit, summary: Summary, robust: bool) -> Array:
    """The matrix C with Cov(Qᵀy) = CCᵀ. Classically that is σ̂²I. For HC3 it is Qᵀdiag(eᵢ/(1 −
    hᵢ))²Q, which is undefined if any hᵢ is 1."""
    identity = np.eye(fit.qr.rank)
    if not robust:
        return identity * (np.nan if summary.sigma is None else summary.sigma)
    deleted = measure_influence(fit, summary).deleted
    if np.isnan(deleted).any():
        return identity * np.nan
    return np.asarray(np.linalg.qr(fit.qr.Q * deleted[:, None], mode="r")).T


def coefficients(fit: Fit, summary: Summary, level: float, root: Array | None) -> Coefficients:
    """The coefficient table: the summary's figures, or those that a `root` gives."""
    se, t, p_values = summary.se, summary.t, summary.p_values
    if root is not None:
        se = np.where(fit.qr.identified, np.linalg.norm(fit.qr.solve(root), axis=1), np.nan)
        se[se <= RANK_TOLERANCE * summary.classical_se] = 0
        t = fit.beta / np.where(se > 0, se, np.nan)
        p_values = t_tail(t, summary.df)
    critical = t_critical(summary.df, level)
    return Coefficients(
        se, t, p_values, critical, fit.beta - critical * se, fit.beta + critical * se
    )


def forecast(fit: Fit, summary: Summary, level: float, root: Array, X0: Array) -> Forecast:
    """Predict at each row x₀ of X0. The prediction is undefined where x₀ is no combination of X's
    rows, since equally good β̂ then disagree about x₀ᵀβ̂."""
    qr = fit.qr
    W = solve_triangular(qr.R[:, qr.basis], X0[:, qr.basis].T, trans="T", check_finite=False).T
    W[~(np.abs(W) < FARTHEST).all(axis=1)] = np.nan
    estimable = (np.abs(X0 @ qr.null) <= ESTIMABLE * (np.abs(X0) @ np.abs(qr.null))).all(axis=1)
    centre = np.where(estimable, W @ fit.coordinates, np.nan)
    centre[np.abs(centre) <= RANK_TOLERANCE / 100 * (np.abs(W) @ np.abs(fit.coordinates))] = 0
    se = np.where(estimable, np.linalg.norm(W @ root, axis=1), np.nan)
    critical = t_critical(summary.df, level)

    def band(se: Array) -> Band:
        return Band(se, centre - critical * se, centre + critical * se)

    sigma = np.nan if summary.sigma is None else summary.sigma
    return Forecast(centre, critical, band(se), band(np.hypot(se, sigma)), (W**2).sum(axis=1))
