"""The three plots. Each takes the index of the selected row, and returns a chart and its text for
screen readers."""

from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.smooth import running_line
from ols_lab.inference.influence import cook_contour, normal_envelope
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.state.params import choice
from webapp.state.study import Study, derived
from webapp.views.diagnostics.by_row import diagnostics_of, largest

PLOT = choice("diagnostics_plot", ("all", "residuals", "qq", "leverage"), "all")
LABELLED = 3
"""This many of the most extreme points show their row numbers."""
FEWEST_TO_SMOOTH = 20
COOK_CONTOURS = (0.5, 1)


def _cloud(lab: Lab, x: Array, y: Array, notable: Array, selected: int, grow: bool) -> list[Mark]:
    """The points, with row numbers on those where `notable` is largest and a ring round the
    selected one. With `grow`, a point's area is in proportion to `notable`."""
    rows, by_row = lab.study.design.rows, diagnostics_of(lab.study)
    drawn = np.union1d(by_row.drawn, selected)
    drawn = drawn[np.isfinite(y[drawn]) & (by_row.influence.one_minus_h[drawn] > 0)]
    size = 4 if len(drawn) <= 30 else 2.6 if len(drawn) <= 400 else 1.7
    sizes = np.full(len(rows), float(size))
    cloud = marks.dots(points(x[drawn], y[drawn]), "e", size=size, rows=rows[drawn], name="points")
    cloud["alpha"] = 0.9 if len(drawn) <= 30 else 0.6
    if grow and (most := np.nanmax(notable[drawn], initial=0)):
        sizes = np.maximum(0.7 * size, 2 * size * np.sqrt(notable / most)).round(1)
        cloud["sizes"] = sizes[drawn]

    def numbered(i: int, colour: str, **style: object) -> Mark:
        return marks.dots([(x[i], y[i])], colour, label=str(rows[i]), plain=True, **style)

    named = [i for i in largest(notable, LABELLED) if i != selected and notable[i] > 0]
    contents = [cloud, *(numbered(i, "e", size=sizes[i], ink="ink", minor=True) for i in named)]
    if selected in drawn:
        ring = sizes[selected] + 3.5
        contents.append(numbered(selected, "ink", size=ring, hollow=True, name="chosen"))
    return contents


def _leverage_one(lab: Lab, x: Array) -> list[Mark]:
    """Rings at height 0 for the rows of leverage 1, which have no standardised residual."""
    pinned = np.flatnonzero(diagnostics_of(lab.study).influence.one_minus_h == 0)
    if not len(pinned):
        return []
    rows = lab.study.design.rows[pinned]
    style = {"size": 6, "hollow": True, "width": 2.5, "plain": True, "name": "pinned"}
    return [
        marks.dots(points(x[pinned], 0), "e", rows=rows, label=str(rows[-1]), ink="ink", **style)
    ]


def _zero_line(x: Axis) -> Mark:
    return marks.line([(x.low, 0), (x.high, 0)], "muted", width=1)


def _alt(lab: Lab, plot: str, values: Array) -> str:
    (i,) = largest(np.abs(values), 1)
    return lab.t(f"diagnostics.alt.{plot}", value=values[i], row=int(lab.study.design.rows[i]))


@derived
def _trend(study: Study) -> Array:
    """A running line through all the residuals; empty where it would only join the dots."""
    y_hat = study.fit.y_hat
    low, high = y_hat.min(), y_hat.max()
    filled = np.unique(np.round(40 * (y_hat - low) / (high - low or 1)))
    if len(y_hat) < FEWEST_TO_SMOOTH or len(filled) < 8:
        return np.empty((0, 2))
    grid = low + (high - low) * filled / 40
    return points(grid, running_line(y_hat, study.fit.e, grid))


def residuals(lab: Lab, selected: int) -> tuple[Chart, str]:
    y_hat, e = lab.study.fit.y_hat, diagnostics_of(lab.study).influence.e
    x = axis(lab.t("diagnostics.axis.fitted"), y_hat, pad=0.08)
    contents = [
        _zero_line(x),
        *_cloud(lab, y_hat, e, np.abs(e), selected, False),
        *_leverage_one(lab, y_hat),
    ]
    if len(trend := _trend(lab.study)):
        contents.append(marks.line(trend, "fit", width=2, name="trend"))
    y = axis(lab.t("diagnostics.axis.residual"), e, 0, pad=0.12)
    return Chart(x, y, contents), _alt(lab, "residuals", e)


def qq(lab: Lab, selected: int) -> tuple[Chart, str]:
    by_row = diagnostics_of(lab.study)
    r, scores = by_row.influence.standardised, by_row.scores
    z, low, high = normal_envelope(int(np.isfinite(r).sum()), 0.95)
    x = axis(lab.t("diagnostics.axis.score"), scores, pad=0.08)
    contents = [
        marks.area(np.vstack([points(z, low), points(z, high)[::-1]]), "fit", fill=0.1),
        marks.line([(x.low, x.low), (x.high, x.high)], "fit", width=1.5),
        *_cloud(lab, scores, r, np.abs(r), selected, False),
    ]
    y = axis(lab.t("diagnostics.axis.standardised"), r, scores, pad=0.12)
    return Chart(x, y, contents), _alt(lab, "qq", r)


def leverage(lab: Lab, selected: int) -> tuple[Chart, str]:
    study, influence = lab.study, diagnostics_of(lab.study).influence
    h, r, rank = study.summary.leverage, influence.standardised, study.fit.qr.rank
    x = axis(lab.t("diagnostics.axis.leverage"), h, 0, pad=0.1)
    x = replace(x, low=0, ticks=[(at, text) for at, text in x.ticks if 0 <= at <= 1])
    y = axis(lab.t("diagnostics.axis.standardised"), r, [-2, 2], pad=0.12)
    contents, grid = [_zero_line(x)], np.linspace(0, min(x.high, 1), 80)[1:]
    for distance in COOK_CONTOURS if rank else ():
        reach = cook_contour(grid, distance, rank)
        style = {
            "width": 1.2,
            "dash": True,
            "minor": True,
            "at": 0.7,
            "plain": True,
            "name": "cook",
        }
        # Each is named on one side only, and in a small plot not at all, to keep the names apart.
        for sign, named in ((1, distance != 1), (-1, distance == 1)):
            label = f"D = {show(distance)}" * (named and lab[PLOT] != "all")
            contents.append(marks.line(points(grid, sign * reach), "muted", label=label, **style))
    contents += [*_cloud(lab, h, r, influence.cook, selected, True), *_leverage_one(lab, h)]
    return Chart(x, y, contents), _alt(lab, "leverage", h)
