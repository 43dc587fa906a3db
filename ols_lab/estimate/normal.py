"""The normal equations XᵀXβ̂ = Xᵀy as a textbook writes them, to be shown; fit.py solves."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate import rational
from ols_lab.estimate.fit import EPSILON, Fit
from ols_lab.estimate.rational import Numbers
from ols_lab.estimate.trial import Trial

MOST_EXACT_ROWS, MOST_EXACT_COLUMNS = 30, 5
NOISE = 16 * EPSILON
"""A sum of products below this share of its factors' lengths is zero."""


@dataclass(frozen=True, eq=False)
class Normal:
    """Every number is a Fraction if `exact`, and otherwise a float."""

    exact: bool
    X: Numbers
    y: Numbers
    gram: Numbers
    """XᵀX."""
    moment: Numbers
    """Xᵀy."""
    yty: Any
    inverse: Numbers | None
    """(XᵀX)⁻¹, if X has full column rank."""
    beta: Numbers


@dataclass(frozen=True, eq=False)
class Deviations:
    """For an intercept and one predictor: β̂₁ = Lxy/Lxx and β̂₀ = ȳ − β̂₁x̄."""

    x_mean: Any
    y_mean: Any
    dx: Numbers
    dy: Numbers
    lxx: Any
    lxy: Any


def normal_equations(X: Array, y: Array, fit: Fit, exact: bool = True) -> Normal:
    """In fractions, if `exact` allows it and the data is small and simple."""
    (n, p), full_rank = X.shape, fit.qr.rank == X.shape[1]
    small = exact and n <= MOST_EXACT_ROWS and p <= MOST_EXACT_COLUMNS
    if small and (table := rational.as_fractions(np.column_stack([X, y]))) is not None:
        A, b = table[:, :-1], table[:, -1]
        gram, moment = A.T @ A, A.T @ b
        inverse = rational.invert(gram)
        if (inverse is not None) == full_rank:
            beta = _shortest(gram, moment, fit) if inverse is None else inverse @ moment
            return Normal(True, A, b, gram, moment, b @ b, inverse, beta)
    lengths, root = fit.qr.lengths, fit.qr.solve(np.eye(p)) if full_rank else None
    gram = _clean(X.T @ X, np.outer(lengths, lengths))
    moment = _clean(X.T @ y, lengths * np.linalg.norm(y))
    inverse = None
    if root is not None:
        spreads = np.linalg.norm(root, axis=1)
        inverse = _clean(root @ root.T, np.outer(spreads, spreads))
    return Normal(False, X, y, gram, moment, float(y @ y), inverse, fit.beta)


def _shortest(gram: Numbers, moment: Numbers, fit: Fit) -> Numbers:
    """The shortest solution lies in the span of XᵀX's independent columns G: β = G(GᵀG)⁻¹c, where
    Gᵀβ = c are the equations that belong to those columns."""
    G = gram[:, fit.qr.basis]
    inverse = rational.invert(G.T @ G)
    return fit.beta if inverse is None else np.asarray(G @ inverse @ moment[fit.qr.basis])


def _clean(sums: Array, sizes: Any) -> Array:
    return np.where(np.abs(sums) > NOISE * sizes, sums, 0.0)


def deviations(normal: Normal) -> Deviations:
    x, y, n = normal.X[:, -1], normal.y, len(normal.y)
    x_mean, y_mean = x.sum() / n, y.sum() / n
    dx, dy = x - x_mean, y - y_mean
    if normal.exact:
        return Deviations(x_mean, y_mean, dx, dy, dx @ dx, dx @ dy)
    x_size, y_size = np.abs(x).max() / 4, np.abs(y).max() / 4
    dx, dy = _clean(dx, x_size), _clean(dy, y_size)
    lxy = _clean(dx @ dy, np.linalg.norm(dx) * np.linalg.norm(dy))
    x_mean, y_mean = float(_clean(x_mean, x_size)), float(_clean(y_mean, y_size))
    return Deviations(x_mean, y_mean, dx, dy, float(dx @ dx), float(lxy))


@dataclass(frozen=True, eq=False, slots=True)
class Expansion:
    """RSS(β) = yᵀy − cross + square, and ∇RSS = −2Xᵀy + 2·gram_beta."""

    cross: float
    """2βᵀXᵀy."""
    square: float
    """βᵀXᵀXβ."""
    gram_beta: Array
    gradient: Array


def expand(fit: Fit, trial: Trial) -> Expansion:
    """In O(p²), from the coordinates of Xβ and ŷ in the basis Q."""
    fitted, lengths = fit.coordinates + trial.offset, fit.qr.lengths
    square, reach = float(fitted.dot(fitted)), float(np.abs(trial.beta).dot(lengths))
    if not reach:
        fitted, square = np.zeros_like(fitted), 0.0
    return Expansion(
        2 * float(fitted.dot(fit.coordinates)),
        square,
        _clean(fitted.dot(fit.qr.R), lengths * square**0.5),
        _clean(-2 * trial.xt_residual, lengths * reach),
    )
