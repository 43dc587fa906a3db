"""The least squares fit, from one rank-revealing factorisation X = QR. See docs/mathematics.md."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr, solve_triangular

from ols_lab.arrays import Array, Indices, Mask
from ols_lab.estimate import compensated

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
        beta[self.basis] = solve_triangular(self.R[:, self.basis], coordinates, check_finite=False)
        return self.shortest(beta)

    def shortest(self, beta: Array) -> Array:
        """The shortest vector that gives the same Xβ."""
        if self.null.size:
            U, T = qr(self.null, mode="economic", check_finite=False)
            for _ in range(2):  # the second pass removes the first one's rounding
                beta = beta - self.null @ solve_triangular(T, U.T @ beta, check_finite=False)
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
    lengths = np.linalg.norm(X, axis=0)
    scales = np.where(lengths > 0, lengths, 1.0)
    means = X.mean(axis=0) * intercept * (np.arange(p) > 0)
    # Pivoting takes the longest column first. Lengthening the earlier ones a little settles ties in
    # their favour, and doubling the intercept's means that it is never the dependent one.
    favour = 1 + 1e-9 * np.arange(p, 0, -1) + intercept * (np.arange(p) == 0)
    Q, T, order = qr((X - means) * (favour / scales), mode="economic", pivoting=True)
    rank = int((np.abs(np.diag(T)) > RANK_TOLERANCE).sum())
    signs = np.sign(np.diag(T)[:rank])
    Q, T = Q[:, :rank] * signs, T[:rank] * signs[:, None]
    R = np.empty((rank, p))
    R[:, order] = T
    R *= scales / favour
    R[:1] += np.sqrt(n) * means

    basis, dependent = order[:rank], np.sort(order[rank:])
    weights = solve_triangular(R[:, basis], R[:, dependent], check_finite=False)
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
            null[kept, k] = -solve_triangular(S, U.T @ R[:, dependent[k]], check_finite=False)
    return Factorisation(Q, R, basis, null, lengths)


def split_off(U: Array, vector: Array) -> tuple[Array, Array]:
    """One step of Gram-Schmidt: a vector's coordinates along U's orthonormal (or zero) columns, and
    its part outside them. A second pass removes the rounding that the first one leaves."""
    inside = U.T @ vector
    rest = vector - U @ inside
    correction = U.T @ rest
    return inside + correction, rest - U @ correction


def fit_ols(X: Array, y: Array, intercept: bool) -> Fit:
    """Minimise ‖y − Xβ‖². `intercept` says that X's first column is ones."""
    factors = factorise(X, intercept)
    beta, y_length = np.zeros(X.shape[1]), float(np.linalg.norm(y))
    beta[factors.basis], e = _refine(X[:, factors.basis], y, factors)
    sizes = np.abs(beta) * factors.lengths
    beta[sizes <= EPSILON * y_length / 8] = 0
    if factors.rank == len(y) or np.linalg.norm(e) <= EPSILON * (4 * y_length + sizes.sum()):
        e = np.zeros_like(y)
        beta[sizes <= 4 * EPSILON * y_length] = 0
    y_hat = y - e if beta.any() else np.zeros_like(y)
    # Centring first keeps the other coordinates exact when ȳ dwarfs the spread of y.
    level = y_hat.mean() * intercept
    coordinates = factors.Q.T @ (y_hat - level)
    coordinates[:1] += np.sqrt(len(y)) * level
    coordinates[intercept:] *= beta[intercept:].any()
    return Fit(factors, factors.shortest(beta), y_hat, e, float(e @ e), coordinates)


def beta_with_rows(fit: Fit, X: Array, y: Array) -> Array:
    """β̂ if these rows joined the data. R and Qᵀŷ stand for the old rows, however many they are."""
    return fit_ols(np.vstack([fit.qr.R, X]), np.concatenate([fit.coordinates, y]), False).beta


def _refine(B: Array, y: Array, factors: Factorisation) -> tuple[Array, Array]:
    """Björck's refinement of β and e together: solve e + Bβ = y and Bᵀe = 0, correcting both by
    misfits that are summed in extra precision."""
    Q, R, lengths = factors.Q, factors.R[:, factors.basis], factors.lengths[factors.basis]
    beta = solve_triangular(R, Q.T @ y, check_finite=False)
    e = y - Q @ (Q.T @ y)
    for _ in range(MOST_REFINEMENTS):
        misfit = compensated.dot(np.column_stack([y, e, B]), np.concatenate([[1, -1], -beta]))
        e_inside = solve_triangular(R, compensated.dot(B.T, e), trans="T", check_finite=False)
        inside = Q.T @ misfit + e_inside
        step = solve_triangular(R, inside, check_finite=False)
        beta, e = beta + step, e + misfit - Q @ inside
        if np.linalg.norm(step * lengths) <= RANK_TOLERANCE * np.linalg.norm(beta * lengths):
            break
    return beta, e
