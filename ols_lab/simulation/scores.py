"""What a run of samples says about one coefficient, and how sure it can be."""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.simulation.simulate import LEVEL

FEWEST_TO_JUDGE = 30
TOLERATED = 3.3
"""A score agrees with the theory within this many Monte Carlo standard errors. If the theory is
right, about one run in a thousand falls outside."""


@dataclass(frozen=True)
class Score:
    """A simulated `value`, what the classical theory promises, and the Monte Carlo standard
    error. Either number is NaN where it is undefined."""

    value: float
    promised: float
    error: float

    @property
    def verdict(self) -> str:
        if math.isnan(self.value):
            return "undefined"
        if math.isnan(self.error):
            return "early"
        if abs(self.value - self.promised) <= TOLERATED * self.error:
            return "holds"
        return "high" if self.value > self.promised else "low"


def spread(errors: Array) -> float:
    return float(errors.std(ddof=1)) if len(errors) > 1 else math.nan


def shape(errors: Array) -> tuple[float, float]:
    """Skewness and excess kurtosis, both 0 for a normal distribution."""
    if len(errors) < 4:
        return math.nan, math.nan
    z = (errors - errors.mean()) / errors.std()
    return float(np.mean(z**2 * z)), float(np.mean((z**2) ** 2)) - 3


def score(errors: Array, half_widths: Array, classical_sd: float) -> dict[str, Score]:
    """Score the bias, spread and coverage from each sample's β̂ − β and half-interval. The spread
    is given as a ratio to the classical standard deviation."""
    reps, sd = len(errors), spread(errors)
    per_sample = 1 / math.sqrt(reps) if reps >= FEWEST_TO_JUDGE else math.nan
    ratio, kurtosis = sd / classical_sd, max(0, shape(errors)[1])
    return {
        "bias": Score(float(errors.mean()), 0, sd * per_sample),
        "spread": Score(ratio, 1, max(1, ratio) * math.sqrt(kurtosis + 2) / 2 * per_sample),
        "coverage": Score(
            share_holding(0, errors, half_widths),
            LEVEL,
            math.sqrt(LEVEL * (1 - LEVEL)) * per_sample,
        ),
    }


def share_holding(value: float, centres: Array, half_widths: Array) -> float:
    """The share of the intervals that hold `value`."""
    return (
        math.nan
        if np.isnan(half_widths[0])
        else float(np.mean(np.abs(centres - value) <= half_widths))
    )


def running_mean(errors: Array) -> Array:
    return np.cumsum(errors) / np.arange(1, len(errors) + 1)


def normal_density(z: Array) -> Array:
    return np.asarray(np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi))


def density(z: Array, edges: Array, out_of: int) -> Array:
    """A histogram whose area would be 1 with `out_of` values inside the edges."""
    return np.asarray(np.histogram(z, edges)[0] / (out_of * np.diff(edges)))


def angles(vectors: Array, x: Array) -> Array:
    """In degrees, between each row and x. NaN where either is zero."""
    lengths = np.sqrt(np.einsum("ki,ki->k", vectors, vectors)) * np.linalg.norm(x)
    cosines = vectors @ x / np.where(lengths > 0, lengths, np.nan)
    return np.asarray(np.degrees(np.arccos(np.clip(cosines, -1, 1))))
