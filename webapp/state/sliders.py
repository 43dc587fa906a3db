"""Slider ranges and a wrong place to start, both taken from the data."""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE, Fit
from ols_lab.model.design import Design
from webapp.content.rounding import round_step, snap

LEAST_STEPS = 300
NARROW_VALLEY = 3
"""A predictor whose mean is this many standard deviations from zero makes pivoting the default."""


@dataclass(frozen=True)
class Track:
    low: float
    high: float
    step: float


@dataclass(frozen=True, eq=False)
class Scales:
    means: Array
    """Of X's columns; 0 for the intercept, and for every column if there is none."""
    spreads: Array
    """‖xⱼ − mean‖: how far a unit of βⱼ moves Xβ when the slopes pivot."""
    reach: float
    """How far from ŷ one slider can carry Xβ."""
    start: Array
    """A β that is visibly wrong, for the learner to begin from."""
    pivot: bool
    """Whether the slopes should carry the intercept along unless the learner says otherwise."""


def measure(design: Design, fit: Fit) -> Scales:
    means = design.X.mean(axis=0) * design.intercept * (np.arange(design.p) > 0)
    spreads = np.linalg.norm(design.X - means, axis=0)
    varies = spreads > RANK_TOLERANCE * fit.qr.lengths
    spreads = np.where(varies, spreads, np.where(fit.qr.lengths > 0, fit.qr.lengths, 1.0))
    e, size = math.sqrt(fit.rss), float(np.linalg.norm(design.y))
    spread = float(np.linalg.norm(design.y - design.y.mean())) if np.ptp(design.y) else size or 1.0
    reach = min(max(1.6 * spread, 4 * e), 30 * e) if e else 1.6 * spread
    # This is how far from ŷ the starting Xβ is put.
    miss = max(1.2 * e, min(0.4 * spread, 1.8 * e)) if e else 0.5 * spread

    # The start is flatter than the best line and above it, so that slope and level both need mending.
    change = np.where(fit.beta > 0, -1.0, 1.0) / spreads
    change[: design.intercept] = 0
    if moved := float(np.linalg.norm(fit.qr.R[design.intercept :] @ change)):
        change *= min(0.65 * miss / moved, 0.4 * reach)
    steps = [
        _step(reach / spread_j, best) for spread_j, best in zip(spreads, fit.beta, strict=True)
    ]
    start = np.array(
        [_rounded(b + d, d, s) for b, d, s in zip(fit.beta, change, steps, strict=True)]
    )
    if design.intercept:
        level = 0.75 * miss / spreads[0]
        start[0] = _rounded(fit.beta[0] - means @ (start - fit.beta) + level, level, steps[0])
    narrow = np.abs(means) * math.sqrt(design.n) > NARROW_VALLEY * spreads
    return Scales(means, spreads, reach, start, bool((narrow & varies).any()))


def tracks(scales: Scales, best: Array, beta: Array, pivot: bool) -> list[Track]:
    """A range for each coefficient that holds both β and β̂. β̂ is kept off the range's centre,
    which would give the answer away."""
    halves, centres = scales.reach / scales.spreads, best.copy()
    if pivot:
        centres[0] -= scales.means @ (beta - best)
    else:
        halves[0] = math.hypot(halves[0], 0.7 * math.hypot(*(scales.means * halves)))
    result = []
    for j, (half, centre, value) in enumerate(zip(halves, centres, beta, strict=True)):
        offset = (0.22, -0.3, 0.35, -0.18)[j % 4] * half
        low = min(centre + offset - half, value - half / 4)
        high = max(centre + offset + half, value + half / 4)
        step = _step((high - low) / 2, max(abs(low), abs(high)))
        coarse = round_step(50 * step)
        low, high = min(low, high - LEAST_STEPS * step), max(high, low + LEAST_STEPS * step)
        result.append(Track(snap(low, coarse), snap(high, coarse), step))
    return result


def _step(half_range: float, value: float) -> float:
    """A round step that float64 can still tell apart at `value`."""
    return round_step(max(2 * half_range / LEAST_STEPS, 1e-14 * abs(value)))


def _rounded(value: float, error: float, step: float) -> float:
    """`value` in few digits, without undoing its deliberate error."""
    return snap(value, max(step, round_step(abs(error) / 4)) if error else step)
