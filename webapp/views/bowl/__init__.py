"""RSS over two coefficients, as contours and as a surface, with the learner's β on both."""

import math

from ols_lab import limits
from ols_lab.geometry.bowl import Position, position_in
from ols_lab.model.terms import centred_column, parse_term, plain_column
from webapp.content.numerals import digits_to_tell, show
from webapp.content.rounding import round_step
from webapp.drawing.arithmetic import choose_digits, room
from webapp.drawing.chosen import choose_column
from webapp.drawing.figure import Figure
from webapp.drawing.panel import Changes, Inapplicable, Lab, Live, Panel, View
from webapp.state.params import choice, flag, integer
from webapp.views.bowl import pictures
from webapp.views.bowl.layout import Layout, layout_of

PICTURE = choice("bowl_picture", ("both", "contours", "surface"), "both")
ACROSS = integer("bowl_x", None, 0, limits.COLUMNS, "table")
UP = integer("bowl_y", None, 0, limits.COLUMNS, "table")
OTHERS = choice("bowl_others", ("best", "held"), "")
HESSIAN = flag("bowl_axes", True)
EQUAL = flag("bowl_equal", None, "table")
STEPS_PER_HALF_FRAME = 250
"""A drag or a key moves a coefficient in round steps, about this many to half the picture."""
NARROW = 50
"""A valley that is drawn this many times as long as it is wide is too narrow to aim at."""


def _pair(lab: Lab) -> tuple[int, int]:
    """The two columns asked for; by default the first two slopes, if there are two."""
    design = lab.study.design
    if design.p < 2:
        remedies: dict[str, Changes] = {"bowl.add_intercept": {"intercept": "1"}}
        remedies = {} if design.intercept else remedies
        raise Inapplicable("bowl.too_few", {**remedies, "bowl.example": {"dataset": "five-points"}})
    usual = design.slopes[:2] if len(design.slopes) > 1 else range(2)
    j, k = (j if j is not None and j < design.p else None for j in (lab[ACROSS], lab[UP]))
    if j is None:
        j = next(other for other in usual if other != k)
    if k is None or k == j:
        k = next(other for other in reversed(usual) if other != j)
    return j, k


def _layout(lab: Lab) -> tuple[Layout, Position]:
    """The layout of the bowl, and where the learner's β stands in it.

    By default the other coefficients are refitted as the two move. If that would undo every move
    and leave RSS flat, they are held instead.
    """
    pair = _pair(lab)
    layout = layout_of(lab.study, pair, lab[OTHERS] == "held", lab[EQUAL])
    if not (layout.bowl.rank or lab[OTHERS]):
        layout = layout_of(lab.study, pair, True, lab[EQUAL])
    return layout, position_in(lab.study.fit, layout.bowl, lab.trial)


def _surface_layout(lab: Lab, layout: Layout) -> Layout:
    """The layout for the surface, which fills its box even when the contours have equal scales."""
    return layout_of(lab.study, _pair(lab), layout.bowl.held, False)


def _centring(lab: Lab, layout: Layout) -> tuple[str, Changes] | None:
    """The text key and the changes of a button that centres every plain predictor, or undoes that.
    It is None where centring would not change the bowl."""
    design, table = lab.study.design, lab.table
    if not design.intercept or not (0 in layout.bowl.pair or layout.bowl.held):
        return None
    centred, uncentred = {}, {}
    for text in design.terms:
        term = parse_term(text, table)
        if (name := plain_column(term)) and not term[0].levels:
            centred[text] = f"centred({name})"
        elif name := centred_column(term):
            uncentred[text] = name
    if not (renamed := centred or uncentred):
        return None
    changes = {"y": design.response, "x": [renamed.get(term, term) for term in design.terms]}
    return "bowl.centre" if centred else "bowl.uncentre", changes


def _steps(layout: Layout) -> list[float]:
    return [round_step(half / STEPS_PER_HALF_FRAME) for half in layout.half.tolist()]


def still(lab: Lab) -> Panel:
    layout, at = _layout(lab)
    bowl, figures = layout.bowl, dict[str, Figure]()
    if lab[PICTURE] != "surface":
        figures["bowl-contours"] = pictures.contours(lab, layout, at, lab[HESSIAN])
    if lab[PICTURE] != "contours":
        figures["bowl-surface"] = pictures.surface(lab, _surface_layout(lab, layout), at)
    (steep, shallow), design = layout.curvatures.tolist(), lab.study.design
    ratio = steep**0.5 / shallow**0.5 if shallow else math.nan
    narrow = bowl.rank > 0 and layout.steepness[0] > NARROW * layout.steepness[1]
    chosen = zip((lab[ACROSS], lab[UP]), bowl.pair, strict=True)
    return Panel(
        figures,
        {
            "picture": lab[PICTURE],
            "bowl": bowl,
            "equal": layout.equal,
            "hessian": lab[HESSIAN],
            "coefficients": [(j, pictures.coefficient(lab, j)) for j in range(lab.study.design.p)],
            "centring": _centring(lab, layout),
            "steep": steep,
            "shallow": shallow,
            "ratio": ratio if shallow else None,
            "digits": choose_digits(
                lambda a, b: math.sqrt(a / b), [steep, shallow], ratio, 3, room(lab.state)
            ),
            "narrow": narrow,
            "notes": [choose_column(design, asked, [j], j)[1] for asked, j in chosen],
            "aligned": bool(abs(bowl.T[0, 1]) <= 1e-9 * bowl.T[1, 1]),
            "handle": {
                "pair": bowl.pair,
                "held": bowl.held,
                "directions": bowl.directions,
                "steps": _steps(layout),
                "valley": layout.axes[1] * layout.half if narrow else None,
            },
        },
    )


def live(lab: Lab) -> Live:
    layout, at = _layout(lab)
    moving = Live()
    if lab[PICTURE] != "surface":
        moving.marks["bowl-contours"] = pictures.on_contours(lab, layout, at, lab[HESSIAN])
    if lab[PICTURE] != "contours":
        moving.marks["bowl-surface"] = pictures.on_surface(lab, _surface_layout(lab, layout), at)
    moving.marks["bowl"] = pictures.targets(layout, at)
    pairs = zip(at.theta.tolist(), _steps(layout), strict=True)
    level = at.rise <= pictures.ARRIVED * layout.rim
    where = lab.t(
        "bowl.alt",
        theta=[show(value, digits_to_tell(value, step)) for value, step in pairs],
        rss=lab.trial.rss,
        gradient=[show(0 if level else slope, 3) for slope in at.gradient.tolist()],
    )
    for name in ("contours", "surface"):
        moving.text[f"bowl-{name}.alt"] = lab.t(f"bowl.alt_{name}") + where
    return moving


VIEW = View("bowl", still, live, (PICTURE, ACROSS, UP, OTHERS, HESSIAN, EQUAL))
