"""The view's three pictures, and the learner's slope in them."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ols_lab.inference.partial import Partial
from webapp.content.language import shorten
from webapp.drawing import marks, stage
from webapp.drawing.figure import Chart, Space, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.drawing.sample import MOST_POINTS, thin
from webapp.drawing.stage import ORIGIN, SHAFT
from webapp.views.partial.subject import Subject

FARTHEST = 1e6
"""The learner's point is kept within this distance, so that its coordinates can be drawn."""
X_LENGTH = 1.5
"""x has units of its own, so beside the residual it is drawn this many times as long as that."""
GUESS: dict[str, Any] = {"width": 2, "dash": True, "name": "mine"}


def _style(lab: Lab, subject: Subject) -> dict[str, Any]:
    """The column's colour, and its link to the other views if they have it."""
    return {"colour": lab.colour(subject.j), **({"col": subject.j} if subject.inside else {})}


def own_part(lab: Lab, subject: Subject) -> Space:
    """x above the span of the other columns."""
    at, style = subject.partial.frame, _style(lab, subject)
    contents = [marks.arrow(ORIGIN, at.y, width=3, label="x", at=0.6, side=(-1, -1), **style)]
    if at.y[2]:
        behind = at.y_hat - (max(at.y_hat[0], at.y[2]), 0, 0)
        shadow = {"label": lab.t("partial.shadow"), "at": 0.6, "side": (0, 1), "plain": True}
        own: Mark = {"label": "x⊥", "at": 0.5, "side": (1, 0), "name": "own"}
        contents += [
            marks.area([ORIGIN, at.y_hat, at.y], style["colour"], fill=0.07),
            marks.arrow(ORIGIN, at.y_hat, "muted", width=3, **shadow),
            marks.arrow(at.y_hat, at.y, width=SHAFT, **own, **style),
            marks.right_angle(at.y_hat, behind, at.y, style["colour"], name="right-angle"),
        ]
    return stage.stage(
        at, contents, floor_label=lab.t("partial.others"), break_label=lab.t("projection.to_origin")
    )


def _unit(partial: Partial) -> float:
    """‖y⊥‖, which the scene beside the residual draws with length 1."""
    return math.sqrt(partial.rss_without) or 1.0


def _tip(partial: Partial) -> tuple[float, float, float]:
    """y⊥, scaled to length 1. It leans toward the first axis, which is along x⊥ or −x⊥."""
    return abs(partial.along) / _unit(partial), 0, math.sqrt(partial.rss_with) / _unit(partial)


def beside_residual(lab: Lab, subject: Subject, answer: bool) -> Space:
    """A scene of x⊥, y⊥ and the projection of x onto the other columns, with every angle true. The
    other columns' span appears as one line, the second axis, and adding x widens that line into the
    floor."""
    partial, style, t = subject.partial, _style(lab, subject), lab.t
    tip = np.array(_tip(partial))
    foot = tip * (1, 0, 0)
    shadow, _, own = partial.frame.y
    x = np.array([math.copysign(own, partial.along), shadow, 0])
    x *= X_LENGTH / (float(np.linalg.norm(x)) or 1.0)
    rail = np.array([[0, -0.9, 0], [0, max(x[1], 0.5), 0]])
    contents: list[Mark] = []
    name: Mark
    if partial.frame.rank:
        name = {"label": t("partial.others"), "at": 0, "side": (0, -1), "plain": True}
        contents.append(marks.line(rail, "muted", width=5, name="others", **name))
        if partial.rss_without:
            contents.append(marks.right_angle(ORIGIN, rail[1], tip, "muted"))
    if partial.x_length:
        ends = [(min(x[0], 0), 0, 0), (max(x[0], 1.2), 0, 0)]
        direction: Mark = {"label": t("partial.direction"), "at": 1, "side": (1, 0), "plain": True}
        contents.append(marks.line(ends, width=1.5, **direction, **style))
        contents.append(marks.line([x, x * (1, 0, 0)], width=1, dash=True, **style))
    name = {"label": "x", "note": shorten(lab.label(subject.name), 18) * (subject.name != "x")}
    contents.append(marks.arrow(ORIGIN, x, width=SHAFT, side=(1, 1), name="x", **name, **style))
    if partial.rss_without:
        name = {"label": "y⊥", "note": t("partial.before"), "side": (0, -1), "name": "before"}
        contents.append(marks.arrow(ORIGIN, tip, "y", width=SHAFT, **name))
    if answer and partial.along:
        contents.append(marks.arrow(ORIGIN, foot, "fit", width=SHAFT, name="gain"))
    if answer and partial.along and partial.rss_with:
        name = {"label": "e", "note": t("partial.after"), "at": 0.6, "side": (1, 0), "name": "e"}
        contents += [
            marks.line([foot, tip], "e", width=SHAFT, **name),
            marks.right_angle(foot, ORIGIN, tip, "e", name="right-angle"),
        ]
    at = replace(partial.frame, y=tip, y_hat=foot, rank=2 * bool(partial.x_length))
    space = stage.stage(at, contents, far=[x, *rail, (1.2, 0, 0)], floor_label=t("partial.wider"))
    return replace(space, cameras={"auto": space.cameras["whole"]})


def guess_beside_residual(partial: Partial, slope: float) -> list[Mark]:
    along = math.copysign(1, partial.along) * slope * partial.x_length / _unit(partial)
    foot = (max(-FARTHEST, min(FARTHEST, along)), 0, 0)
    return [
        marks.line([foot, _tip(partial)], "trial", **GUESS),
        marks.dots([foot], "trial", size=6),
    ]


def plot(lab: Lab, subject: Subject, answer: bool) -> Chart:
    """The added-variable plot: y⊥ against x⊥."""
    partial, t = subject.partial, lab.t
    some = thin(len(subject.rows), MOST_POINTS)
    x, y = partial.x_rest[some], partial.y_rest[some]
    across = axis(t("partial.x_axis", name=shorten(lab.label(subject.name), 18)), x, 0, pad=0.1)
    up = axis(
        t("partial.y_axis", name=shorten(lab.label(lab.study.design.response), 18)), y, 0, pad=0.12
    )
    size = 5 if len(some) <= 30 else 3.5 if len(some) <= 400 else 2
    contents = [
        marks.dots(points(x, y), "y", size=size, alpha=0.75, rows=subject.rows[some], name="points")
    ]
    if answer and partial.slope is not None:
        ends = [(at, partial.slope * at) for at in (across.low, across.high)]
        label = t("partial.slope_is", slope=partial.slope)
        contents.append(marks.line(ends, "fit", width=3, label=label, at=0.97, name="slope"))
        if len(some) <= 30:
            drops = points(x, y), points(x, partial.slope * x)
            contents.insert(0, marks.segments(*drops, "e", width=1.2, alpha=0.6))
    return Chart(across, up, contents)


def guess_in_plot(partial: Partial, slope: float) -> list[Mark]:
    reach = 2 * partial.x_length
    return [marks.line([(at, slope * at) for at in (-reach, reach)], "trial", **GUESS)]
