"""Four ways to solve least squares in float64, judged against exact arithmetic."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.linalg import cho_factor, cho_solve, solve_triangular

from ols_lab.arrays import Array
from ols_lab.geometry.collinearity import condition_number

ALL_DIGITS = 16


def by_inverse(X: Array, y: Array) -> Array:
    return np.asarray(np.linalg.inv(X.T @ X) @ (X.T @ y))


def by_cholesky(X: Array, y: Array) -> Array:
    return np.asarray(cho_solve(cho_factor(X.T @ X), X.T @ y))


def by_qr(X: Array, y: Array) -> Array:
    Q, R = np.linalg.qr(X)
    return np.asarray(solve_triangular(R, Q.T @ y))


def by_svd(X: Array, y: Array) -> Array:
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return np.asarray(Vt.T @ (U.T @ y / s))


METHODS: dict[str, Callable[[Array, Array], Array]] = {
    "inverse": by_inverse,
    "cholesky": by_cholesky,
    "qr": by_qr,
    "svd": by_svd,
}


@dataclass(frozen=True, eq=False)
class Comparison:
    """Every method on one problem. One that breaks down has a β of NaN and no correct digits."""

    condition: float
    exact: Array
    betas: dict[str, Array]
    digits: dict[str, float]


def compare_methods(X: Array, y: Array) -> Comparison | None:
    """None if the exact β is not unique, or is 0 and so has no digits to get right.

    Columns are first scaled by powers of two, which rounds nothing, to lengths near 1. The digits
    are −log₁₀(‖β − exact‖ / ‖exact‖) in those units.
    """
    scales = np.ldexp(1.0, np.frexp(np.linalg.norm(X, axis=0))[1])
    X = X / scales
    exact = solve_exactly(X, y)
    if exact is None or not exact.any():
        return None
    betas, digits = {}, {}
    for name, method in METHODS.items():
        try:
            with np.errstate(all="ignore"):
                beta = method(X, y)
        except np.linalg.LinAlgError:
            beta = np.full(len(exact), np.nan)
        betas[name] = beta / scales
        digits[name] = correct_digits(math.hypot(*(beta - exact)), math.hypot(*exact))
    return Comparison(condition_number(X), exact / scales, betas, digits)


def correct_digits(error: float, size: float) -> float:
    """−log₁₀ of the relative error, from 0 to ALL_DIGITS."""
    return -math.log10(max(error / size, 10.0**-ALL_DIGITS)) if error < size else 0.0


def solve_exactly(X: Array, y: Array) -> Array | None:
    """The normal equations in whole numbers, by Bareiss's elimination; rounded only at the end."""
    columns, units = zip(*map(_whole_numbers, [*X.T, y]), strict=True)
    rows = [[sum(map(operator.mul, a, b)) for b in columns] for a in columns[:-1]]
    p, previous = len(rows), 1
    for k, top in enumerate(rows):
        if not top[k]:
            return None
        for row in rows[k + 1 :]:
            pairs = zip(row[k + 1 :], top[k + 1 :], strict=True)
            row[k + 1 :] = [(top[k] * a - row[k] * b) // previous for a, b in pairs]
        previous = top[k]
    # By Cramer's rule the determinant times β is whole, so these divisions are exact too.
    whole = [0] * p
    for k, row in reversed(list(enumerate(rows))):
        known = sum(map(operator.mul, row[k + 1 : p], whole[k + 1 :]))
        whole[k] = (previous * row[p] - known) // row[k]
    return np.array([float(Fraction(whole[k], previous) * units[p] / units[k]) for k in range(p)])


def _whole_numbers(values: Array) -> tuple[list[int], Fraction]:
    """Integers and a unit whose products are exactly `values`."""
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    common = max(denominator for _, denominator in ratios)
    return [top * (common // bottom) for top, bottom in ratios], Fraction(1, common)
