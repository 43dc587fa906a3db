"""The t and F distributions that the tests are read against."""

import math

import numpy as np
from scipy.special import betaln, fdtrc, fdtri, stdtr, stdtrit, xlogy

from ols_lab.arrays import Array


def t_tail(t: Array, df: int, alternative: str = "two-sided") -> Array:
    """The p-value of t. The alternative is that β is "greater" than 0, "less", or either."""
    if alternative == "two-sided":
        return np.asarray(2 * stdtr(df, -np.abs(t)))
    return np.asarray(stdtr(df, -t if alternative == "greater" else t))


def t_critical(df: int, level: float) -> float:
    """The t* with P(|T| ≤ t*) = level. NaN without degrees of freedom."""
    return float(-stdtrit(df, (1 - level) / 2)) if df else math.nan


def t_density(t: Array, df: int) -> Array:
    logs = -(df + 1) / 2 * np.log1p(t**2 / df) - betaln(0.5, df / 2)
    return np.asarray(np.exp(logs) / math.sqrt(df))


def f_critical(q: int, df: int, level: float) -> float:
    """The F* with P(F ≤ F*) = level."""
    return float(fdtri(q, df, level))


def f_tail(f: float, q: int, df: int) -> float:
    """P(F ≥ f)."""
    return float(fdtrc(q, df, f))


def f_density(f: Array, q: int, df: int) -> Array:
    ratio = q * f / df
    logs = xlogy(q / 2 - 1, ratio) - (q + df) / 2 * np.log1p(ratio) - betaln(q / 2, df / 2)
    return np.asarray(np.exp(logs) * q / df)
