"""One column turned toward the span of the others, keeping its length.

The column is xⱼ(θ) = L·(cos θ·u + sin θ·w), where u is a unit vector in the others' span and w is
the unit vector of col(X) orthogonal to it. So col(X) and ŷ are the same for every θ > 0, while

    β̂ⱼ = (w·y) / (L sin θ),    se(β̂ⱼ) = σ / (L sin θ),    VIF = 1 / sin²θ.

Where there is an intercept and another predictor, all this is after centring, and the mean stays.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr, solve_triangular

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE


@dataclass(frozen=True, eq=False)
class TurningColumn:
    """The independent columns are Q·T, with the one that turns last. Q's last column is w."""

    Q: Array
    T: Array
    y: Array
    """Qᵀy."""
    u: Array
    """The unit vector u, in the basis Q."""
    length: float
    """The length L that the column keeps."""
    angle: float
    """The data's own θ, in radians."""
    centred: bool

    def turned(self, angle: float) -> Array:
        """T with its last column at `angle`."""
        column = self.length * math.cos(angle) * self.u
        column[: self.centred] = self.T[: self.centred, -1]
        column[-1] = self.length * math.sin(angle)
        return np.column_stack([self.T[:, :-1], column])

    def is_dependent_at(self, angle: float) -> bool:
        """Whether the column now counts as dependent."""
        outside = self.length * math.sin(angle)
        return angle < self.angle and outside <= RANK_TOLERANCE * np.linalg.norm(self.T[:, -1])


@dataclass(frozen=True, eq=False)
class FitAtAngle:
    """The fit at one angle, with the columns in the order of T."""

    condition: float
    inflation: float
    """The turning column's variance inflation factor."""
    beta: Array
    unit_se: Array
    """The standard errors if σ were 1."""


def turning_column(B: Array, y: Array, centred: bool) -> TurningColumn:
    """Prepare to turn the last column of B, which has two or more independent columns."""
    Q, T = qr(B, mode="economic", check_finite=False)
    signs = np.where(np.diag(T) < 0, -1, 1)
    Q, T = Q * signs, T * signs[:, None]
    inside = T[:, -1].copy()
    inside[:centred] = inside[-1] = 0
    reach, outside = float(np.linalg.norm(inside)), float(T[-1, -1])
    # A column at right angles to all the others turns toward the first of them.
    u = inside / reach if reach > RANK_TOLERANCE * outside else np.eye(len(T))[int(centred)]
    length, angle = math.hypot(reach, outside), math.atan2(outside, reach)
    return TurningColumn(Q, T, Q.T @ y, u, length, angle, centred)


def fit_at_angle(turning: TurningColumn, angle: float) -> FitAtAngle:
    """Fit y with the column at `angle`, at which it must still be independent."""
    T = turning.turned(angle)
    lengths = np.linalg.norm(T, axis=0)
    inverse = solve_triangular(T / lengths, np.eye(len(T)), check_finite=False)
    beta = inverse @ turning.y
    beta[np.abs(beta) <= 1e-15 * np.linalg.norm(turning.y) * np.abs(inverse).sum(axis=1)] = 0
    unit_se = np.linalg.norm(inverse, axis=1) / lengths
    return FitAtAngle(condition_number(T), math.sin(angle) ** -2, beta / lengths, unit_se)


def condition_number(X: Array) -> float:
    """κ, with each column scaled to length 1 so that units do not count."""
    return float(np.linalg.cond(X / np.linalg.norm(X, axis=0)))
