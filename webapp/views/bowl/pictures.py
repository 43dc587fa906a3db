"""The two figures of the bowl: its contours from above, and its surface."""

import math
from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from ols_lab.geometry.bowl import Position, downhill
from webapp.content.language import shorten
from webapp.content.numerals import digits_to_tell, show, subscript
from webapp.drawing import marks
from webapp.drawing.box import boxed
from webapp.drawing.figure import Axis, Chart, Space, axis
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.state.page import REVEAL
from webapp.views.bowl.layout import Layout

FLATTER = 1.5
"""The surface's vertical axis is compressed by this factor."""
ARRIVED = 1e-10
"""Below this share of the rim's height, the gradient's direction is only rounding."""


def coefficient(lab: Lab, j: int, most: int = 18) -> str:
    design = lab.study.design
    return f"{lab.t.beta(j, design.intercept)} · {shorten(lab.label(design.symbols[j]), most)}"


def _frame(lab: Lab, layout: Layout, at: Position, ticks: int, most: int) -> list[Axis]:
    """The two axes. They are centred on the bottom, and widened if θ lies outside them."""
    return [
        axis(coefficient(lab, j, most), (mid - half, mid + half, value), ticks=ticks)
        for j, mid, half, value in zip(
            layout.bowl.pair, at.bottom, layout.extent, at.theta, strict=True
        )
    ]


def _rounded(points: Array, size: float) -> Array:
    """Drop the digits that no screen could show, to keep a tick's reply short."""
    return np.round(points, min(300, 4 - math.floor(math.log10(size))))


def _lifted(points: Array, heights: Array | float) -> Array:
    """Give points in the plane a third coordinate."""
    return np.concatenate([points, np.broadcast_to(heights, points.shape[:-1])[..., None]], axis=-1)


def _bottom(lab: Lab, layout: Layout, at: Position, *height: float) -> list[Mark]:
    """The lowest point, or the line of them in a trough."""
    name = "β̂" if lab[REVEAL] and not layout.bowl.held else ""
    if layout.bowl.rank == 2:
        return [marks.dots([(*at.bottom, *height)], "fit", size=4, label=name, name="bottom")]
    reach = layout.along(layout.eigenvectors[1], 1.2 if height else 6)
    ends = [(*(at.bottom + sign * reach), *height) for sign in (-1, 1)]
    return [marks.line(ends, "fit", width=3, label=name, at=0.3, name="bottom")] * layout.bowl.rank


def level_curves(lab: Lab, layout: Layout, at: Position, hessian: bool) -> list[Mark]:
    """The contours and the Hessian's axes. They are live only if held coefficients move them."""
    count, drawn = 32 if layout.bowl.held else 96, []
    for rise in layout.rises:
        points, level = (
            _rounded(at.bottom + layout.contour(rise, count), layout.extent.min()),
            at.floor + rise,
        )
        if not layout.bowl.held and layout.bowl.rank == 2 and np.isfinite(points).all():
            drawn.append(marks.area(points, "fit", fill=0.045))
        drawn.append(marks.line(points, "fit", width=1, alpha=0.45))
        if (spot := layout.label_spots.get(rise)) is not None:
            text = show(level, digits_to_tell(level, rise) - 1)
            drawn.append(marks.label(at.bottom + spot, text, "ink", fixed=True, minor=True))
    for k in range(layout.bowl.rank if hessian else 0):
        reach = layout.half_axis(k)
        ends = at.bottom - reach, at.bottom + reach
        name = f"λ{subscript(k + 1)}"
        drawn.append(marks.line(ends, "ink", width=1.2, dash=True, label=name, name=f"axis{k + 1}"))
    return [*drawn, *_bottom(lab, layout, at)]


def contours(lab: Lab, layout: Layout, at: Position, hessian: bool) -> Chart:
    x, y = _frame(lab, layout, at, 6, 24)
    if layout.equal:
        # The figure shows more of one axis than was asked for, so the ticks run on.
        span = 2 * max(a.high - a.low for a in (x, y))
        x, y = (
            replace(a, ticks=axis("", (a.low - span, a.high + span), ticks=34).ticks)
            for a in (x, y)
        )
    still = [] if layout.bowl.held else level_curves(lab, layout, at, hessian)
    return Chart(x, y, still, equal=layout.equal)


def on_contours(lab: Lab, layout: Layout, at: Position, hessian: bool) -> list[Mark]:
    """The learner's θ, the contour through it and the way down."""
    moving = level_curves(lab, layout, at, hessian) if layout.bowl.held else []
    if at.rise > ARRIVED * layout.rim and at.gradient.any():
        length = 0.2 + 0.22 * min(1.0, math.sqrt(at.rise / layout.rim))
        own = _rounded(at.bottom + layout.contour(at.rise, 48), layout.extent.min())
        tip, name = at.theta - layout.along(at.gradient, length), lab.t.relabel("−∇RSS")
        moving += [
            marks.line(own, "trial", width=1.6, alpha=0.8, name="level"),
            marks.arrow(at.theta, tip, "e", width=2.5, label=name, minor=True, name="gradient"),
        ]
    return [*moving, marks.dots([at.theta], "trial", size=7, label="β", name="beta")]


def _sheet(layout: Layout, at: Position, rings: int, spokes: int) -> Array:
    steps = layout.sheet(rings, spokes)
    heights = _rounded(at.floor + layout.bowl.rise(steps), layout.rim)
    return _lifted(_rounded(at.bottom + steps, layout.extent.min()), heights)


def _surface(sheet: Array, **style: float) -> Mark:
    x, y, z = np.moveaxis(sheet, -1, 0)
    return marks.surface(x, y, z, "fit", name="bowl", **style)


def _base(lab: Lab, layout: Layout) -> float:
    """The height of the box's floor, a little below the least RSS."""
    return lab.study.fit.rss - 0.2 * layout.rim


def surface(lab: Lab, layout: Layout, at: Position) -> Space:
    x, y = _frame(lab, layout, at, 4, 10)
    base = _base(lab, layout)
    sheet = _sheet(layout, at, 13, 72)
    z = axis(lab.t.relabel("RSS"), (base, lab.trial.rss), sheet[..., 2], pad=0, ticks=5)
    z = replace(z, ticks=[tick for tick in z.ticks if tick[0] >= 0])
    contents: list[Mark] = []
    if not layout.bowl.held:
        rings = sheet[::3]
        contents = [
            marks.lines(_lifted(rings[..., :2], base), "fit", width=1, alpha=0.3),
            _surface(sheet, fill=0.28),
            marks.lines(rings.copy(), "fit", width=1, alpha=0.7),
            marks.lines(np.swapaxes(sheet[:, ::6], 0, 1).copy(), "fit", width=0.7, alpha=0.35),
            *_bottom(lab, layout, at, at.floor),
        ]
    # Looking a little across the valley shows both its length and its walls.
    valley = math.degrees(math.atan2(layout.axes[1, 1], layout.axes[1, 0])) % 180
    box = boxed(x, y, z, contents, azimuth=-72 if valley > 90 else -108)
    return replace(box, units=(*box.units[:2], FLATTER * box.units[2]))


def on_surface(lab: Lab, layout: Layout, at: Position) -> list[Mark]:
    """The surface's moving marks: β at the height of its RSS, joined to its shadow on the base."""
    moving: list[Mark] = []
    if layout.bowl.held:
        sheet = _sheet(layout, at, 4, 20)
        moving = [
            _surface(sheet, alpha=0.8),
            *_bottom(lab, layout, at, at.floor),
        ]
    ball, shadow = (*at.theta, lab.trial.rss), (*at.theta, _base(lab, layout))
    feet = [shadow, (*at.theta, at.floor + at.rise)]
    return [
        *moving,
        marks.line((shadow, ball), "trial", width=1.2, dash=True),
        marks.dots(feet, "trial", size=3, hollow=True),
        marks.dots([ball], "trial", size=6, label="β", name="beta"),
    ]


def targets(layout: Layout, at: Position) -> list[Mark]:
    """For the page's script: where the Downhill button leads, and the bottom, which attracts β."""
    return [marks.series("downhill", downhill(layout.bowl, at)), marks.series("bottom", at.bottom)]
