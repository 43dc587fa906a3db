"""Dependent columns: getting there, the many answers once there, and the digits lost on the way."""

from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.params import choice
from webapp.views.singular import blade, digits, swing, walk
from webapp.views.singular.ways import ways_in

FACETS = {"swing": swing, "walk": walk, "digits": digits}
TAB = choice("singular_tab", tuple(FACETS), "")


def _tab(lab: Lab) -> str:
    return lab[TAB] or ("walk" if lab.study.fit.qr.null.size else "swing")


def still(lab: Lab) -> Panel:
    tab = _tab(lab)
    facet = FACETS[tab].still(lab)
    values = {
        "tab": tab,
        "column": blade.chosen(lab),
        "columns": blade.turnable(lab.study),
        "ways": ways_in(lab) if tab == "walk" else {},
    }
    return Panel(facet.figures, {**values, **facet.values})


def live(lab: Lab) -> Live:
    result: Live = FACETS[_tab(lab)].live(lab)
    return result


VIEW = View("singular", still, live, (TAB, blade.COLUMN, swing.ANGLE, walk.DEPENDENT, digits.POWER))
