"""Slider ranges and a wrong place to start, both taken from the data."""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, column_lengths, length
from ols_lab.estimate.fit import RANK_TOLERANCE, Fit, centres
from ols_lab.inference.summary import squares_about_mean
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
    means, spreads, narrow = centres(design.X, design.intercept), [], False
    columns = means, column_lengths(design.X - means), fit.qr.lengths
    for mean, spread, size in zip(*(column.tolist() for column in columns), strict=True):
        varies = spread > RANK_TOLERANCE * size
        spreads.append(spread if varies else size or 1.0)
        narrow |= varies and abs(mean) * math.sqrt(design.n) > NARROW_VALLEY * spread
    e, spread = math.sqrt(fit.rss), math.sqrt(squares_about_mean(design.y))
    spread = spread or length(design.y) or 1.0
    reach = min(max(1.6 * spread, 4 * e), 30 * e) if e else 1.6 * spread
    miss = max(1.2 * e, min(0.4 * spread, 1.8 * e)) if e else 0.5 * spread
    start = _wrong_start(fit, design.intercept, means, spreads, reach, miss)
    return Scales(means, np.array(spreads), reach, start, narrow)


def _wrong_start(
    fit: Fit, intercept: bool, means: Array, spreads: list[float], reach: float, miss: float
) -> Array:
    """A β whose Xβ is about `miss` from ŷ. Its line is flatter than the best one and above it, so
    that slope and level both need mending."""
    pairs = list(zip(fit.beta.tolist(), spreads, strict=True))
    changes = [(-1 if best > 0 else 1) / spread for best, spread in pairs]
    changes[:intercept] = [0] * intercept
    moved = length(fit.qr.R[intercept:].dot(changes))
    factor = min(0.65 * miss / moved, 0.4 * reach) if moved else 1
    steps = [_step(reach / spread, best) for best, spread in pairs]
    start = np.array(
        [
            _rounded(best + factor * change, factor * change, step)
            for (best, _), change, step in zip(pairs, changes, steps, strict=True)
        ]
    )
    if intercept:
        level = 0.75 * miss / spreads[0]
        pivoted = pairs[0][0] - float(means.dot(start - fit.beta))
        start[0] = _rounded(pivoted + level, level, steps[0])
    return start


def tracks(scales: Scales, best: Array, beta: Array, pivot: bool) -> list[Track]:
    """A range for each coefficient that holds both β and β̂. β̂ is kept off the range's centre,
    which would give the answer away."""
    halves, middles = scales.reach / scales.spreads, best.copy()
    if pivot:
        middles[0] -= scales.means @ (beta - best)
    else:
        halves[0] = math.hypot(halves[0], 0.7 * math.hypot(*(scales.means * halves)))
    result = []
    for j, (half, centre, value) in enumerate(zip(halves, middles, beta, strict=True)):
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
