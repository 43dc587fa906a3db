"""The points and the learner's fit: a line, a line for each group, a plane, or y against Xβ."""

from collections.abc import Sequence

from ols_lab.arrays import Array
from webapp.content.numerals import show
from webapp.drawing.arithmetic import equation, room
from webapp.drawing.objects import shown_objects
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.page import REVEAL
from webapp.state.page import VIEW as PANELS
from webapp.state.params import choice, flag
from webapp.views.scatter.grab import dragged
from webapp.views.scatter.layout import Layout, layout_of
from webapp.views.scatter.normal import Normal, normal_of
from webapp.views.scatter.pictures import Shown, figure, moving_marks

LEVERAGE = flag("leverage", None)
SQUARES = flag("squares", None, "table")
ELLIPSE = flag("ellipse", False)
MOVABLE = flag("movable", True)
AXIS = choice("scatter_axis", ("auto", "row"), "auto", "table")
MOST_SQUARED = 20
"""With more rows than this, residuals are stems unless squares are asked for."""


def _layout(lab: Lab) -> Layout:
    return layout_of(lab.study, lab[AXIS] == "row")


def _is_line(lab: Lab, layout: Layout) -> bool:
    return layout.kind == "curve" and lab.study.design.intercept and lab.study.design.p == 2


def _shown(lab: Lab, layout: Layout) -> Shown:
    objects, squares, leverage = shown_objects(lab), lab[SQUARES], lab[LEVERAGE]
    guess = "guess" in objects
    if squares is None:
        squares = lab.study.design.n <= MOST_SQUARED
    residuals = ("miss" in objects or "e" in objects) and not (
        lab[ELLIPSE] and _is_line(lab, layout)
    )
    best = "y_hat" in objects and (lab[REVEAL] or not guess)
    return Shown(
        guess=guess,
        best=best,
        residuals_shown=(guess or best) and residuals,
        squares=squares and layout.kind != "plane",
        leverage="hat" in lab[PANELS] if leverage is None else leverage,
    )


def _slope(lab: Lab, normal: Normal) -> str:
    """The line of arithmetic that gives the fit's slope from the normal's parameters."""
    operands, slope = [normal.r, normal.sd_y, normal.sd_x], float(lab.study.fit.beta[1])
    layout = "{} × {} ÷ {} {sign} {result}"
    return equation(layout, lambda r, y, x: r * y / x, operands, slope, most=room(lab.state))


def still(lab: Lab) -> Panel:
    layout = _layout(lab)
    shown = _shown(lab, layout)
    can_be_normal = _is_line(lab, layout)
    normal = normal_of(lab.study) if can_be_normal and lab[ELLIPSE] else None
    sideways = layout.kind in ("curve", "groups")
    return Panel(
        {"cloud": figure(lab, layout, shown, normal)},
        {
            **shown._asdict(),
            "kind": layout.kind,
            "residuals": len(layout.moving) * shown.residuals_shown,
            "points": len(layout.drawn),
            "movable": lab[MOVABLE] and layout.kind != "plane",
            "x": layout.titles[0] if sideways else "",
            "can_add": layout.kind == "curve",
            "can_grab": shown.guess and layout.kind in ("curve", "groups", "levels"),
            "can_be_normal": can_be_normal,
            "slope": normal and _slope(lab, normal),
        },
    )


def live(lab: Lab) -> Live:
    layout = _layout(lab)
    alt = lab.t("scatter.alt", n=lab.study.design.n, rss=show(lab.trial.rss))
    moving = moving_marks(lab, layout, _shown(lab, layout))
    return Live(marks={"cloud": moving}, text={"cloud.alt": alt})


def grab(lab: Lab, numbers: Sequence[float]) -> Array:
    return dragged(_layout(lab), lab.study.fit.qr, lab.trial.beta, numbers)


VIEW = View(
    "scatter", still, live, (LEVERAGE, SQUARES, ELLIPSE, MOVABLE, AXIS), grab, pictures_only=True
)
