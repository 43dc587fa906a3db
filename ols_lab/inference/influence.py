"""How unusual each row is, and how much the fit owes to it. The undefined is NaN."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, ndtri

from ols_lab.arrays import Array, Indices
from ols_lab.estimate.fit import EPSILON, Fit
from ols_lab.inference.summary import Summary

LEAST_GAP = 1e-14
"""A leverage nearer than this to 1 is 1."""


@dataclass(frozen=True, eq=False)
class Influence:
    """A row of leverage 1 is fitted exactly whatever its y, so only its `e` is defined."""

    e: Array
    """The residuals, with rounding noise set to 0."""
    one_minus_h: Array
    deleted: Array
    """eᵢ/(1 − hᵢ): how far the fit without row i misses yᵢ."""
    standardised: Array
    """rᵢ = eᵢ/(σ̂√(1 − hᵢ))."""
    cook: Array
    """Dᵢ = ‖ŷ − ŷ₍ᵢ₎‖²/(rank·σ̂²) = rᵢ²hᵢ/(rank·(1 − hᵢ))."""


def measure_influence(fit: Fit, summary: Summary) -> Influence:
    h, one_minus_h = summary.leverage, _one_minus_h(fit.qr.Q, summary.leverage)
    noise = np.abs(fit.e) <= EPSILON * math.sqrt(fit.rss)
    e = np.where(noise | (one_minus_h == 0), 0.0, fit.e)
    free = np.where(one_minus_h > 0, one_minus_h, np.nan)
    r = e / (summary.sigma or np.nan) / np.sqrt(free)
    return Influence(e, one_minus_h, e / free, r, r**2 * h / free / (fit.qr.rank or np.nan))


def _one_minus_h(Q: Array, h: Array) -> Array:
    """Near 1, subtracting h loses digits. H² = H gives 1 − hᵢ = Σⱼ≠ᵢ Hᵢⱼ²/hᵢ instead."""
    one_minus_h, near = 1 - h, np.flatnonzero(h > 0.99)
    H = Q[near] @ Q.T
    H[np.arange(len(near)), near] = 0
    one_minus_h[near] = np.einsum("ij,ij->i", H, H) / h[near]
    return np.where(one_minus_h > LEAST_GAP, one_minus_h, 0.0)


def beta_without(fit: Fit, influence: Influence, i: int) -> Array:
    """β̂₍ᵢ₎ = β̂ − (XᵀX)⁻¹xᵢ·eᵢ/(1 − hᵢ), the fit with row i left out."""
    beta = fit.beta - fit.qr.solve(fit.qr.Q[i]) * influence.deleted[i]
    return np.where(np.abs(beta) <= 16 * EPSILON * np.abs(fit.beta), 0.0, beta)


def cook_contour(h: Array, distance: float, rank: int) -> Array:
    """The |r| at which a row of leverage h has that Cook's distance."""
    return np.sqrt(distance * rank * (1 - h) / h)


def normal_scores(values: Array) -> Array:
    """Where each value would be expected among as many standard normal draws, as in R's qqnorm."""
    m = int(np.isfinite(values).sum())
    scores = np.full(len(values), np.nan)
    scores[np.argsort(values, kind="stable")[:m]] = _score(np.arange(1, m + 1), m)
    return scores


def normal_envelope(m: int, level: float, count: int = 60) -> tuple[Array, Array, Array]:
    """Normal scores, and the bounds within which that order statistic of m independent standard
    normal draws falls with probability `level`. The kth of m uniforms is Beta(k, m + 1 − k)."""
    lower = np.geomspace(1, (m + 1) / 2, count // 2).round().astype(int)
    k = np.union1d(lower, m + 1 - lower)
    low, high = (ndtri(betaincinv(k, m + 1 - k, (1 + sign * level) / 2)) for sign in (-1, 1))
    return _score(k, m), low, high


def _score(k: Indices, m: int) -> Array:
    """The normal score of the kth smallest of m values, from the plotting positions of R's
    ppoints."""
    a = 3 / 8 if m <= 10 else 1 / 2
    return np.asarray(ndtri((k - a) / (m + 1 - 2 * a)))
