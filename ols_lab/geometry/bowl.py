"""RSS as a function of two coefficients θ: RSS(θ) = floor + ‖T(θ − bottom)‖², with T 2 × 2.

The other coefficients are either held, which slices the whole bowl, or follow θ to their best
values, which gives its outline seen from the side.
"""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE, Fit, factorise, split_off
from ols_lab.estimate.trial import Trial


@dataclass(frozen=True, eq=False)
class Bowl:
    """RSS over the coefficients `pair`. `held` says that the others stay fixed as those two
    move."""

    pair: list[int]
    held: bool
    directions: Array
    """p × 2: the change in β for a unit change in each of θ."""
    U: Array
    T: Array
    """R·directions = UT. A row of T, and that column of U, is zero where the rank is below 2."""
    inverse: Array
    """A right inverse of T on its nonzero rows."""

    @property
    def rank(self) -> int:
        """2 for a bowl with one bottom, 1 for a trough, 0 for a level floor."""
        return int(self.T.any(axis=1).sum())

    def rise(self, steps: Array) -> Array:
        """How far RSS is above the floor at bottom + step, for steps along the last axis."""
        return np.asarray(np.square(steps @ self.T.T).sum(axis=-1))


@dataclass(frozen=True, eq=False, slots=True)
class Position:
    """Where one β stands in a Bowl."""

    theta: Array
    bottom: Array
    floor: float
    rise: float
    gradient: Array
    """The gradient of RSS(θ), which is 2TᵀT(θ − bottom)."""


def bowl_of(fit: Fit, pair: tuple[int, int], held: bool) -> Bowl:
    R, chosen = fit.qr.R, list(pair)
    others = [j for j in range(R.shape[1]) if j not in pair]
    directions, A = np.eye(R.shape[1])[:, chosen], R[:, chosen]
    if not held and R[:, others].any():
        rest = factorise(R[:, others], intercept=False)
        inside, A = split_off(rest.Q, A)
        directions[others] = -rest.solve(inside)
    U, T = _two_column_qr(A, RANK_TOLERANCE / 2 * fit.qr.lengths[chosen])
    (a, b), (_, d) = T
    inverse = np.array([[1 / a if a else 0, -b / a / d if a and d else 0], [0, 1 / d if d else 0]])
    return Bowl(chosen, held and bool(others), directions, U, T, inverse)


def _two_column_qr(A: Array, noise: Array) -> tuple[Array, Array]:
    """Gram-Schmidt on two columns. A part no longer than its column's `noise` counts as zero."""
    U, T = np.zeros_like(A), np.zeros((2, 2))
    for k in range(2):
        if np.linalg.norm(A[:, k]) <= noise[k]:
            continue
        T[:, k], rest = split_off(U, A[:, k])
        inherited = abs(T[0, k] / T[0, 0]) * noise[0] if T[0, 0] else 0.0
        if (length := float(np.linalg.norm(rest))) > max(noise[k], inherited):
            U[:, k], T[k, k] = rest / length, length
    return U, T


def position_in(fit: Fit, bowl: Bowl, trial: Trial) -> Position:
    """Locate a trial β in the bowl, in O(p). Only held coefficients move the bottom and raise the
    floor."""
    theta, bottom, floor = trial.beta[bowl.pair], fit.beta[bowl.pair], fit.rss
    w = bowl.T.dot(theta - bottom)
    if bowl.held:
        whole = trial.offset.dot(bowl.U)
        outside = trial.offset - bowl.U.dot(whole)
        bottom, w = bottom - bowl.inverse.dot(whole - w), whole
        floor += float(outside.dot(outside))
    return Position(theta, bottom, floor, float(w.dot(w)), 2 * w.dot(bowl.T))


def downhill(bowl: Bowl, at: Position) -> Array:
    """The lowest point on the line from θ along −∇RSS: one step of steepest descent."""
    if not (slope := math.hypot(*at.gradient)):
        return at.theta
    direction = at.gradient / slope
    stretch = math.hypot(*bowl.T.dot(direction))
    return at.theta - direction * (slope / stretch / stretch / 2) if stretch else at.theta


def principal_axes(T: Array) -> tuple[Array, Array]:
    """T's singular values σ, largest first, and their directions, one a row. The Hessian 2TᵀT has
    those directions as eigenvectors and 2σ² as eigenvalues."""
    _, sigma, directions = np.linalg.svd(T)
    # σ₁σ₂ = |det T| keeps the smaller one accurate, and exactly zero in a trough.
    sigma[1] = abs(T[0, 0] / sigma[0] * T[1, 1]) if sigma[0] else 0
    return sigma, directions


def extents(bowl: Bowl, radius: float, fallback: Array) -> Array:
    """Half the width and height of the contour that is radius² above the floor. A trough has no
    ends, so it is measured across; a coefficient that changes nothing takes its `fallback`."""
    if bowl.rank == 2:
        return np.asarray(radius * np.hypot(*bowl.inverse.T))
    lengths = np.hypot(*bowl.T)
    return np.divide(radius, lengths, out=fallback.copy(), where=lengths > 0)
