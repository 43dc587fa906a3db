"""Sums of squares term by term, and the F test for nested models. The undefined is NaN.

Both rotate the basis of col(X) so that each direction belongs to one column. A sum of squares is
then the squared length of ŷ along some directions, never a difference of two RSS.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from ols_lab.arrays import Array, Indices
from ols_lab.estimate.fit import EPSILON, RANK_TOLERANCE, Factorisation, Fit, split_off
from ols_lab.inference.distributions import f_tail
from ols_lab.model.design import Design


@dataclass(frozen=True)
class Source:
    """One line of an ANOVA table: a squared length `ss` in `df` dimensions."""

    df: int
    ss: float
    f: float = math.nan
    p_value: float = math.nan

    @property
    def ms(self) -> float:
        return self.ss / self.df if self.df else math.nan


@dataclass(frozen=True)
class Anova:
    terms: tuple[Source, ...]
    """What each term adds to those before it, as in R's anova."""
    model: Source
    residual: Source
    total: Source


@dataclass(frozen=True)
class Nested:
    extra: Source
    """‖ŷ − ŷ₀‖², with F = (‖ŷ − ŷ₀‖²/q)/(‖e‖²/df)."""
    residual: Source
    smaller: Source
    """The smaller model's residual, ‖y − ŷ₀‖²."""
    wald: Source
    """`extra`, tested with the covariance that was given."""


def anova(design: Design, fit: Fit) -> Anova:
    _, effects, owners = _rotate_basis(fit, design.intercept, range(design.p))
    term_of, residual = np.array(design.term_of)[owners], _residual(fit)
    terms = tuple(_source(effects[term_of == k], residual) for k in range(len(design.terms)))
    model = _source(effects[term_of >= 0], residual)
    return Anova(terms, model, residual, _sum(model, residual))


def nested_test(design: Design, fit: Fit, dropped: Collection[int], root: Array | None) -> Nested:
    """Test the model without the columns `dropped`. `root` is `uncertainty.covariance_root`."""
    order = sorted(range(design.p), key=lambda j: j in dropped)
    U, effects, owners = _rotate_basis(fit, design.intercept and 0 not in dropped, order)
    tested, residual = np.isin(owners, list(dropped)), _residual(fit)
    extra = wald = _source(effects[tested], residual)
    if root is not None and math.isfinite(extra.f):
        f = _wald(effects[tested], U[:, tested].T @ root, math.sqrt(residual.ms))
        wald = Source(extra.df, extra.ss, f, f_tail(f, extra.df, residual.df))
    return Nested(extra, residual, _sum(extra, residual), wald)


def _residual(fit: Fit) -> Source:
    return Source(len(fit.e) - fit.qr.rank, fit.rss)


def _sum(a: Source, b: Source) -> Source:
    return Source(a.df + b.df, a.ss + b.ss)


def _source(effects: Array, residual: Source) -> Source:
    q, ss = len(effects), float(effects @ effects)
    f = ss / q / residual.ms if q and residual.ss else math.nan
    return Source(q, ss, f, f_tail(f, q, residual.df))


def _wald(z: Array, root: Array, sigma: float) -> float:
    """The Wald statistic zᵀV⁻¹z/q, where V = root·rootᵀ. It is NaN if V is singular."""
    if not np.isfinite(root).all():
        return math.nan
    U, spreads, _ = np.linalg.svd(root, full_matrices=False)
    if spreads[-1] <= RANK_TOLERANCE * max(spreads[0], sigma):
        return math.nan
    return float(np.mean((U.T @ z / spreads) ** 2))


def _rotate_basis(fit: Fit, centred: bool, order: Sequence[int]) -> tuple[Array, Array, Indices]:
    """Rotate Q so that the columns, taken in `order`, each add one direction. Return the rotation,
    the coordinate of ŷ along each direction (R's "effects"), and the column that adds each.

    `centred` says that the intercept comes first, so that ȳ adds no rounding to the others.
    """
    adding = _independent(fit.qr, order)
    U = np.linalg.qr(fit.qr.R[:, adding], mode="complete").Q
    effects = U.T @ fit.coordinates
    effects[np.abs(effects) <= 8 * EPSILON * np.linalg.norm(fit.coordinates[centred:])] = 0
    return U, effects, np.array(adding + [order[-1]] * (fit.qr.rank - len(adding)), dtype=int)


def _independent(qr: Factorisation, order: Sequence[int]) -> list[int]:
    """The columns that are no combination of those before them, by Gram-Schmidt."""
    if not qr.null.size:
        return list(order)
    adding: list[int] = []
    U, T = np.zeros((qr.rank, qr.rank)), np.zeros((qr.rank, qr.rank))
    for j in order:
        if (k := len(adding)) == qr.rank:
            break
        inside, rest = split_off(U.T, qr.R[:, j] / (qr.lengths[j] or 1))
        # A combination with large weights leaves more rounding behind, so the tolerance grows too.
        weights = solve_triangular(T[:k, :k], inside[:k], check_finite=False)
        if (length := np.linalg.norm(rest)) > RANK_TOLERANCE * math.hypot(1, *weights):
            U[k], T[:, k] = rest / length, inside
            T[k, k] = length
            adding.append(j)
    return adding
