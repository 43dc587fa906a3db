"""Ridge for every λ at once: the γ that minimises ‖b − Aγ‖² + λ‖γ‖²."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dgejsv

from ols_lab.arrays import Array


@dataclass(frozen=True, eq=False)
class RidgePath:
    """From A = U·diag(s)·Vᵀ: γ(λ) = V·diag(s / (s² + λ))·Uᵀb."""

    V: Array
    s: Array
    b: Array
    """Uᵀb."""

    def at(self, lam: float) -> Array:
        return np.asarray(self.V @ (self.b * self.s / (self.s**2 + lam)))

    def df(self, lam: float) -> float:
        """The trace of the smoother: Σ s² / (s² + λ)."""
        return float(np.sum(self.s**2 / (self.s**2 + lam)))

    def span(self) -> tuple[float, float]:
        """The λ at which shrinking has barely begun, and at which it is nearly complete."""
        return float(self.s.min()) ** 2 / 100, float(self.s.max()) ** 2 * 100


def ridge_path(A: Array, b: Array) -> RidgePath:
    """A has independent rows. Jacobi's SVD keeps the small singular values accurate when the
    columns' units differ by many powers of ten, which the usual SVD does not."""
    if not A.size:
        return RidgePath(np.zeros((A.shape[1], 0)), np.zeros(0), np.zeros(0))
    rows, k = A.shape
    scaled, U, V, work, _, _ = dgejsv(np.pad(A, ((0, k - rows), (0, 0))), joba=0, jobr=0)
    s = scaled * (work[0] / work[1])
    kept = (s**2 > 0) & (np.arange(k) < rows)
    return RidgePath(V[:, kept], s[kept], (b @ U[:rows])[kept])
