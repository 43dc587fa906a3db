"""The scatter's marks: those that stand still, and those that follow β."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.estimate.fit import beta_with_rows, fit_ols
from webapp.content.language import shorten
from webapp.drawing import marks
from webapp.drawing.box import boxed
from webapp.drawing.figure import Axis, Chart, Figure, axis, eye
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.state.study import Study, dataset_of
from webapp.views.scatter.layout import Layout, Line
from webapp.views.scatter.normal import REACH, Normal, normal_marks

FEW = 30
MOST_LEFT_OUT = 200


class Shown(NamedTuple):
    """Which parts of the picture are drawn."""

    guess: bool
    best: bool
    residuals_shown: bool
    squares: bool
    leverage: bool


def figure(lab: Lab, layout: Layout, shown: Shown, normal: Normal | None) -> Figure:
    study, design, moving = lab.study, lab.study.design, layout.moving
    axes = _axes(lab, layout, normal)
    contents = [marks.series(f"x{k}", x) for k, x in enumerate(layout.x[moving].T)]
    contents += [marks.series("y", design.y[moving]), marks.series("rows", design.rows[moving])]
    for line in layout.lines[:1]:
        contents += [marks.series(f"g{k}", x) for k, x in enumerate(line.grid.T)]
    if normal:
        contents += normal_marks(normal, lab.t("scatter.conditional_mean"))
    elif shown.best:
        contents += _best(lab, layout)
    if layout.kind == "fitted":
        ends = [(at, at) for at in (axes[0].low, axes[0].high)]
        contents += [marks.series("sizes", _sizes(study, moving))] if shown.leverage else []
        contents += [marks.line(ends, "trial", width=2, label="y = Xβ", at=0.9)]
    else:
        faint = {"alpha": 0.4} if normal and design.n > FEW else {}
        contents += [cloud | faint for cloud in _cloud(study, layout, shown.leverage)]
        contents += _left_out(study, layout.x_left_out)
    if layout.kind == "curve" and design.intercept and design.p == 2 and shown.residuals_shown:
        means = [(float(study.scales.means[1]), float(design.y.sum()) / design.n)]
        contents.append(marks.dots(means, "muted", size=4, hollow=True, label="(x̄, ȳ)", minor=True))
    if layout.kind == "plane":
        x, y, z = axes
        return boxed(x, y, z, contents, _facing(study.fit.beta[-2:], x, y, z))
    return Chart(axes[0], axes[1], contents)


def _axes(lab: Lab, layout: Layout, normal: Normal | None) -> list[Axis]:
    design, fit = lab.study.design, lab.study.fit
    response = shorten(lab.label(design.response), 30)
    titles = [shorten(lab.label(title), 40) for title in layout.titles]
    heights = [design.y, fit.y_hat, design.left_out.y]
    if layout.kind == "fitted":
        heights += [layout.X_moving @ lab.study.scales.start, design.left_out.X @ fit.beta]
        return [axis("Xβ", *heights), axis(response, *heights)]
    if layout.kind == "plane":
        corners = layout.lines[0].grid
        floor = [axis(title, corners[:, k], pad=0, ticks=5) for k, title in enumerate(titles)]
        return [*floor, axis(response, *heights, ticks=5)]
    outline = normal.contour(REACH) if normal else np.empty((0, 2))
    up = axis(response, *heights, outline[:, 1], pad=0.06 if normal else 0.14)
    if layout.kind == "levels":
        ticks = [(k, shorten(lab.label(line.name), 12)) for k, line in enumerate(layout.lines)]
        return [Axis(titles[0], -0.5, len(ticks) - 0.5, ticks), up]
    if layout.kind == "rows":
        dataset = dataset_of(lab.state)
        title = lab.t.pick(dataset.row if dataset else None) or lab.t("scatter.row")
        return [axis(title, layout.x, layout.x_left_out, pad=0.02), up]
    across = layout.x, layout.x_left_out, outline[:, 0]
    return [axis(titles[0], *across, pad=0.06 if normal else 0.14), up]


def _facing(slopes: Array, x: Axis, y: Axis, z: Axis) -> float:
    """An azimuth from which the best plane is seen open rather than edge-on."""
    normal = np.array([*(-slopes * (x.high - x.low, y.high - y.low)), z.high - z.low])
    return max((-58, -122), key=lambda azimuth: abs(normal @ eye(azimuth, 22)))


def _along(line: Line, beta: Array) -> Array:
    return np.column_stack([line.grid, line.X @ beta])


def _best(lab: Lab, layout: Layout) -> list[Mark]:
    """The best fit and, dashed, what it would be with every row, or else without the groups."""
    design, fit, out = lab.study.design, lab.study.fit, lab.study.design.left_out
    lines = layout.lines
    if layout.kind == "rows":
        lines = (Line(layout.x[layout.moving], layout.X_moving),)
    contents, other = [], {"width": 1.6, "dash": True, "minor": True, "plain": True}
    every = beta_with_rows(fit, out.X, out.y) if len(out.y) else None
    for k, line in enumerate(lines):
        best, colour = _along(line, fit.beta), line.colour or "fit"
        if layout.kind == "plane":
            contents.append(marks.area(best, colour, fill=0.15, width=2))
        else:
            style = {"width": 7, "alpha": 0.3} if line.colour else {"width": 5, "alpha": 0.75}
            style |= {"width": 3} if layout.kind == "rows" else {}
            label = "" if line.colour else "ŷ"
            contents.append(marks.line(best, colour, label=label, at=0.1, name="best", **style))
        if every is not None:
            path, label = _along(line, every), lab.t("scatter.every_row") * (not k)
            path = np.vstack([path, path[:1]]) if layout.kind == "plane" else path
            colour = line.colour or "muted"
            contents.append(marks.line(path, colour, label=label, at=0.75, name="every", **other))
    if layout.kind == "groups" and layout.straight and every is None:
        ones, grid = np.ones(design.n), layout.lines[0].grid
        level, slope = fit_ols(np.column_stack([ones, layout.x]), design.y, True).beta
        pooled, label = np.hstack([grid, level + slope * grid]), lab.t("scatter.pooled")
        contents.append(marks.line(pooled, "ink", label=label, at=0.92, name="pooled", **other))
    return contents


def _cloud(study: Study, layout: Layout, leverage: bool) -> list[Mark]:
    """The observations, by group. Showing leverage makes each dot's area proportional to it."""
    design, drawn = study.design, layout.drawn
    size = 5 if len(drawn) <= FEW else 3.5 if len(drawn) <= 400 else 2
    style = {"size": size, "alpha": 1 if size == 5 else 0.7, "name": "points"}
    if layout.kind == "fitted":
        sizes = {"sizes": "sizes"} if leverage else {}
        return [marks.dots(("fit", "y"), "y", rows="rows", **style, **sizes)]
    parts = [(np.ones(len(drawn), dtype=bool), "y")]
    if layout.group is not None:
        parts = [(layout.group[drawn] == k, line.colour) for k, line in enumerate(layout.lines)]
    where, clouds = np.column_stack([layout.x[drawn], design.y[drawn]]), []
    for own, colour in parts:
        cloud = marks.dots(where[own], colour, rows=design.rows[drawn][own], **style)
        clouds.append(cloud | ({"sizes": _sizes(study, drawn)[own]} if leverage else {}))
    return clouds


def _left_out(study: Study, x: Array) -> list[Mark]:
    out, some = study.design.left_out, slice(MOST_LEFT_OUT)
    if not len(out.y):
        return []
    where = np.column_stack([x[some], out.y[some]])
    style = {"size": 5, "hollow": True, "width": 2}
    return [marks.dots(where, "bad", rows=out.rows[some], name="left-out", **style)]


def _sizes(study: Study, drawn: Indices) -> Array:
    h = study.summary.leverage[drawn]
    radii: Array = (13 if len(h) <= FEW else 8) * np.sqrt(h / (h.max() or 1))
    return radii.clip(min=1.5).round(1)


def moving_marks(lab: Lab, layout: Layout, shown: Shown) -> Sequence[Mark]:
    study, few = lab.study, len(layout.moving) <= FEW
    beta = lab.trial.beta if shown.guess else study.fit.beta
    moving = [marks.series("fit", layout.X_moving.dot(beta))]
    across = {"fitted": ("fit",), "plane": ("x0", "x1")}.get(layout.kind, ("x0",))
    ends, colour = ((*across, "y"), (*across, "fit")), "trial" if shown.guess else "e"
    if shown.residuals_shown:
        if shown.squares:
            moving.append(marks.squares(*ends, colour, fill=0.13 if few else 0.06, name="squares"))
        stroke = {"width": 1.8 if few else 0.8, "alpha": 0.8}
        moving.append(marks.segments(*ends, colour, rows="rows", name="residuals", **stroke))
    if layout.kind == "fitted":
        fitted = study.design.left_out.X[:MOST_LEFT_OUT].dot(beta)
        return moving + _cloud(study, layout, shown.leverage) + _left_out(study, fitted)
    if not shown.guess:
        return moving
    if layout.kind == "rows":
        moving.append(marks.line(("x0", "fit"), "trial", width=1.8, label="Xβ", at=0.97))
    elif layout.kind == "plane":
        corners = "g0", "g1", "shape"
        moving.append(marks.series("shape", layout.lines[0].X.dot(beta)))
        moving.append(marks.area(corners, "trial", fill=0.16, width=1.5, name="plane"))
    elif layout.kind == "curve":
        moving.append(marks.series("shape", layout.lines[0].X.dot(beta)))
        style = {"width": 2.5, "label": "Xβ", "at": 0.9}
        moving.append(marks.line(("g0", "shape"), "trial", name="line", **style))
    else:
        for line in layout.lines:
            label = shorten(lab.label(line.name), 16) * (layout.kind == "groups")
            style = {"width": 2.5, "label": label, "at": line.label_at, "plain": True}
            moving.append(marks.line(_along(line, beta), line.colour, name="line", **style))
    return moving
