"""Sums of squares about a centre c, which is ȳ or 0.

    ‖y − c1‖² = ‖Xβ − c1‖² + ‖y − Xβ‖² + 2(Xβ − c1)ᵀ(y − Xβ)
       TSS    =     ESS    +    RSS    +  cross

At β̂ the cross term is −2c·Σe, which vanishes if c = 0 or col(X) holds 1.
"""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE, Fit
from ols_lab.estimate.trial import Trial

NEGLIGIBLE = 1e-12
"""A cross term below this share of ESS + RSS is rounding."""


@dataclass(frozen=True, slots=True)
class Squares:
    tss: float
    ess: float
    rss: float
    cross: float

    @property
    def explained(self) -> float | None:
        """ESS/TSS."""
        return self.ess / self.tss if self.tss else None

    @property
    def removed(self) -> float | None:
        """1 − RSS/TSS, which is ESS/TSS only if the cross term is zero."""
        if not (self.cross and self.tss):
            return self.explained
        share = 1 - self.rss / self.tss
        return share if abs(share) > NEGLIGIBLE else 0.0

    @property
    def triangle(self) -> tuple[float, complex]:
        """The vertices y and Xβ as points of the complex plane, with c1 at 0 and y on the real
        axis. The longest side has length 1."""
        size = max(self.tss, self.ess, self.rss) or 1.0
        angle = math.radians(self.angle or 0)
        direction = complex(math.cos(angle), math.sin(angle))
        return math.sqrt(self.tss / size), math.sqrt(self.ess / size) * direction

    @property
    def angle(self) -> float | None:
        """θ in degrees, between y − c1 and Xβ − c1. A right triangle with ESS = 0 has 90°."""
        if not self.tss:
            return None
        size = max(self.ess, self.rss)
        ess, rss, dot = self.ess / size, self.rss / size, self.cross / size / 2
        twice_area = math.sqrt(max(0.0, ess * rss - dot * dot))
        return math.degrees(math.atan2(twice_area, ess + dot)) if ess else 90.0

    @property
    def corner(self) -> float | None:
        """The angle at Xβ in degrees, or None if a side that meets there has no length."""
        if not (self.ess and self.rss):
            return None
        cosine = -self.cross / 2 / math.sqrt(self.ess) / math.sqrt(self.rss)
        return math.degrees(math.acos(max(-1.0, min(1.0, cosine))))


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The sums of squares at β̂, and what is needed to find them at any other β."""

    centre: float
    best: Squares
    inside: Array
    """Qᵀ(ŷ − c1)."""
    outside: float
    """The squared distance from c1 to col(X)."""

    def at(self, trial: Trial) -> Squares:
        """The sums for any β, in O(p)."""
        leg = self.inside + trial.offset
        ess = float(leg.dot(leg)) + self.outside
        cross = self.best.cross - 2 * float(leg.dot(trial.offset))
        return _tidy(self.best.tss, ess if ess > NEGLIGIBLE**2 * trial.rss else 0, trial.rss, cross)


def decompose(fit: Fit, y: Array, intercept: bool, centred: bool) -> Decomposition:
    centre = float(y.mean()) if centred else 0.0
    inside, outside, cross = fit.coordinates.copy(), 0.0, 0.0
    if centred and intercept:
        inside[0] = 0
    elif centred:
        Q = fit.qr.Q
        ones_residual = 1 - Q @ Q.sum(axis=0)  # M1
        ones_residual *= np.linalg.norm(ones_residual) > RANK_TOLERANCE * math.sqrt(len(y))
        inside = Q.T @ (fit.y_hat - centre)
        outside = centre**2 * float(ones_residual @ ones_residual)
        cross = -2 * centre * float(ones_residual @ fit.e)
    tss = 0.0 if centred and not np.ptp(y) else float(np.sum((y - centre) ** 2))
    best = _tidy(tss, float(inside @ inside) + outside, fit.rss, cross)
    return Decomposition(centre, best, inside, outside)


def correlation(u: Array, v: Array) -> float | None:
    """Pearson's r: the cosine between the centred vectors. None if either is constant."""
    if not (np.ptp(u) and np.ptp(v)):
        return None
    u, v = u - u.mean(), v - v.mean()
    r = float((u / np.linalg.norm(u)) @ (v / np.linalg.norm(v)))
    return max(-1.0, min(1.0, r)) if abs(r) > NEGLIGIBLE else 0.0


def _tidy(tss: float, ess: float, rss: float, cross: float) -> Squares:
    """The sums, with a cross term that is only rounding set to 0."""
    return Squares(tss, ess, rss, cross if abs(cross) > NEGLIGIBLE * (ess + rss) else 0.0)
