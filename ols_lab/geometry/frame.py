"""Three coordinates for 0, y, ŷ and Xβ in which every length and angle is true.

They span at most three dimensions, whatever n and p are. The floor (z = 0) is col(X), or its slice
through ŷ and Xβ; ŷ lies along the first axis and e along the third.
"""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, length
from ols_lab.estimate.fit import Fit, split_off


@dataclass(frozen=True, eq=False)
class Frame:
    """Vectors of col(X) are given to a Frame by their coordinates in the fit's basis Q."""

    y: Array
    y_hat: Array
    along: Array
    """The unit vector of col(X) that the first axis stands for."""
    across: Array
    """The second axis. On a slice it is only a default, for when Xβ lies on the first."""
    rank: int

    @property
    def is_slice(self) -> bool:
        return self.rank > 2

    def place(self, offset: Array) -> tuple[float, float, float]:
        """Where the point ŷ + offset is drawn."""
        along = float(self.along.dot(offset))
        if self.is_slice:
            rest = offset - along * self.along
            across = length(rest)
        else:
            across = float(self.across.dot(offset))
        return float(self.y_hat[0]) + along, across, 0.0

    def shadows(self, vectors: Array, offset: Array | None = None) -> Array:
        """Points on the floor for `vectors`, one a column. They are exact unless the floor is a
        slice, here the one through ŷ + offset."""
        across = self.across if offset is None else self.across_through(offset)
        points = np.zeros((vectors.shape[1], 3))
        points[:, 0], points[:, 1] = self.along.dot(vectors), across.dot(vectors)
        return points

    def across_through(self, offset: Array) -> Array:
        """The second axis when the floor passes through ŷ + offset."""
        if self.is_slice:
            rest = offset - self.along.dot(offset) * self.along
            if (size := length(rest)) > 1e-9 * length(offset):
                return np.asarray(rest / size)
        return self.across

    def offset_at(self, along: float, across: float, through: Array) -> Array:
        """The inverse of `place`: the offset from ŷ of a point on the floor through ŷ + through."""
        return (along - float(self.y_hat[0])) * self.along + across * self.across_through(through)


def frame_of(fit: Fit, toward: Array, centred: bool = False) -> Frame:
    """`toward` is an offset from ŷ that falls on the positive side of the second axis.

    Centring, which needs an intercept, moves the origin to ȳ·1. That point lies in col(X), so the
    distances among y, ŷ and Xβ are unchanged.
    """
    rank, target = fit.qr.rank, fit.coordinates.copy()
    target[:centred] = 0
    axes = _orthonormal([target, toward, *np.eye(rank)[:3]], rank)
    reach = length(target)
    y_hat, y = np.array([reach, 0.0, 0.0]), np.array([reach, 0.0, math.sqrt(fit.rss)])
    return Frame(y, y_hat, axes[0], axes[1], rank)


def literal_axes(fit: Fit, frame: Frame) -> Array:
    """For n = 3: the rotation whose rows are the frame's axes in the observations' coordinates."""
    axes = _orthonormal([fit.qr.Q @ frame.along, fit.qr.Q @ frame.across], 3)
    if frame.rank < 2:
        axes = _orthonormal([axes[0], np.cross(axes[0], fit.e), *np.eye(3)], 3)
    up = fit.e / math.sqrt(fit.rss) if fit.rss else np.cross(axes[0], axes[1])
    return np.array([*axes, up])


def angle_between(u: Array, v: Array) -> float | None:
    """In degrees, accurate near 0° and 180° too. None if either vector is zero."""
    if not (u.any() and v.any()):
        return None
    u, v = u / np.linalg.norm(u), v / np.linalg.norm(v)
    return math.degrees(2 * math.atan2(np.linalg.norm(u - v), np.linalg.norm(u + v)))


def _orthonormal(candidates: list[Array], size: int) -> list[Array]:
    """The first two independent candidates, made orthonormal; zero vectors where there are none."""
    axes, found = np.zeros((size, 2)), 0
    for candidate in candidates:
        rest = split_off(axes, candidate)[1] if found else candidate
        if (left := length(rest)) > 1e-9 * length(candidate):
            axes[:, found] = rest / left
            if (found := found + 1) == 2:
                break
    return list(axes.T.copy())
