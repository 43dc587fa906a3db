"""The penalised fit leaving the foot of the perpendicular."""

import math

import numpy as np

from webapp.content.numerals import show
from webapp.drawing import marks, stage
from webapp.drawing.panel import Lab, Live, Panel
from webapp.drawing.stage import ORIGIN
from webapp.views.penalty.setting import Setting

FIGURE = "penalty-scene"


def still(lab: Lab, now: Setting) -> Panel:
    centred, fit = lab.study.design.intercept, now.sweep.fit
    at = stage.frame(lab.study, centred)
    track = np.array([at.y_hat, *(at.place(fit.offset(g)) for g in now.sweep.gammas), ORIGIN])
    drawn = [
        *stage.right_triangle(at, *(("y − ȳ", "ŷ − ȳ") if centred else ("y", "ŷ"))),
        marks.line(track, "good", width=1.5, dash=True),
    ]
    floor = lab.t("projection.slice") if at.is_slice else "col(X)"
    near = [at.place(fit.offset(gamma)) for gamma in (now.gamma, fit.path.at(now.sweep.start))]
    origin = lab.t("projection.to_origin")
    figure = stage.stage(at, drawn, near, track[::8], floor_label=floor, break_label=origin)
    return Panel({FIGURE: figure}, {"slice": at.is_slice})


def live(lab: Lab, now: Setting) -> Live:
    at, fit = stage.frame(lab.study, lab.study.design.intercept), now.sweep.fit
    tip, gap, e = at.place(fit.offset(now.gamma)), math.sqrt(fit.gap(now.gamma)), float(at.y[2])
    angle = f"{math.degrees(math.atan2(e, gap)):.1f}°" if e or gap else show(None)
    moving = [
        marks.area((at.y, at.y_hat, tip), "good", fill=0.12),
        marks.line((ORIGIN, tip), "good", width=2.5),
        marks.line((tip, at.y), "good", width=2.5, dash=True, label=angle if e else "", at=0.4),
        marks.dots((tip,), "good", size=6, label=lab.t(f"penalty.{now.kind}"), name="penalised"),
    ]
    alt = lab.t("penalty.alt.scene", lam=now.lam, gap=gap, angle=angle)
    return Live({FIGURE: moving}, {"penalty.angle": angle, f"{FIGURE}.alt": alt})
