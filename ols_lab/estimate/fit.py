"""The least squares fit, from one rank-revealing factorisation X = QR. See docs/mathematics.md."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr

from ols_lab.arrays import Array, Indices, Mask, column_lengths, length
from ols_lab.estimate import compensated
from ols_lab.estimate.lapack import pivoted_qr, solve_upper

RANK_TOLERANCE = 1e-13
"""A column whose part outside the others is less than this share of its length is dependent.
The same share of any length is what the whole lab counts as rounding."""

EPSILON = float(np.finfo(float).eps)
MOST_REFINEMENTS = 4


@dataclass(frozen=True, eq=False)
class Factorisation:
    """X = QR, where Q (n × rank) is an orthonormal basis of col(X) and R (rank × p) holds each
    column's coordinates in it. With an intercept, Q's first column is the unit vector along 1."""

    Q: Array
    R: Array
    basis: Indices
    """The independent columns. R[:, basis] is upper triangular."""
    null: Array
    """p × (p − rank). Each column v has Xv = 0, with a 1 at one dependent column."""
    lengths: Array
    """‖xⱼ‖."""

    @property
    def rank(self) -> int:
        return len(self.basis)

    @property
    def identified(self) -> Mask:
        """Which coefficients are the same in every solution."""
        return np.asarray(~self.null.any(axis=1))

    def solve(self, coordinates: Array) -> Array:
        """The shortest β with Rβ = coordinates. A matrix is solved column by column."""
        beta = np.zeros((self.R.shape[1], *coordinates.shape[1:]))
        beta[self.basis] = solve_upper(self.R[:, self.basis], coordinates)
        return self.shortest(beta)

    def shortest(self, beta: Array) -> Array:
        """The shortest vector that gives the same Xβ."""
        if self.null.size:
            U, T = qr(self.null, mode="economic", check_finite=False)
            for _ in range(2):  # the second pass removes the first one's rounding
                beta = beta - self.null @ solve_upper(T, U.T @ beta)
        return beta


@dataclass(frozen=True, eq=False)
class Fit:
    qr: Factorisation
    beta: Array
    """β̂; the shortest one where it is not unique."""
    y_hat: Array
    e: Array
    """Exactly zero when the fit is exact to within the rounding of the data."""
    rss: float
    coordinates: Array
    """Qᵀŷ."""


def factorise(X: Array, intercept: bool) -> Factorisation:
    """Pivoted QR of the columns, each scaled to length 1 and, beside an intercept, centred."""
    n, p = X.shape
    lengths, means = column_lengths(X), centres(X, intercept)
    scales = np.where(lengths, lengths, 1.0)
    # Pivoting takes the longest column first. Lengthening the earlier ones a little settles ties in
    # their favour, and doubling the intercept's means that it is never the dependent one.
    favour = np.array([1 + 1e-9 * (p - j) + (intercept and j == 0) for j in range(p)])
    Q, T, order = pivoted_qr((X - means) * (favour / scales))
    rank = sum(abs(pivot) > RANK_TOLERANCE for pivot in T.diagonal().tolist())
    signs = np.sign(T.diagonal()[:rank])
    R = np.empty((rank, p))
    R[:, order] = T[:rank] * signs[:, None]
    R *= scales / favour
    R[:1] += math.sqrt(n) * means
    null = _null_space(R, order, scales) if rank < p else np.empty((p, 0))
    return Factorisation(Q[:, :rank] * signs, R, order[:rank], null, lengths)


def centres(X: Array, intercept: bool) -> Array:
    """The means of X's columns; 0 for the intercept, and for every column if there is none."""
    means: Array = X.sum(axis=0) / len(X) if intercept else np.zeros(X.shape[1])
    means[:1] = 0
    return means


def _null_space(R: Array, order: Indices, scales: Array) -> Array:
    rank, p = R.shape
    basis, dependent = order[:rank], np.sort(order[rank:])
    weights = solve_upper(R[:, basis], R[:, dependent])
    # A weight is rounding noise if dropping its column would leave the dependency standing.
    own_part = 1 / np.linalg.norm(np.linalg.inv(R[:, basis] / scales[basis]), axis=1)
    shares = np.abs(weights) * (own_part * scales[basis])[:, None] / scales[dependent]
    null = np.zeros((p, p - rank))
    null[dependent, np.arange(p - rank)] = 1
    for k, needed in enumerate((shares > RANK_TOLERANCE).T):
        kept = basis[needed]
        if needed.all():
            null[kept, k] = -weights[:, k]
        elif needed.any():
            U, S = qr(R[:, kept], mode="economic", check_finite=False)
            null[kept, k] = -solve_upper(S, U.T @ R[:, dependent[k]])
    return null


def split_off(U: Array, vector: Array) -> tuple[Array, Array]:
    """One step of Gram-Schmidt: a vector's coordinates along U's orthonormal (or zero) columns, and
    its part outside them. A second pass removes the rounding that the first one leaves."""
    inside = U.T.dot(vector)
    rest = vector - U.dot(inside)
    correction = U.T.dot(rest)
    return inside + correction, rest - U.dot(correction)


def fit_ols(X: Array, y: Array, intercept: bool) -> Fit:
    """Minimise ‖y − Xβ‖². `intercept` says that X's first column is ones."""
    factors = factorise(X, intercept)
    n, beta, y_length = len(y), np.zeros(X.shape[1]), length(y)
    beta[factors.basis], e = _refine(X[:, factors.basis], y, factors)
    sizes = np.abs(beta) * factors.lengths
    beta[sizes <= EPSILON * y_length / 8] = 0
    if factors.rank == n or length(e) <= EPSILON * (4 * y_length + sum(sizes.tolist())):
        e = np.zeros(n)
        beta[sizes <= 4 * EPSILON * y_length] = 0
    y_hat = y - e if np.count_nonzero(beta) else np.zeros(n)
    # Centring first keeps the other coordinates exact when ȳ dwarfs the spread of y.
    level = float(y_hat.sum()) / n * intercept
    coordinates = (y_hat - level).dot(factors.Q)
    if intercept:
        coordinates[0] += math.sqrt(n) * level
    if not np.count_nonzero(beta[intercept:]):
        coordinates[intercept:] = 0
    return Fit(factors, factors.shortest(beta), y_hat, e, float(e.dot(e)), coordinates)


def beta_with_rows(fit: Fit, X: Array, y: Array) -> Array:
    """β̂ if these rows joined the data. R and Qᵀŷ stand for the old rows, however many they are."""
    return fit_ols(np.vstack([fit.qr.R, X]), np.concatenate([fit.coordinates, y]), False).beta


def _refine(B: Array, y: Array, factors: Factorisation) -> tuple[Array, Array]:
    """Björck's refinement of β and e together: solve e + Bβ = y and Bᵀe = 0, correcting both by
    misfits that are summed in extra precision."""
    Q, R, lengths = factors.Q, factors.R[:, factors.basis], factors.lengths[factors.basis]
    inside = y.dot(Q)
    beta, e = solve_upper(R, inside), y - Q.dot(inside)
    for _ in range(MOST_REFINEMENTS):
        terms = np.concatenate([y[:, None], e[:, None], B], axis=1)
        misfit = compensated.dot(terms, np.concatenate([(1.0, -1.0), -beta]))
        inside = misfit.dot(Q) + solve_upper(R, compensated.dot(B.T, e), transposed=True)
        step = solve_upper(R, inside)
        beta, e = beta + step, e + misfit - Q.dot(inside)
        if length(step * lengths) <= RANK_TOLERANCE * length(beta * lengths):
            break
    return beta, e
