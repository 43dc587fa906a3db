"""Dependent columns, in three tabs. `swing` turns a column until it is dependent, `walk` moves β
along the line of equally good solutions, and `digits` shows the accuracy lost near dependence."""

from webapp.drawing.chosen import choose_column
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.params import choice
from webapp.views.singular import column, digits, swing, walk
from webapp.views.singular.ways import BEFORE, way_back, ways_in

FACETS = {"swing": swing, "walk": walk, "digits": digits}
TAB = choice("singular_tab", tuple(FACETS), "")


def _tab(lab: Lab) -> str:
    return lab[TAB] or ("walk" if lab.study.fit.qr.null.size else "swing")


def still(lab: Lab) -> Panel:
    tab = _tab(lab)
    facet = FACETS[tab].still(lab)
    turnable, j, note = column.turnable(lab.study), column.chosen(lab), None
    if tab != "walk" and j is not None:
        note = choose_column(lab.study.design, lab[column.COLUMN], turnable, j)[1]
    values: dict[str, object] = {"tab": tab, "column": j, "columns": turnable, "column_note": note}
    if tab == "walk":
        values |= {"ways": ways_in(lab), "way_back": way_back(lab)}
    return Panel(facet.figures, {**values, **facet.values})


def live(lab: Lab) -> Live:
    result: Live = FACETS[_tab(lab)].live(lab)
    return result


PARAMS = (TAB, column.COLUMN, swing.ANGLE, walk.DEPENDENT, digits.POWER, BEFORE)
VIEW = View("singular", still, live, PARAMS)
