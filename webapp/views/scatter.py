"""The points and the learner's fit: a line, a plane, or y against Xβ."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.model.curve import Curve, curve_of
from webapp.content.language import shorten
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.box import boxed
from webapp.drawing.figure import Axis, Chart, axis, eye, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.drawing.sample import MOST_MOVING, MOST_POINTS, thin
from webapp.state.page import REVEAL
from webapp.state.page import VIEW as SHOWN
from webapp.state.params import flag
from webapp.state.study import Study, derived

LEVERAGE = flag("leverage", None)
MOVABLE = flag("movable", True)
MOST_SQUARES = 120


@dataclass(frozen=True, eq=False)
class Layout:
    """`kind` is "curve" for one variable, "plane" for two predictors, and "fitted" otherwise."""

    kind: str
    axes: tuple[Axis, ...]
    x: Array
    """The horizontal coordinates of every row, one a column."""
    shape: Curve
    """The points at which the model is drawn."""
    moving: Indices
    """The rows whose residuals are drawn."""
    X_moving: Array


@derived
def _layout(study: Study) -> Layout:
    design, fit = study.design, study.fit
    response, start = shorten(design.response, 30), design.X @ study.scales.start
    y_axis = axis(response, design.y, fit.y_hat, pad=0.14)
    if shape := curve_of(design):
        kind, x = "curve", shape.x[:, None]
        axes: tuple[Axis, ...] = (axis(shorten(shape.name, 40), x, pad=0.14), y_axis)
    elif len(design.slopes) == 2:
        kind, x = "plane", design.X[:, design.slopes]
        axes = (
            *(axis(design.names[j], design.X[:, j], ticks=5) for j in design.slopes),
            axis(response, design.y, fit.y_hat, ticks=5),
        )
        a, b = axes[:2]
        corners = points([a.low, a.high, a.high, a.low], [b.low, b.low, b.high, b.high])
        shape = Curve("", x, corners, np.column_stack([np.ones(4), corners])[:, -design.p :])
    else:
        kind, x = "fitted", design.X[:, :0]
        axes = (axis("Xβ", design.y, fit.y_hat, start), axis(response, design.y, fit.y_hat, start))
        shape = Curve("", x, x[:0], design.X[:0])
    moving = thin(design.n, MOST_MOVING if kind == "fitted" else MOST_SQUARES)
    return Layout(kind, axes, x, shape, moving, design.X[moving])


def _cloud(lab: Lab, layout: Layout, leverage: bool) -> Mark:
    """The observations. Showing leverage makes each dot's area proportional to it."""
    design, flat = lab.study.design, layout.kind == "fitted"
    drawn = layout.moving if flat else thin(design.n, MOST_POINTS)
    where = ("fit", "y") if flat else np.column_stack([layout.x[drawn], design.y[drawn]])
    size = 5 if len(drawn) <= 30 else 3.5 if len(drawn) <= 400 else 2
    cloud = marks.dots(where, "y", size=size, alpha=1 if size == 5 else 0.7, name="points")
    cloud["rows"] = "rows" if flat else design.rows[drawn]
    if leverage:
        cloud["sizes"] = "sizes" if flat else _sizes(lab.study, drawn)
    return cloud


def _sizes(study: Study, drawn: Indices) -> Array:
    h = study.summary.leverage[drawn]
    radii: Array = (13 if len(h) <= 30 else 8) * np.sqrt(h / (h.max() or 1))
    return radii.clip(min=1.5).round(1)


def _facing(slopes: Array, x: Axis, y: Axis, z: Axis) -> float:
    """An azimuth from which the best plane is seen open rather than edge-on."""
    normal = np.array([*(-slopes * (x.high - x.low, y.high - y.low)), z.high - z.low])
    return max((-58, -122), key=lambda azimuth: abs(normal @ eye(azimuth, 22)))


def _shows_leverage(lab: Lab) -> bool:
    asked = lab[LEVERAGE]
    return "hat" in lab[SHOWN] if asked is None else asked


def _movable(layout: Layout, study: Study) -> dict[str, str]:
    """The names on the axes along which a point can be dragged, if they are columns of the table."""
    x = layout.shape.name if layout.kind == "curve" and study.design.variable else ""
    return {} if layout.kind == "plane" else {"x": x, "y": study.design.response}


def still(lab: Lab) -> Panel:
    study, layout, leverage = lab.study, _layout(lab.study), _shows_leverage(lab)
    design, moving = study.design, layout.moving
    contents = [marks.series(f"x{k}", x) for k, x in enumerate(layout.x[moving].T)]
    contents += [marks.series(f"g{k}", x) for k, x in enumerate(layout.shape.grid.T)]
    contents += [marks.series("y", design.y[moving]), marks.series("rows", design.rows[moving])]
    best = np.column_stack([layout.shape.grid, layout.shape.X @ study.fit.beta])
    if layout.kind == "fitted":
        ends = [(at, at) for at in (layout.axes[0].low, layout.axes[0].high)]
        contents += [marks.series("sizes", _sizes(study, moving))]
        contents += [marks.line(ends, "trial", width=2, label="y = Xβ", at=0.9)]
    else:
        contents.append(_cloud(lab, layout, leverage))
    if lab[REVEAL] and layout.kind == "curve":
        contents.insert(
            0, marks.line(best, "fit", width=5, alpha=0.75, label="ŷ", at=0.1, name="best")
        )
    if lab[REVEAL] and layout.kind == "plane":
        contents.append(marks.area(best, "fit", fill=0.15, width=2))
    if layout.kind == "curve" and design.intercept and design.p == 2 and layout.shape.straight:
        means = (layout.x.mean(), design.y.mean())
        contents.append(
            marks.dots([means], "muted", size=4, hollow=True, label="(x̄, ȳ)", minor=True)
        )
    x, y, *z = layout.axes
    figure = (
        boxed(x, y, z[0], contents, _facing(study.fit.beta[-2:], x, y, z[0]))
        if z
        else Chart(x, y, contents)
    )
    return Panel(
        {"cloud": figure},
        {
            "kind": layout.kind,
            "leverage": leverage,
            "residuals": len(moving),
            "points": len(moving) if layout.kind == "fitted" else min(design.n, MOST_POINTS),
            "movable": _movable(layout, study) if lab[MOVABLE] else {},
        },
    )


def live(lab: Lab) -> Live:
    layout, beta = _layout(lab.study), lab.trial.beta
    few = len(layout.moving) <= 30
    moving = [marks.series("fit", layout.X_moving.dot(beta))]
    ends: tuple[tuple[str, ...], tuple[str, ...]]
    if layout.kind == "fitted":
        ends = ("fit", "y"), ("fit", "fit")
    else:
        across = ("x0",) if layout.kind == "curve" else ("x0", "x1")
        ends = (*across, "y"), (*across, "fit")
        moving.append(marks.series("shape", layout.shape.X.dot(beta)))
    if layout.kind != "plane":
        moving.append(marks.squares(*ends, "trial", fill=0.13 if few else 0.06, name="squares"))
    moving.append(marks.segments(*ends, "trial", width=1.8 if few else 0.8, alpha=0.8))
    if layout.kind == "fitted":
        moving.append(_cloud(lab, layout, _shows_leverage(lab)))
    elif layout.kind == "curve":
        moving.append(
            marks.line(("g0", "shape"), "trial", width=2.5, label="Xβ", at=0.9, name="line")
        )
    else:
        moving.append(
            marks.area(("g0", "g1", "shape"), "trial", fill=0.16, width=1.5, name="plane")
        )
    alt = lab.t("scatter.alt", n=lab.study.design.n, rss=show(lab.trial.rss))
    return Live(marks={"cloud": moving}, text={"cloud.alt": alt})


VIEW = View("scatter", still, live, (LEVERAGE, MOVABLE))
