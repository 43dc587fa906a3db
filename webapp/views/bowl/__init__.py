"""RSS over two coefficients, as contours and as a surface, with the learner's β on both."""

from ols_lab import limits
from ols_lab.geometry.bowl import Standing, stand
from ols_lab.model.terms import parse_term
from webapp.content.numerals import digits_to_tell, show
from webapp.content.rounding import round_step
from webapp.drawing.figure import Figure
from webapp.drawing.panel import Changes, Inapplicable, Lab, Live, Panel, View
from webapp.state.params import choice, flag, integer
from webapp.state.study import open_table
from webapp.views.bowl import pictures
from webapp.views.bowl.terrain import Terrain, terrain_of

PICTURE = choice("bowl_picture", ("both", "contours", "surface"), "both")
ACROSS = integer("bowl_x", None, 0, limits.COLUMNS, "table")
UP = integer("bowl_y", None, 0, limits.COLUMNS, "table")
OTHERS = choice("bowl_others", ("best", "held"), "")
HESSIAN = flag("bowl_axes", True)
EQUAL = flag("bowl_equal", None, "table")
STEPS_PER_HALF_FRAME = 250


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


def _ground(lab: Lab) -> tuple[Terrain, Standing]:
    """The others follow by default, unless they could undo any move and leave a level floor."""
    pair = _pair(lab)
    ground = terrain_of(lab.study, pair, lab[OTHERS] == "held", lab[EQUAL])
    if not (ground.bowl.rank or lab[OTHERS]):
        ground = terrain_of(lab.study, pair, True, lab[EQUAL])
    return ground, stand(lab.study.fit, ground.bowl, lab.trial)


def _filling(lab: Lab, ground: Terrain) -> Terrain:
    """The surface always fills its box, whatever the contours' scales."""
    return terrain_of(lab.study, _pair(lab), ground.bowl.held, False)


def _centring(lab: Lab, ground: Terrain) -> tuple[str, Changes] | None:
    """The button that centres every plain predictor or undoes that, where it changes the bowl."""
    design, table = lab.study.design, open_table(lab.state)
    if not design.intercept or not (0 in ground.bowl.pair or ground.bowl.held):
        return None
    columns: dict[str, dict[str, str]] = {"plain": {}, "centred": {}}
    for term in design.terms:
        first, *more = parse_term(term, table)
        if not more and first.column and first.column.kind != "text":
            columns.get(first.operation, {})[term] = first.column.name
    centred = {term: f"centred({name})" for term, name in columns["plain"].items()}
    if not (renamed := centred or columns["centred"]):
        return None
    changes = {"y": design.response, "x": [renamed.get(term, term) for term in design.terms]}
    return "bowl.centre" if centred else "bowl.uncentre", changes


def _steps(ground: Terrain) -> list[float]:
    return [round_step(half / STEPS_PER_HALF_FRAME) for half in ground.half.tolist()]


def still(lab: Lab) -> Panel:
    ground, at = _ground(lab)
    bowl, figures = ground.bowl, dict[str, Figure]()
    if lab[PICTURE] != "surface":
        figures["bowl-contours"] = pictures.contours(lab, ground, at, lab[HESSIAN])
    if lab[PICTURE] != "contours":
        figures["bowl-surface"] = pictures.surface(lab, _filling(lab, ground), at)
    steep, shallow = ground.curvatures.tolist()
    return Panel(
        figures,
        {
            "picture": lab[PICTURE],
            "bowl": bowl,
            "equal": ground.equal,
            "hessian": lab[HESSIAN],
            "coefficients": [(j, pictures.coefficient(lab, j)) for j in range(lab.study.design.p)],
            "centring": _centring(lab, ground),
            "steep": steep,
            "shallow": shallow,
            "ratio": steep**0.5 / shallow**0.5 if shallow else None,
            "aligned": bool(abs(bowl.T[0, 1]) <= 1e-9 * bowl.T[1, 1]),
            "handle": {
                "pair": bowl.pair,
                "held": bowl.held,
                "directions": bowl.directions,
                "steps": _steps(ground),
            },
        },
    )


def live(lab: Lab) -> Live:
    ground, at = _ground(lab)
    moving = Live()
    if lab[PICTURE] != "surface":
        moving.marks["bowl-contours"] = pictures.on_contours(lab, ground, at, lab[HESSIAN])
    if lab[PICTURE] != "contours":
        moving.marks["bowl-surface"] = pictures.on_surface(lab, _filling(lab, ground), at)
    moving.marks["bowl"] = [pictures.next_step(ground, at)]
    pairs = zip(at.theta.tolist(), _steps(ground), strict=True)
    level = at.rise <= pictures.ARRIVED * ground.rim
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
