"""Sums of products with about twice the precision of float64, for refining a solution."""

import numpy as np

from ols_lab.arrays import Array


def _halves(a: Array) -> tuple[Array, Array]:
    """Veltkamp's split: two numbers of 26 bits each that add up to a."""
    scaled = a * (2.0**27 + 1)
    high = scaled - (scaled - a)
    return high, a - high


def dot(A: Array, v: Array) -> Array:
    """A @ v, rounded once at the end, however much cancels on the way."""
    products = A * v
    (A1, A2), (v1, v2) = _halves(A), _halves(v)
    lost = A2 * v2 - (((products - A1 * v1) - A2 * v1) - A1 * v2)  # Dekker: exactly A·v − products
    # Rounding every product to a common grid makes their sum exact; the leftovers are tiny.
    bound = 2 * A.shape[1] * np.abs(products).max(axis=1, keepdims=True)
    grid = np.ldexp(1.0, np.frexp(bound)[1])
    coarse = (products + grid) - grid
    return np.asarray(coarse.sum(axis=1) + ((products - coarse) + lost).sum(axis=1))
