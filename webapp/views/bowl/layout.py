"""The bowl's contours, axes and surface as points, measured from its bottom.

θ is the pair of coefficients that is drawn. A "step" is θ minus its value at the bottom, and a
"rise" is RSS minus its value there.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.trial import try_beta
from ols_lab.geometry.bowl import Bowl, bowl_of, extents, principal_axes
from webapp.content.rounding import round_step, snap
from webapp.state.study import Study, derived

ROOM = 1.25
"""The frame holds the contour that is this many times as wide as the one through the start."""
MOST_UNEQUAL = 4
"""Ranges within this factor of each other are drawn to one scale."""
MOST_CONTOURS = 8
FAR = 40
"""A contour that never closes is cut off this many half frames from the bottom."""
CLEAR = 0.12
"""A contour's label stays this many half frames away from the Hessian's axes."""


@dataclass(frozen=True, eq=False)
class Layout:
    """How one bowl is framed and drawn. A "half frame" is half the picture's width or height."""

    bowl: Bowl
    equal: bool
    extent: Array
    """Half the width and height that the frame must hold."""
    half: Array
    """Half the frame's width and height. With equal scales, both are the larger of `extent`."""
    steepness: Array
    """How fast √rise grows per half frame along each of `axes`, the steep one first."""
    axes: Array
    """The principal axes, when θ is measured in half frames."""
    curvatures: Array
    """The eigenvalues of the Hessian in the coefficients' own units, the larger first."""
    eigenvectors: Array
    """The matching eigenvectors, one a row."""
    rises: tuple[float, ...]
    """The rise of each contour. They are chosen so that each contour's RSS is a round number."""
    rim: float
    """The rise at which the surface ends."""

    def _steps(self, principal: Array) -> Array:
        """Convert coordinates along `axes`, in half frames, to steps in the coefficients' units."""
        return np.asarray(principal @ self.axes * self.half)

    def ring(self, rise: float, count: int) -> Array:
        """A closed contour, stretched to no more than FAR half frames along either axis."""
        turn, radius = np.linspace(0, 2 * math.pi, count + 1), math.sqrt(rise)
        reach = [radius / s if radius < FAR * s else FAR for s in self.steepness.tolist()]
        return self._steps(np.column_stack([np.cos(turn), np.sin(turn)]) * reach)

    def contour(self, rise: float, count: int) -> Array:
        """An ellipse; or where that is too long to close in view, its two sides."""
        (steep, shallow), radius = self.steepness.tolist(), math.sqrt(rise)
        if not steep:
            return np.full((2, 2), np.nan)
        if radius <= FAR * shallow:
            return self.ring(rise, count)
        along = np.linspace(-FAR, FAR, 9) / 4
        across = np.sqrt(rise - (shallow * along) ** 2) / steep
        sides = [np.column_stack([sign * across, along]) for sign in (1, -1)]
        return self._steps(np.vstack([sides[0], (np.nan, np.nan), sides[1]]))

    def half_axis(self, k: int) -> Array:
        """From the bottom to one end of the Hessian's axis k, as it is drawn."""
        return self.along(self.eigenvectors[k], (0.3, 0.9)[k])

    @functools.cached_property
    def label_spots(self) -> dict[float, Array]:
        """By rise, a point of each contour that is not too near the valley's line. They lie in
        whichever quarter of the bowl keeps the most of them clear of the Hessian's axes."""
        (steep, shallow), spots = self.steepness.tolist(), {}
        for rise in self.rises:
            radius = math.sqrt(rise)
            along = 0.75 * radius / shallow if radius < 0.7 * shallow else 0.5
            if (across := math.sqrt(rise - (shallow * along) ** 2) / steep) > 0.13:
                spots[rise] = np.array([across, -along]) * np.sign(self.axes.sum(axis=1) + 1e-9)
        quarters = [
            {rise: self._steps(spot * signs) for rise, spot in spots.items()}
            for signs in [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        ]
        clear = [
            {rise: step for rise, step in quarter.items() if self._clearance(step) > CLEAR}
            for quarter in quarters
        ]
        return max(clear, key=len)

    def _clearance(self, step: Array) -> float:
        """The distance from `step` to the nearer of the Hessian's axes, in half frames."""
        point, ends = step / self.half, [self.half_axis(k) / self.half for k in range(2)]
        return min(
            math.dist(point, np.clip(point @ end / (end @ end), -1, 1) * end) for end in ends
        )

    def sheet(self, rings: int, spokes: int) -> Array:
        """Steps from the bottom that cover the surface: a cup, or a length of a long valley."""
        rim = self.ring(self.rim, spokes)
        if np.abs(rim / self.half).max() <= 1.1:
            return np.asarray(np.linspace(0, 1, rings)[:, None, None] * rim)
        width = rim[0] / max(1.0, float(np.abs(rim[0] / self.half).max()))
        across = np.linspace(-1, 1, spokes // 2 + 1)[:, None] * width
        return np.asarray(self._steps(np.linspace(-1, 1, rings)[:, None, None] * (0, 1)) + across)

    def along(self, direction: Array, length: float) -> Array:
        """`direction`, made `length` half frames long."""
        unit = direction / np.abs(direction).max()
        return np.asarray(unit * (length / math.hypot(*(unit / self.half))))


@derived
def layout_of(study: Study, pair: tuple[int, int], held: bool, equal: bool | None) -> Layout:
    """Frame the bowl of the two columns `pair`. If `equal` is None, the scales are equal when the
    two ranges are alike."""
    fit, scales = study.fit, study.scales
    bowl = bowl_of(fit, pair, held)
    radius = ROOM * (math.sqrt(try_beta(fit, scales.start).gap) or scales.reach)
    half = extents(bowl, radius, scales.reach / scales.spreads[bowl.pair])
    half = np.maximum(half * (1 if bowl.rank == 2 else 1.6), 1e-12 * np.abs(fit.beta[bowl.pair]))
    if equal is None:
        equal = bool(half.max() <= MOST_UNEQUAL * half.min())
    # One scale for both is pointless once the narrower range is lost in the wider one's rounding.
    equal = equal and bool(half.max() < 1e12 * half.min())
    extent, half = half, np.full(2, half.max()) if equal else half
    steepness, axes = principal_axes(bowl.T * half)
    sigma, eigenvectors = principal_axes(bowl.T)
    top = max(1.3 * radius, float(steepness[0]))
    radii = np.geomspace(max(radius / 3.5, top / 45), top, MOST_CONTOURS).tolist()
    rises = {snap(fit.rss + r * r, round_step(r * r / 4)) - fit.rss for r in radii}
    return Layout(
        bowl,
        equal,
        extent,
        half,
        steepness,
        axes,
        2 * sigma**2,
        eigenvectors,
        tuple(sorted(rise for rise in rises if rise > 0)) if bowl.rank else (),
        max(radius, 0.14 * float(steepness[0])) ** 2,
    )
