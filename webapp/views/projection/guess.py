"""What moves in the projection: the learner's Xβ, and the β that a drag of it asks for."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.geometry.frame import Frame
from ols_lab.problems import Problem
from webapp.content.language import shorten
from webapp.drawing import marks, stage
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.drawing.stage import ORIGIN
from webapp.state.page import BETA
from webapp.views.projection.options import BEHIND, Options, options_of
from webapp.views.projection.scene import (
    MOST_COLUMNS,
    column_arrows,
    column_coordinates,
    column_tips,
    row_axes,
)

FARTHEST = 1e120
MOMENT = {"name": "moment", "width": 3, "fill": 0.3, "label": "90°", "at": 0.3, "side": (-1, 0)}
"""The style in which the right angle is stressed when Xβ arrives at ŷ."""


def has_arrived(lab: Lab, at: Frame) -> bool:
    """Whether Xβ is ŷ: RSS is the least to six digits, or the fit is exact but for rounding."""
    return lab.trial.gap <= 1e-6 * lab.trial.rss or (
        not at.y[2] and lab.trial.gap <= (1e-13 * at.y[0]) ** 2
    )


def _steps(lab: Lab, options: Options, tip: Any) -> list[Mark]:
    """Xβ as one column's multiple and then the other's, head to tail."""
    study, design = lab.study, lab.study.design
    columns = design.X.T if options.literal else column_tips(study, options.centred)
    knee = np.asarray(tip) - lab.trial.beta[1] * columns[1]
    first, second = (
        f"{lab.t.beta(j, design.intercept)}·{shorten(lab.label(name), 10)}"
        for j, name in enumerate(design.symbols)
    )
    style = {"width": 1.8, "dash": True, "at": 0.6, "only": "far"}
    return [
        marks.line(
            (ORIGIN, knee), lab.colour(0), label="" if options.centred else first, col=0, **style
        ),
        marks.line((knee, tip), lab.colour(1), label=second, col=1, **style),
    ]


def moving_marks(lab: Lab, at: Frame, options: Options) -> list[Mark]:
    study, trial, shown = lab.study, lab.trial, options.objects
    side = -1 if at.is_slice and lab[BEHIND] and lab[BETA] else 1
    along, across, _ = at.place(trial.offset)
    y, y_hat, tip = at.y.tolist(), at.y_hat.tolist(), [along, side * across, 0.0]
    moving: list[Mark] = []
    if options.literal:
        y, y_hat, tip = study.design.y, study.fit.y_hat, (study.design.X @ trial.beta).tolist()
    elif at.is_slice and "columns" in shown:
        columns = column_coordinates(study, options.centred)[:, :MOST_COLUMNS]
        shadows = (at.shadows(columns, trial.offset) * (1, side, 1)).tolist()
        moving = column_arrows(lab, shadows, "({})", width=1.2, dash=True, only="far")
    if "steps" in shown and study.design.p == 2:
        moving += _steps(lab, options, tip)
    if "numbers" in shown and study.design.n == 3 and not (options.literal or options.centred):
        moving += row_axes(lab)
    if "guess" not in shown:
        return moving

    name = "Xβ − ȳ" if options.centred else "Xβ"
    dot = marks.dots((tip,), "trial", name="trial", handle=lab.t("projection.handle"))
    if "y_hat" in shown and has_arrived(lab, at):
        if "angle" in shown and study.fit.rss and at.rank:
            behind = ORIGIN if options.literal and at.y_hat[0] else (y_hat[0] - y[2], 0, 0)
            moving.append(marks.right_angle(y_hat, behind, y, "e", **MOMENT))
        label = f"{name} = ŷ − ȳ" if options.centred else f"{name} = ŷ"
        words = {"label": label, "note": lab.t("projection.note.y_hat"), "hides": "y_hat"}
        ripple = marks.dots((tip,), "fit", size=5, hollow=True, name="ripple")
        return [*moving, ripple, dot | words | {"size": 4, "colour": "fit", "side": (1, 1)}]
    if "gap" in shown and "y_hat" in shown:
        moving.append(marks.area((y, y_hat, tip), "trial", fill=0.12))
        moving.append(marks.line((y_hat, tip), "trial", width=2, label="Xβ − ŷ", at=0.5))
        if study.fit.rss:
            moving.append(marks.right_angle(y_hat, tip, y, "trial", size=13, fill=0))
    if "miss" in shown:
        label = "y − Xβ" if "gap" in shown or "numbers" in shown else ""
        moving.append(marks.line((tip, y), "trial", width=2.2, dash=True, label=label, at=0.4))
    note = lab.t("projection.note.guess")
    return [*moving, dot | {"size": 8, "label": name, "note": note, "side": (0, 1)}]


def grab(lab: Lab, numbers: Sequence[float]) -> Array:
    """The β whose Xβ is drawn nearest a point, given by its three coordinates. On a slice, a fourth
    number is negative if Xβ lay behind ŷ when the drag began."""
    if len(numbers) not in (3, 4) or not all(abs(number) < FARTHEST for number in numbers):
        raise Problem("beta_too_far")
    fit, options = lab.study.fit, options_of(lab)
    if not fit.qr.rank:
        return lab.trial.beta
    if options.literal:
        offset = (np.array(numbers[:3]) - fit.y_hat) @ fit.qr.Q
        offset *= np.linalg.norm(offset) > 1e-14 * np.linalg.norm(fit.y_hat)
    else:
        at = stage.frame(lab.study, options.centred)
        side = -1 if at.is_slice and min(numbers[3:], default=1) < 0 else 1
        offset = at.offset_at(numbers[0], side * numbers[1], lab.trial.offset)
    # Where β is not unique, the part of it that does not move Xβ stays as it was.
    idle = lab.trial.beta - fit.qr.shortest(lab.trial.beta)
    return np.asarray(fit.beta + fit.qr.solve(offset) + idle)
