"""Residuals against fitted values, a normal Q-Q plot, and leverage with Cook's distance."""

import math
from typing import Any

import numpy as np

from ols_lab.inference.influence import beta_without
from webapp.content.numerals import digits_to_tell, show
from webapp.drawing.arithmetic import equation, room
from webapp.drawing.chosen import choose_row
from webapp.drawing.panel import Inapplicable, Lab, Panel, View
from webapp.state.params import row
from webapp.state.study import dataset_of
from webapp.views.diagnostics import plots
from webapp.views.diagnostics.by_row import diagnostics_of, largest
from webapp.views.diagnostics.plots import PLOT

PLOTS = {"residuals": plots.residuals, "qq": plots.qq, "leverage": plots.leverage}
ROW = row("diagnostics_row")
QUARTET = {f"anscombe-{k}": name for k, name in enumerate(("I", "II", "III", "IV"), 1)}
MOST_LISTED = 25


def _table_row(lab: Lab, i: int) -> dict[str, Any]:
    """The numbers that the table lists for the observation at index i."""
    study, influence = lab.study, diagnostics_of(lab.study).influence
    return {
        "row": int(study.design.rows[i]),
        "y": study.design.y[i],
        "e": influence.e[i],
        "h": study.summary.leverage[i],
        "one_minus_h": influence.one_minus_h[i],
        "r": influence.standardised[i],
        "cook": influence.cook[i],
        "deleted": influence.deleted[i],
    }


def _worked(lab: Lab, line: dict[str, Any]) -> list[str]:
    """The row's r and D, worked out in TeX."""
    sigma, rank, most = lab.study.summary.sigma, lab.study.fit.qr.rank, room(lab.state)
    if not (line["one_minus_h"] and sigma and rank):
        return []
    r = equation(
        r"\dfrac{{{}}}{{{}\sqrt{{1-{}}}}} {sign} {result}",
        lambda e, sigma, h: e / sigma / math.sqrt(1 - h),
        [line["e"], sigma, line["h"]],
        line["r"],
        3,
        most,
        tex=True,
    )
    cook = equation(
        r"\dfrac{{({})^2}}{{{}}}\,\dfrac{{{}}}{{1-{}}} {sign} {result}",
        lambda r, rank, h, _: r**2 / rank * h / (1 - h),
        [line["r"], rank, line["h"], line["h"]],
        line["cook"],
        3,
        most,
        tex=True,
    )
    return [
        rf"r = \dfrac{{\E}}{{\hat\sigma\sqrt{{1-h}}}} = {r}",
        rf"D = \dfrac{{r^2}}{{\operatorname{{rank}}X}}\,\dfrac{{h}}{{1-h}} = {cook}",
    ]


def _most_moved(lab: Lab, i: int) -> dict[str, str] | None:
    """The coefficient that leaving the row out moves by the most standard errors; a slope, if any
    is unique."""
    study = lab.study
    before, after = study.fit.beta, beta_without(study.fit, diagnostics_of(study).influence, i)
    shifts = np.abs(after - before) / study.summary.classical_se
    if study.design.intercept and np.isfinite(shifts[1:]).any():
        shifts[0] = 0
    (j,) = largest(shifts, 1)
    if not shifts[j] > 1e-9:
        return None
    digits = digits_to_tell(before[j], abs(after[j] - before[j]))
    ends = {"before": show(before[j], digits), "after": show(after[j], digits)}
    return {"name": lab.label(study.design.names[j]), **ends}


def still(lab: Lab) -> Panel:
    if not lab.study.fit.rss:
        raise Inapplicable("diagnostics.exact", {"diagnostics.example": {"dataset": "anscombe-2"}})
    design, by_row, dataset = lab.study.design, diagnostics_of(lab.study), dataset_of(lab.state)
    selected, note = choose_row(design, lab[ROW], int(by_row.ranked[0]))
    spread = float(np.ptp(design.y)) or 1.0
    listed = by_row.ranked[:MOST_LISTED].tolist()
    charts = {
        f"diagnostics-{name}": plot(lab, selected)
        for name, plot in PLOTS.items()
        if lab[PLOT] in ("all", name)
    }
    return Panel(
        {name: figure for name, (figure, _) in charts.items()},
        {
            "plot": lab[PLOT],
            "plots": [(name, lab.t(f"diagnostics.plot.{name}")) for name in PLOT.options],
            "alts": {name: alt for name, (_, alt) in charts.items()},
            "lines": [_table_row(lab, i) for i in [selected] * (selected not in listed) + listed],
            "selected": _table_row(lab, selected),
            "note": note,
            "worked": _worked(lab, _table_row(lab, selected)),
            "y_digits": max(5, digits_to_tell(float(np.abs(design.y).max()), spread / 100)),
            "moved": _most_moved(lab, selected),
            "pinned": not by_row.influence.one_minus_h.all(),
            "drawn": len(np.union1d(by_row.drawn, selected)),
            "quartet": QUARTET,
            "example": dataset.name if dataset else "",
        },
    )


VIEW = View("diagnostics", still, None, (PLOT, ROW))
