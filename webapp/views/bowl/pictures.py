"""The two figures of the bowl: its contours from above, and its surface."""

import math
from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from ols_lab.geometry.bowl import Standing, downhill
from webapp.content.language import shorten
from webapp.content.numerals import digits_to_tell, show, subscript
from webapp.drawing import marks
from webapp.drawing.box import boxed
from webapp.drawing.figure import Axis, Chart, Space, axis
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.state.page import REVEAL
from webapp.views.bowl.terrain import Terrain

FLATTER = 1.5
ARRIVED = 1e-10
"""Below this share of the rim's height, the gradient's direction is only rounding."""


def coefficient(lab: Lab, j: int, most: int = 18) -> str:
    design = lab.study.design
    return f"β{subscript(j + 1 - design.intercept)} · {shorten(design.symbols[j], most)}"


def _frame(lab: Lab, ground: Terrain, at: Standing, ticks: int, most: int) -> list[Axis]:
    """Around the bottom, and wider if θ lies outside that."""
    return [
        axis(coefficient(lab, j, most), (mid - half, mid + half, value), ticks=ticks)
        for j, mid, half, value in zip(
            ground.bowl.pair, at.bottom, ground.extent, at.theta, strict=True
        )
    ]


def _brief(points: Array, size: float) -> Array:
    """Without the digits that no screen could show, since a tick carries them."""
    return np.round(points, min(300, 4 - math.floor(math.log10(size))))


def _lifted(points: Array, heights: Array | float) -> Array:
    return np.concatenate([points, np.broadcast_to(heights, points.shape[:-1])[..., None]], axis=-1)


def _bottom(lab: Lab, ground: Terrain, at: Standing, *height: float) -> list[Mark]:
    """The lowest point, or the line of them in a trough."""
    name = "β̂" if lab[REVEAL] and not ground.bowl.held else ""
    if ground.bowl.rank == 2:
        return [marks.dots([(*at.bottom, *height)], "fit", size=4, label=name, name="bottom")]
    reach = ground.along(ground.eigenvectors[1], 1.2 if height else 6)
    ends = [(*(at.bottom + sign * reach), *height) for sign in (-1, 1)]
    return [marks.line(ends, "fit", width=3, label=name, at=0.3, name="bottom")] * ground.bowl.rank


def relief(lab: Lab, ground: Terrain, at: Standing, hessian: bool) -> list[Mark]:
    """The contours and the Hessian's axes. They are live only if held coefficients move them."""
    count, drawn = 32 if ground.bowl.held else 96, []
    for rise in ground.rises:
        points, level = (
            _brief(at.bottom + ground.contour(rise, count), ground.extent.min()),
            at.floor + rise,
        )
        if not ground.bowl.held and ground.bowl.rank == 2 and np.isfinite(points).all():
            drawn.append(marks.area(points, "fit", fill=0.045))
        drawn.append(marks.line(points, "fit", width=1, alpha=0.45))
        if (spot := ground.label_spots.get(rise)) is not None:
            text = show(level, digits_to_tell(level, rise) - 1)
            drawn.append(marks.label(at.bottom + spot, text, "ink", fixed=True, minor=True))
    for k in range(ground.bowl.rank * hessian):
        reach = ground.half_axis(k)
        ends = at.bottom - reach, at.bottom + reach
        name = f"λ{subscript(k + 1)}"
        drawn.append(marks.line(ends, "ink", width=1.2, dash=True, label=name, name=f"axis{k + 1}"))
    return [*drawn, *_bottom(lab, ground, at)]


def contours(lab: Lab, ground: Terrain, at: Standing, hessian: bool) -> Chart:
    x, y = _frame(lab, ground, at, 6, 24)
    if ground.equal:
        # The figure shows more of one axis than was asked for, so the ticks run on.
        span = 2 * max(a.high - a.low for a in (x, y))
        x, y = (
            replace(a, ticks=axis("", (a.low - span, a.high + span), ticks=34).ticks)
            for a in (x, y)
        )
    still = [] if ground.bowl.held else relief(lab, ground, at, hessian)
    return Chart(x, y, still, equal=ground.equal)


def on_contours(lab: Lab, ground: Terrain, at: Standing, hessian: bool) -> list[Mark]:
    """The learner's θ, the contour through it and the way down."""
    moving = relief(lab, ground, at, hessian) if ground.bowl.held else []
    if at.rise > ARRIVED * ground.rim and at.gradient.any():
        length = 0.2 + 0.22 * min(1.0, math.sqrt(at.rise / ground.rim))
        own = _brief(at.bottom + ground.contour(at.rise, 48), ground.extent.min())
        tip = at.theta - ground.along(at.gradient, length)
        moving += [
            marks.line(own, "trial", width=1.6, alpha=0.8, name="level"),
            marks.arrow(at.theta, tip, "e", width=2.5, label="−∇RSS", minor=True, name="gradient"),
        ]
    return [*moving, marks.dots([at.theta], "trial", size=7, label="β", name="beta")]


def _sheet(ground: Terrain, at: Standing, rings: int, spokes: int) -> Array:
    steps = ground.sheet(rings, spokes)
    heights = _brief(at.floor + ground.bowl.rise(steps), ground.rim)
    return _lifted(_brief(at.bottom + steps, ground.extent.min()), heights)


def _skin(sheet: Array, **style: float) -> Mark:
    x, y, z = np.moveaxis(sheet, -1, 0)
    return marks.surface(x, y, z, "fit", name="bowl", **style)


def _base(lab: Lab, ground: Terrain) -> float:
    """The height of the box's floor, a little below the least RSS."""
    return lab.study.fit.rss - 0.2 * ground.rim


def surface(lab: Lab, ground: Terrain, at: Standing) -> Space:
    x, y = _frame(lab, ground, at, 4, 10)
    base = _base(lab, ground)
    sheet = _sheet(ground, at, 13, 72)
    z = axis("RSS", (base, lab.trial.rss), sheet[..., 2], pad=0, ticks=5)
    z = replace(z, ticks=[tick for tick in z.ticks if tick[0] >= 0])
    contents: list[Mark] = []
    if not ground.bowl.held:
        rings = sheet[::3]
        contents = [
            marks.lines(_lifted(rings[..., :2], base), "fit", width=1, alpha=0.3),
            _skin(sheet, fill=0.28),
            marks.lines(rings.copy(), "fit", width=1, alpha=0.7),
            marks.lines(np.swapaxes(sheet[:, ::6], 0, 1).copy(), "fit", width=0.7, alpha=0.35),
            *_bottom(lab, ground, at, at.floor),
        ]
    # Looking a little across the valley shows both its length and its walls.
    valley = math.degrees(math.atan2(ground.axes[1, 1], ground.axes[1, 0])) % 180
    box = boxed(x, y, z, contents, azimuth=-72 if valley > 90 else -108)
    return replace(box, units=(*box.units[:2], FLATTER * box.units[2]))


def on_surface(lab: Lab, ground: Terrain, at: Standing) -> list[Mark]:
    """β at the height of its RSS, over its shadow."""
    moving: list[Mark] = []
    if ground.bowl.held:
        sheet = _sheet(ground, at, 4, 20)
        moving = [
            _skin(sheet, alpha=0.8),
            *_bottom(lab, ground, at, at.floor),
        ]
    ball, shadow = (*at.theta, lab.trial.rss), (*at.theta, _base(lab, ground))
    feet = [shadow, (*at.theta, at.floor + at.rise)]
    return [
        *moving,
        marks.line((shadow, ball), "trial", width=1.2, dash=True),
        marks.dots(feet, "trial", size=3, hollow=True),
        marks.dots([ball], "trial", size=6, label="β", name="beta"),
    ]


def next_step(ground: Terrain, at: Standing) -> Mark:
    """Where "Step downhill" leads."""
    return marks.series("downhill", downhill(ground.bowl, at))
