"""The two kinds of figure: a Chart with axes, and a Space seen through an orthographic camera."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE
from webapp.content.numerals import digits_to_tell, show, superscript
from webapp.content.rounding import round_step, snap
from webapp.drawing.marks import Mark


@dataclass(frozen=True)
class Axis:
    """`ticks` pairs a position with its text. The page thins them out where they would touch."""

    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]] = ()


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    equal: bool = False
    """One unit is as long on both axes, so that angles are true."""
    bare: bool = False
    """No axes are drawn."""
    kind: str = "chart"


@dataclass(frozen=True)
class Camera:
    """Looks from the direction `eye`, as close as keeps the points `fit` in view."""

    eye: Sequence[float]
    fit: ArrayLike
    detail: str = ""
    """Marks whose `only` is something else are left out."""
    needs: tuple[float, float] = (0, 0)
    """A length in the data and the least px that it must cover, or the next camera is tried. The
    last camera moves closer until it does."""
    keep: ArrayLike = ()
    """Points that stay in view however the figure is turned. Zooming closes in on the first two."""
    cut: ArrayLike = ()
    """Two points. Marks that start at the origin are broken off at the plane through the first
    point, at right angles to the way to the second, and only the second's side is drawn."""

    def seen_from(self, eye: Sequence[float]) -> "Camera":
        return Camera(eye, self.fit, self.detail, self.needs, self.keep, self.cut)


@dataclass(frozen=True)
class Space:
    marks: Sequence[Mark]
    cameras: Mapping[str, Sequence[Camera]]
    """By the name that the `camera` parameter gives; "auto" serves for any other."""
    units: Sequence[float] = field(default=(1.0, 1.0, 1.0))
    """The data length drawn as one unit along each axis. Leave them equal to keep angles true."""
    kind: str = "space"


Figure = Chart | Space


def axis(title: str, *values: ArrayLike, pad: float = 0.06, ticks: int = 8) -> Axis:
    """An axis with round ticks that holds every finite one of `values`."""
    every = np.concatenate(values, axis=None, dtype=float)
    every = every[np.isfinite(every)]
    low, high = (float(every.min()), float(every.max())) if every.size else (0.0, 1.0)
    size = max(abs(low), abs(high))
    margin = (
        pad * (high - low) if high - low > max(RANK_TOLERANCE * size, 1e-290) else size / 2 or 1.0
    )
    low, high = low - margin, high + margin
    digits = digits_to_tell(max(abs(low), abs(high)), (high - low) / ticks)
    step = round_step(2.2 * (high - low) / ticks)
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    return Axis(title, low, high, _ticks(step, counts, digits))


@functools.lru_cache(maxsize=256)
def _ticks(step: float, counts: range, digits: int) -> Sequence[tuple[float, str]]:
    places = (snap(k * step, step) for k in counts)
    return tuple((place, show(place, digits)) for place in places)


def log_axis(title: str, low: float, high: float) -> Axis:
    """An axis for marks whose coordinate is already log₁₀, ticked at the powers of ten."""
    powers = range(math.ceil(low), math.floor(high) + 1)
    ticks = [(k, show(10.0**k) if -2 <= k <= 3 else f"10{superscript(k)}") for k in powers]
    return Axis(title, low, high, ticks)


def eye(azimuth: float, elevation: float) -> tuple[float, float, float]:
    """A direction from two angles in degrees. At azimuth −90 the first axis points right."""
    a, b = math.radians(azimuth), math.radians(elevation)
    return math.cos(a) * math.cos(b), math.sin(a) * math.cos(b), math.sin(b)


def points(*coordinates: ArrayLike) -> Array:
    """An array of points from one array, or one constant, for each coordinate."""
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1).astype(float)
