"""Error on held-out rows against λ, beside the error on the rows fitted."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.penalty import Folds, Validation, fit_folds
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.drawing.panel import Lab, Live, Panel
from webapp.state.params import flag
from webapp.state.study import Study, derived
from webapp.views.penalty.setting import Setting, sweep_of

FIGURE = "penalty-validation"
BEST = flag("penalty_best", True)
"""Whether the curves and their minimum are shown. A lesson hides them while the learner
searches."""
LEAST_ROWS = 3
ROUNDING = 1e-20
HEADROOM = 3
"""The axis stops at this multiple of the error of predicting with no slopes."""


@dataclass(frozen=True, eq=False)
class Curves:
    folds: Folds
    held_out: Validation
    unpenalised: float
    """The cross-validated error as λ → 0."""
    training: Array
    height: Axis


def _mean_square(study: Study, error: float) -> float:
    """The held-out error, or 0 if the fit is exact and the error is only rounding."""
    return 0.0 if not study.fit.rss and error < ROUNDING * study.scales.reach**2 else float(error)


@derived
def _curves(study: Study, kind: str, standardize: bool) -> Curves:
    design, sweep = study.design, sweep_of(study, kind, standardize)
    folds = fit_folds(design.X, design.y, design.intercept, kind, standardize)
    found = folds.validate(np.append(10**sweep.powers, 0))
    held_out = Validation(found.folds, found.error[:-1], found.se[:-1])
    training = (study.fit.rss + np.array([sweep.fit.gap(g) for g in sweep.gammas])) / design.n
    tops = np.fmin(held_out.error + held_out.se, HEADROOM * held_out.error[-1])
    height = axis("", 0, tops, training, pad=0.03)
    return Curves(folds, held_out, _mean_square(study, found.error[-1]), training, height)


def still(lab: Lab, now: Setting) -> Panel:
    if lab.study.design.n < LEAST_ROWS:
        return Panel(values={"folds": 0})
    curves, powers = _curves(lab.study, now.kind, now.standardize), now.sweep.powers
    error, se, height = curves.held_out.error, curves.held_out.se, curves.height
    best = int(np.argmin(np.nan_to_num(error, nan=np.inf)))
    edges = np.fmin(np.append(error + se, (error - se)[::-1]), 2 * height.high)
    drawn = [
        marks.area(points(np.append(powers, powers[::-1]), edges), "e", fill=0.12),
        marks.line(points(powers, error), "e", width=2.4, label=lab.t("penalty.held_out"), at=0.15),
        marks.line(
            points(powers, curves.training),
            "fit",
            width=2.4,
            dash=True,
            label=lab.t("penalty.training"),
            at=0.15,
        ),
        marks.dots([(powers[best], error[best])], "e", size=7, hollow=True, width=2),
    ]
    y = Axis(lab.t("penalty.mean_square"), height.low, height.high, height.ticks)
    values = {
        "folds": curves.held_out.folds,
        "best": f"{10 ** powers[best]:.3g}" if error[best] < curves.unpenalised else "0",
        "least": min(float(error[best]), curves.unpenalised),
        "unpenalised": curves.unpenalised,
    }
    return Panel({FIGURE: Chart(now.axis, y, drawn if lab[BEST] else [])}, values)


def live(lab: Lab, now: Setting) -> Live:
    if lab.study.design.n < LEAST_ROWS:
        return Live()
    curves = _curves(lab.study, now.kind, now.standardize)
    error = _mean_square(lab.study, curves.folds.validate([now.lam]).error[0])
    training = (lab.study.fit.rss + now.sweep.fit.gap(now.gamma)) / lab.study.design.n
    names = ["" if lab[BEST] else lab.t(f"penalty.{key}") + " " for key in ("held_out", "training")]
    labels = names[0] + show(error, 3), names[1] + show(training, 3)
    # An error off the scale is drawn at its top, so that its number can still be read.
    height = min(error, curves.height.high - 0.03 * (curves.height.high - curves.height.low))
    moving = [
        now.cursor(curves.height),
        marks.dots([(now.power, height)], "e", size=5, label=labels[0], name="penalised"),
        marks.dots([(now.power, training)], "fit", size=5, label=labels[1]),
    ]
    alt = lab.t(
        "penalty.alt.validation", lam=now.lam, error=show(error, 3), training=show(training, 3)
    )
    return Live({FIGURE: moving}, {f"{FIGURE}.alt": alt})
