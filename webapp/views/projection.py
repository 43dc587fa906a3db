"""y projected onto col(X), with the learner's Xβ beside the foot of the perpendicular."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.trial import try_beta
from ols_lab.geometry.frame import Frame, literal_axes
from webapp.content.language import shorten
from webapp.content.numerals import show, subscript
from webapp.drawing import marks, stage
from webapp.drawing.figure import Space
from webapp.drawing.literal import on_literal_axes
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.drawing.stage import ORIGIN
from webapp.state.params import flag
from webapp.state.study import Study, derived

CENTRED = flag("centred", False)
LITERAL = flag("literal", False)
MOST_SHADOWS = 5


def _options(lab: Lab) -> tuple[bool, bool]:
    """Whether the picture is centred, and whether it is on the literal axes."""
    design = lab.study.design
    literal = lab[LITERAL] and design.n == 3
    return lab[CENTRED] and design.intercept and not literal, literal


@derived
def _columns(study: Study, centred: bool) -> Array:
    """The coordinates of X's columns; the predictors lose their means if the picture does."""
    R = study.fit.qr.R.copy()
    R[:centred, 1:] = 0
    return R


def _column_arrows(lab: Lab, tips: Any, **style: Any) -> list[Mark]:
    names, pattern = lab.study.design.symbols, style.pop("pattern", "{}")
    return [
        marks.arrow(
            ORIGIN, tip, lab.colour(j), label=pattern.format(shorten(names[j], 14)), col=j, **style
        )
        for j, tip in enumerate(tips)
    ]


def _on_own_axes(lab: Lab, at: Frame, scene: Space) -> Space:
    """The scene turned so that each axis is one of the three observations."""
    study, design = lab.study, lab.study.design
    titles = [lab.t("projection.observation", row=int(row)) for row in design.rows]
    held = np.vstack([design.y, study.fit.y_hat, design.X @ study.scales.start, design.X.T])
    scene = on_literal_axes(scene, literal_axes(study.fit, at), titles, held, at.is_slice)
    columns = _column_arrows(lab, design.X.T[:MOST_SHADOWS], width=2)
    return replace(scene, marks=[*scene.marks, *columns])


def _scene(lab: Lab, at: Frame, centred: bool, literal: bool) -> Space:
    study = lab.study
    tips = at.shadows(_columns(study, centred))
    start = at.place(try_beta(study.fit, study.scales.start).offset)
    grid = tips[study.fit.qr.basis] if at.rank == 2 else None
    if literal:
        return _on_own_axes(lab, at, stage.stage(at, stage.right_triangle(at), [start], tips, grid))
    names = ("y − ȳ", "ŷ − ȳ") if centred else ("y", "ŷ")
    triangle = stage.right_triangle(at, *names)
    if at.is_slice:
        return stage.stage(at, triangle, [start], floor_label=lab.t("projection.slice"))
    in_view = [tip for tip in tips if np.linalg.norm(tip) <= 1.3 * np.linalg.norm(at.y)]
    columns = _column_arrows(lab, tips[:MOST_SHADOWS], width=2, only="far")
    return stage.stage(at, [*triangle, *columns], [start], in_view, grid)


def still(lab: Lab) -> Panel:
    centred, literal = _options(lab)
    at = stage.frame(lab.study, centred)
    floor = ("point", "line", "plane", "slice")[min(at.rank, 3)]
    return Panel(
        {"scene": _scene(lab, at, centred, literal)},
        {
            "centred": centred,
            "literal": literal,
            "floor": "space" if literal and at.is_slice else floor,
            "e": float(at.y[2]),
            "shadows": min(lab.study.design.p, MOST_SHADOWS),
        },
    )


def _steps(lab: Lab, centred: bool, literal: bool, tip: Any) -> list[Mark]:
    """Xβ as one column's multiple and then the other's, head to tail."""
    study, beta = lab.study, lab.trial.beta
    columns = study.design.X.T if literal else _tips(study, centred)
    knee = np.asarray(tip) - beta[1] * columns[1]
    first = 1 - study.design.intercept
    names = [
        f"β{subscript(j + first)}·{shorten(name, 10)}"
        for j, name in enumerate(study.design.symbols)
    ]
    style = {"width": 1.5, "dash": True, "at": 0.6, "minor": True, "only": "far"}
    return [
        marks.line(
            (ORIGIN, knee), lab.colour(0), label="" if centred else names[0], col=0, **style
        ),
        marks.line((knee, tip), lab.colour(1), label=names[1], col=1, **style),
    ]


@derived
def _tips(study: Study, centred: bool) -> Array:
    return stage.frame(study, centred).shadows(_columns(study, centred))


def live(lab: Lab) -> Live:
    centred, literal = _options(lab)
    study, trial = lab.study, lab.trial
    at = stage.frame(study, centred)
    y, y_hat, tip = at.y, at.y_hat, at.place(trial.offset)
    moving: list[Mark] = []
    if literal:
        y, y_hat, tip = study.design.y, study.fit.y_hat, (study.design.X @ trial.beta).tolist()
    elif at.is_slice:
        shadows = at.shadows(_columns(study, centred)[:, :MOST_SHADOWS], trial.offset).tolist()
        moving = _column_arrows(
            lab, shadows, pattern="({})", width=1.2, dash=True, minor=True, only="far"
        )
    if study.design.p == 2:
        moving = _steps(lab, centred, literal, tip)
    arrived = trial.gap <= 1e-6 * trial.rss
    moving += [
        marks.area((y, y_hat, tip), "trial", fill=0.1),
        marks.line((y_hat, tip), "trial", width=1.2, alpha=0.7),
        marks.line(
            (tip, y), "trial", width=2.2, dash=True, label="" if arrived else "y − Xβ", at=0.5
        ),
        marks.line((ORIGIN, tip), "trial", width=2, alpha=0.85),
        marks.dots((tip,), "trial", size=6, label="Xβ − ȳ" if centred else "Xβ", name="trial"),
    ]
    if study.fit.rss and not arrived:
        moving.append(marks.right_angle(y_hat, tip, y, "e", alpha=0.55))
    alt = lab.t(
        "projection.alt",
        e=show(math.sqrt(study.fit.rss)),
        gap=show(math.sqrt(trial.gap)),
        slant=show(math.sqrt(trial.rss)),
    )
    return Live(marks={"scene": moving}, text={"scene.alt": alt})


VIEW = View("projection", still, live, (CENTRED, LITERAL))
