"""Each coefficient against λ."""

import numpy as np

from webapp.content.language import shorten
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.drawing.panel import Lab, Live, Panel
from webapp.state.study import Study, derived
from webapp.views.penalty.setting import Setting, round_to_draw, sweep_of

FIGURE = "penalty-paths"
MOST_NAMED = 6


@derived
def _heights(study: Study, kind: str, standardize: bool) -> Axis:
    return axis("", sweep_of(study, kind, standardize).gammas, 0)


def still(lab: Lab, now: Setting) -> Panel:
    design, sweep = lab.study.design, now.sweep
    height = _heights(lab.study, now.kind, now.standardize)
    curves = round_to_draw(sweep.gammas.T, height.high - height.low)
    named, others = sweep.order[:MOST_NAMED], sweep.order[MOST_NAMED:]
    drawn = [
        marks.series("λ", round_to_draw(sweep.powers, 1)),
        *(marks.series(f"γ{k}", curve) for k, curve in enumerate(curves)),
        marks.line(points(sweep.powers[[0, -1]], 0), "muted", width=1),
    ]
    for k in others:
        drawn.append(marks.line(("λ", f"γ{k}"), "muted", width=1, alpha=0.4, col=design.slopes[k]))
    for rank, k in enumerate(named):
        j = design.slopes[k]
        style = {"label": shorten(lab.label(design.names[j]), 16), "at": 0.05 + 0.07 * (rank % 3)}
        drawn.append(marks.line(("λ", f"γ{k}"), lab.colour(j), width=2.4, col=j, **style))
    title = lab.t("penalty.scaled_slope" if now.standardize else "penalty.slope")
    figure = Chart(now.axis, Axis(title, height.low, height.high, height.ticks), drawn)
    return Panel({FIGURE: figure}, {"named": len(named)})


def live(lab: Lab, now: Setting) -> Live:
    design, order = lab.study.design, now.sweep.order
    moving = [now.cursor(_heights(lab.study, now.kind, now.standardize))]
    moving += [
        marks.dots([(now.power, now.gamma[k])], lab.colour(design.slopes[k]), size=4.5)
        for k in order[:MOST_NAMED]
    ]
    beta = now.sweep.fit.beta(now.gamma).tolist()
    text = {f"penalty.beta{j}": show(value) for j, value in enumerate(beta)}
    text[f"{FIGURE}.alt"] = lab.t(
        "penalty.alt.paths",
        lam=now.lam,
        used=int(np.count_nonzero(now.gamma)),
        count=len(order),
        name=lab.label(design.names[design.slopes[int(np.abs(now.gamma).argmax())]]),
    )
    return Live(marks={FIGURE: moving}, text=text)
