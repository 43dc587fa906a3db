"""The lasso for every λ at once: the γ that minimises ‖b − Aγ‖² + λΣ|γⱼ|.

docs/views/penalty.md says why this does not call scikit-learn's `lars_path`.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr_delete, qr_insert
from scipy.linalg.blas import dtrsv

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE
from ols_lab.problems import Problem

TIE = 1e-12
MOST_STEPS_PER_COLUMN = 50


@dataclass(frozen=True, eq=False)
class LassoPath:
    """γ is linear in λ between the knots, which rise from 0 to the λ at which γ vanishes."""

    knots: Array
    gammas: Array
    """One row a knot."""

    def at(self, lam: float) -> Array:
        k = int(self.knots.searchsorted(lam, side="right"))
        if k == len(self.knots):
            return np.asarray(self.gammas[-1])
        share = (lam - self.knots[k - 1]) / (self.knots[k] - self.knots[k - 1])
        return np.asarray((1 - share) * self.gammas[k - 1] + share * self.gammas[k])

    def df(self, lam: float) -> float:
        """The number of coefficients in use, which estimates the degrees of freedom unbiasedly."""
        return float(np.count_nonzero(self.at(lam)))

    def span(self) -> tuple[float, float]:
        """From well before the first knot to just after the last."""
        top = float(self.knots[-1])
        first = float(self.knots[1])
        return min(max(first / 4, top / 1e6), top / 300), top * 1.6


def lasso_path(A: Array, b: Array) -> LassoPath:
    """Follow the solution down from the λ at which γ = 0.

    While the active columns S and their signs stay the same, with μ = λ/2,

        γ_S = u − μd,  where u is least squares on S and A_SᵀA_S d = signs,
        Aᵀ(b − Aγ) = c + μa.

    The next knot is the largest μ at which some γⱼ reaches 0, or another |cⱼ + μaⱼ| reaches μ.
    A column in the span of S has cⱼ = 0 and never enters. Ties go to the first column, one at a
    time, which cannot cycle.
    """
    rows, k = A.shape
    noise = RANK_TOLERANCE * np.linalg.norm(A, axis=0) * np.linalg.norm(b)
    Q: Array = np.eye(rows)
    T: Array = np.zeros((rows, 0))
    active: list[int] = []
    signs, mu = np.zeros(k), np.inf
    path: dict[float, Array] = {}
    for _ in range(MOST_STEPS_PER_COLUMN * (k + 1)):
        m, turned = len(active), Q.T @ b
        u, d, z = np.zeros(k), np.zeros(k), np.zeros(0)
        if active:
            square = np.asfortranarray(T[:m])
            z = dtrsv(square, signs[active], trans=1)
            u[active], d[active] = dtrsv(square, turned[:m]), dtrsv(square, z)
        c, a = Q[:, m:] @ turned[m:] @ A, Q[:, :m] @ z @ A
        enters, leaves = (np.abs(c) > noise) & (signs == 0), signs * u < 0
        with np.errstate(all="ignore"):
            events = np.where(leaves, u / d, np.abs(c) / (1 - np.sign(c) * a))
        # An event that rounding has put behind us is due now.
        events = np.where((events > 0) & (events < mu * (1 - TIE)), events, mu)
        events[~(enters | leaves)] = 0
        mu = float(events.max(initial=0))
        gamma = path.setdefault(2 * mu, np.where(signs * (u - mu * d) > 0, u - mu * d, 0.0))
        if not mu:
            return LassoPath(np.array(list(path)[::-1]), np.array(list(path.values())[::-1]))
        j = int(np.argmax(events >= mu * (1 - TIE)))
        if leaves[j]:
            Q, T = qr_delete(Q, T, active.index(j), which="col", check_finite=False)
            active.remove(j)
            gamma[j] = signs[j] = 0
        else:
            Q, T = qr_insert(Q, T, A[:, j], m, which="col", check_finite=False)
            active.append(j)
            signs[j] = np.sign(c[j])
    raise Problem("lasso_unsettled")
