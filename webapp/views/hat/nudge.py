"""What adding δ to one yᵢ does: ŷ moves by δ times column i of H, and e by δ times that of M."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.geometry.hat import entries
from ols_lab.model.curve import curve_of
from webapp.content.language import shorten
from webapp.drawing import marks
from webapp.drawing.figure import Chart, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.drawing.sample import MOST_MOVING
from webapp.state.study import Study, derived
from webapp.views.hat.heat import MOST_ROWS, sample_with


@dataclass(frozen=True, eq=False)
class Effect:
    """What adding 1 to one yᵢ does. For a few points and one variable the picture shows the fit
    itself, and otherwise only the change in it."""

    rows: Indices
    at: int
    """Where the nudged row is among `rows`."""
    x_name: str
    x: Array
    before: Array
    """The heights before the nudge: ŷ if the fit is drawn, and otherwise zeros."""
    column: Array
    """The nudged row's column of H or M, at `rows`."""
    curve: Array | None
    """Three rows: x, the fit there, and its change. It is None if only the change is drawn."""


@derived
def effect_of(study: Study, chosen: int, residual: bool) -> Effect:
    design, fit = study.design, study.fit
    drawn, shape = sample_with(design.n, MOST_MOVING, chosen), curve_of(design)
    column = entries(fit, drawn, np.array([chosen]), residual)[:, 0]
    x = shape.x[drawn] if shape else design.rows[drawn].astype(float)
    before: Array = np.zeros(len(drawn))
    curve = None
    if shape and design.n <= MOST_ROWS and not residual:
        before, shift = fit.y_hat, fit.qr.solve(fit.qr.Q[chosen])
        curve = np.array([shape.grid[:, 0], shape.X @ fit.beta, shape.X @ shift])
    name, at = shape.name if shape and design.slopes else "", int(np.searchsorted(drawn, chosen))
    return Effect(design.rows[drawn], at, name, x, before, column, curve)


def figure(lab: Lab, moved: Effect, residual: bool, reach: float) -> Chart:
    """The still chart, framed so that any nudge up to ±reach stays in view."""
    design = lab.study.design
    x = axis(shorten(lab.label(moved.x_name), 30) or lab.t("hat.row"), moved.x, pad=0.1)
    extremes = [moved.before + sign * reach * moved.column for sign in (-1, 1)]
    contents = [marks.series("x", moved.x), marks.series("before", moved.before)]
    contents.append(marks.series("rows", moved.rows))
    if moved.curve is None:
        y = axis(lab.t("hat.change_e" if residual else "hat.change_fit"), *extremes, ticks=6)
        return Chart(x, y, [*contents, marks.line([(x.low, 0), (x.high, 0)], "muted", width=1)])
    own = design.y[moved.at] + np.array([-reach, reach])
    contents += [
        marks.series("grid", moved.curve[0]),
        marks.line(moved.curve[:2].T.copy(), "fit", width=1.5, dash=True, alpha=0.7),
        marks.dots(points(moved.x, design.y), "y", size=4, rows=moved.rows),
    ]
    return Chart(
        x,
        axis(shorten(lab.label(design.response), 30), design.y, own, *extremes, ticks=6),
        contents,
    )


def moving(lab: Lab, moved: Effect, residual: bool, delta: float) -> list[Mark]:
    colour, few = "e" if residual else "fit", len(moved.x) <= MOST_ROWS
    after, x = moved.before + delta * moved.column, float(moved.x[moved.at])
    drawn = [
        marks.series("after", after),
        marks.segments(
            ("x", "before"), ("x", "after"), colour, width=3 if few else 1, name="moves"
        ),
        marks.dots(("x", "after"), colour, size=3.5 if few else 2, rows="rows"),
    ]
    if moved.curve is None:
        return [*drawn, marks.dots([(x, after[moved.at])], "trial", size=7, hollow=True, width=2)]
    y = float(lab.study.design.y[moved.at])
    return [
        marks.series("curve", moved.curve[1] + delta * moved.curve[2]),
        marks.line(("grid", "curve"), "fit", width=2, label="ŷ", at=0.35),
        *drawn,
        marks.line([(x, y), (x, y + delta)], "trial", width=1.5, dash=True),
        marks.dots([(x, y + delta)], "trial", size=6, label="y + δ", minor=True, name="nudged"),
    ]
