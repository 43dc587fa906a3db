"""Errors with mean zero and a chosen shape, spread and serial correlation."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dtbtrs

from ols_lab.arrays import Array

HEAVY_DF = 5
SHAPES: dict[str, Callable[[np.random.Generator, tuple[int, int]], Array]] = {
    "normal": lambda random, size: random.standard_normal(size),
    "skewed": lambda random, size: random.standard_exponential(size) - 1,
    "heavy": lambda random, size: random.standard_t(HEAVY_DF, size) * math.sqrt(1 - 2 / HEAVY_DF),
}
"""Each has mean 0 and variance 1."""


@dataclass(frozen=True, eq=False)
class Noise:
    """ε = D B⁻¹u for independent u, with covariance Ω = D (BᵀB)⁻¹ D.

    D holds `scales`. B undoes the stationary recursion vᵢ = ρvᵢ₋₁ + √(1 − ρ²) uᵢ, where ρ is `ar`.
    """

    shape: str
    scales: Array
    ar: float

    @property
    def spherical(self) -> bool:
        """Whether Ω = I."""
        return not (self.ar or np.ptp(self.scales))

    def draw(self, random: np.random.Generator, count: int) -> Array:
        """`count` samples, one a row."""
        u = SHAPES[self.shape](random, (count, len(self.scales)))
        return self._solve(u.T, "N").T * self.scales

    def sd_of(self, weights: Array) -> Array:
        """√(aᵀΩa), the standard deviation of aᵀε, for each column a."""
        return np.asarray(np.linalg.norm(self._solve((weights.T * self.scales).T, "T"), axis=0))

    def precision_times(self, V: Array) -> Array:
        """Ω⁻¹V."""
        diagonal, below = self._bands()[:, :, None]
        V = V / self.scales[:, None]
        BV = diagonal * V
        BV[1:] += below[:-1] * V[:-1]
        product = diagonal * BV
        product[:-1] += below[:-1] * BV[1:]
        return np.asarray(product / self.scales[:, None])

    def _bands(self) -> Array:
        """B's diagonal, and the band below it."""
        bands = np.outer([1, -self.ar], np.ones_like(self.scales)) / math.sqrt(1 - self.ar**2)
        bands[0, 0] = 1
        return bands

    def _solve(self, V: Array, transpose: str) -> Array:
        return np.asarray(dtbtrs(self._bands(), V, uplo="L", trans=transpose)[0]) if self.ar else V
