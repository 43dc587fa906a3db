"""What one more column adds: its own part, the residual projected on that, and their plot."""

import math
from collections.abc import Callable
from typing import Any

from ols_lab.inference.partial import Partial
from webapp.content.language import shorten
from webapp.content.numerals import show
from webapp.drawing import marks, stage
from webapp.drawing.figure import Figure, Plane, Space, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.drawing.sample import MOST_POINTS, thin
from webapp.drawing.stage import ORIGIN
from webapp.drawing.triangle import framed, xy
from webapp.state.params import choice, number
from webapp.state.study import open_table
from webapp.views.partial.subject import COLUMN, Subject, candidates, subject_of

SHOW = choice("partial_show", ("column", "residual", "plot"), "plot")
TILT = number("partial_tilt", 0.0, -1.2, 1.2, "model")
LEVEL = 0.05
SMALLEST_P = 1e-4
FARTHEST = 1e6


def _style(lab: Lab, subject: Subject) -> dict[str, Any]:
    """The column's colour, and its link to the other views if they have it."""
    return {"colour": lab.colour(subject.j), **({"col": subject.j} if subject.inside else {})}


def _own_part(lab: Lab, subject: Subject) -> Space:
    """x above the span of the other columns."""
    at, style = subject.partial.frame, _style(lab, subject)
    contents = [marks.arrow(ORIGIN, at.y, width=2, label="x", at=0.6, **style)]
    if at.y[2]:
        behind = at.y_hat - (at.y_hat[0] or at.y[2], 0, 0)
        contents += [
            marks.area([ORIGIN, at.y_hat, at.y], style["colour"], fill=0.07),
            marks.arrow(ORIGIN, at.y_hat, "muted", label=lab.t("partial.shadow"), at=0.75),
            marks.arrow(at.y_hat, at.y, width=4, label="x⊥", at=0.5, name="own", **style),
            marks.right_angle(at.y_hat, behind, at.y, style["colour"]),
        ]
    return stage.stage(at, contents, floor_label=lab.t("partial.others"))


def _unit(partial: Partial) -> float:
    return math.sqrt(partial.rss_without) or 1.0


def _tip(partial: Partial) -> complex:
    """y⊥ in the plane that it spans with x⊥, which is the first axis. Its length is 1."""
    return complex(partial.along, math.sqrt(partial.rss_with)) / _unit(partial)


def _projected(lab: Lab, subject: Subject) -> Plane:
    """y⊥ dropped onto the line of x⊥."""
    partial, origin = subject.partial, (0.0, 0.0)
    tip = _tip(partial)
    top, foot = xy(tip), xy(tip.real)
    low, high = min(tip.real, 0) - 0.3, max(tip.real, 0) + 0.4
    contents: list[Mark] = []
    if partial.x_length:
        style = {"width": 1.5, "label": lab.t("partial.direction"), **_style(lab, subject)}
        contents.append(marks.arrow((low, 0), (high, 0), **style))
    if partial.along and partial.rss_with:
        contents += [
            marks.area([origin, foot, top], "fit", fill=0.07),
            marks.right_angle(foot, origin, top, "e"),
            marks.line([foot, top], "e", width=3.5, label="e", at=0.5, name="e"),
        ]
    if partial.along:
        contents.append(marks.arrow(origin, foot, "fit", width=4, label="β̂·x⊥", at=0.5))
    if partial.rss_without:
        name = "y⊥" if partial.along else "y⊥ = e"
        contents.append(marks.arrow(origin, top, "y", width=3, label=name, at=0.6))
    contents.append(marks.dots([origin], "muted", size=3))
    return framed([low, high, tip, 0.3j], contents, pad=(0.08, 0.12))


def _plot(lab: Lab, subject: Subject) -> Plane:
    """The added-variable plot: y⊥ against x⊥."""
    partial, t = subject.partial, lab.t
    some = thin(len(subject.rows), MOST_POINTS)
    x, y = partial.x_rest[some], partial.y_rest[some]
    across = axis(t("partial.x_axis", name=shorten(subject.name, 18)), x, 0, pad=0.1)
    up = axis(t("partial.y_axis", name=shorten(lab.study.design.response, 18)), y, 0, pad=0.12)
    size = 5 if len(some) <= 30 else 3.5 if len(some) <= 400 else 2
    contents = [
        marks.dots(points(x, y), "y", size=size, alpha=0.75, rows=subject.rows[some], name="points")
    ]
    if partial.slope is not None:
        ends = [(at, partial.slope * at) for at in (across.low, across.high)]
        label = t("partial.slope_is", slope=partial.slope)
        contents.append(marks.line(ends, "fit", width=3, label=label, at=0.97, name="slope"))
        if len(some) <= 30:
            drops = points(x, y), points(x, partial.slope * x)
            contents.insert(0, marks.segments(*drops, "e", width=1.2, alpha=0.6))
    return Plane(across, up, contents)


PICTURES: dict[str, Callable[[Lab, Subject], Figure]] = {
    "column": _own_part,
    "residual": _projected,
    "plot": _plot,
}


def _verdict(subject: Subject) -> str:
    partial = subject.partial
    if partial.slope is None:
        return "dependent"
    if not partial.rss_without:
        return "nothing_left"
    if subject.p_value is None:
        return "exact"
    return "clear" if subject.p_value < LEVEL else "unclear"


def still(lab: Lab) -> Panel:
    subject, design = subject_of(lab), lab.study.design
    outside = candidates(open_table(lab.state), design)
    partial, p = subject.partial, subject.p_value
    values = {
        "show": lab[SHOW],
        "subject": subject,
        "verdict": _verdict(subject),
        "percent": show(100 * (partial.r2 or 0), 3),
        "p": f"<\u00a0{SMALLEST_P}" if p is not None and p < SMALLEST_P else f"=\u00a0{show(p, 2)}",
        "inside": list(dict.fromkeys(design.names)),
        "outside": list(dict.fromkeys([*outside, *[subject.key] * (not subject.inside)])),
        "add": {"x": [*design.terms, subject.key], COLUMN.name: subject.key},
        "tilt": lab[TILT],
        "drawn": min(len(subject.rows), MOST_POINTS),
    }
    return Panel({"partial": PICTURES[lab[SHOW]](lab, subject)}, values)


def live(lab: Lab) -> Live:
    """The learner's slope: the column's slider if it has one, or else `partial_tilt`."""
    subject = subject_of(lab)
    partial = subject.partial
    slope = float(lab.trial.beta[subject.j]) if subject.inside else lab[TILT] * partial.steepest
    moving: list[Mark] = []
    style = {"width": 2, "dash": True, "name": "mine"}
    if partial.x_length and lab[SHOW] == "plot":
        reach = 2 * partial.x_length
        moving = [marks.line([(at, slope * at) for at in (-reach, reach)], "trial", **style)]
    elif partial.x_length and lab[SHOW] == "residual":
        foot = xy(max(-FARTHEST, min(FARTHEST, slope * partial.x_length / _unit(partial))))
        moving = [
            marks.line([foot, xy(_tip(partial))], "trial", **style),
            marks.dots([foot], "trial", size=5),
        ]
    text = {"partial.slope": show(slope), "partial.rss": show(partial.rss_at(slope))}
    text["partial.alt"] = lab.t(
        f"partial.alt.{lab[SHOW]}",
        name=subject.name,
        length=partial.x_length,
        slope=partial.slope,
        before=partial.rss_without,
        after=partial.rss_with,
    )
    return Live(marks={"partial": moving}, text=text)


VIEW = View("partial", still, live, (COLUMN, SHOW, TILT))
