"""What stands still in the projection: the floor, the right triangle and X's columns."""

from dataclasses import replace
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.trial import try_beta
from ols_lab.geometry.frame import Frame, literal_axes
from webapp.content.language import shorten
from webapp.content.numerals import show
from webapp.drawing import marks, stage
from webapp.drawing.figure import Space
from webapp.drawing.literal import on_literal_axes
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.drawing.stage import ORIGIN
from webapp.state.study import Study, derived
from webapp.views.projection.options import Options

MOST_COLUMNS = 5
LONGEST_LISTING = 24
"""Of y's entries, in characters, when they are written beside its tip."""
NEEDS = {"triangle": {"y", "y_hat"}, "right-angle": {"angle"}}
"""The objects without which a mark of the right triangle is left out, if not its own name."""


@derived
def column_coordinates(study: Study, centred: bool) -> Array:
    """Of X's columns; the predictors lose their means if the picture does."""
    R = study.fit.qr.R.copy()
    R[:centred, 1:] = 0
    return R


@derived
def column_tips(study: Study, centred: bool) -> Array:
    return stage.frame(study, centred).shadows(column_coordinates(study, centred))


def column_arrows(lab: Lab, tips: Any, pattern: str = "{}", **style: Any) -> list[Mark]:
    names = lab.study.design.symbols
    return [
        marks.arrow(
            ORIGIN,
            tip,
            lab.colour(j),
            label=pattern.format(shorten(lab.label(names[j]), 14)),
            col=j,
            **style,
        )
        for j, tip in enumerate(tips[:MOST_COLUMNS])
    ]


@derived
def _rotation(study: Study) -> Array:
    return literal_axes(study.fit, stage.frame(study, False))


def row_axes(lab: Lab) -> list[Mark]:
    """For three rows: each row's own axis, as far as its y. It is drawn while the row is lit."""
    design = lab.study.design
    tips = (_rotation(lab.study) * design.y).T
    style = {"width": 2, "dash": True, "plain": True, "only": "lit"}
    return [
        marks.arrow(ORIGIN, tip, "c2", label=_axis_title(lab, row), row=row, **style)
        for row, tip in zip(design.rows.tolist(), tips.tolist(), strict=True)
    ]


def _axis_title(lab: Lab, row: int) -> str:
    return lab.t("projection.observation", row=row)


def _y_note(lab: Lab) -> str:
    """A short y is written out, which shows that the one arrow holds all the observations."""
    y = lab.study.design.y
    if len(y) <= 8:
        listing = ", ".join(show(value, 12) for value in y.tolist())
        if len(listing) <= LONGEST_LISTING:
            return f"= ({listing})"
    return lab.t("projection.note.y", n=len(y))


def _triangle(lab: Lab, at: Frame, options: Options) -> list[Mark]:
    """Those parts of the right triangle that are asked for, each with a few words."""
    shown, centred = set(options.objects), options.centred
    y, y_hat = ("y − ȳ", "ŷ − ȳ") if centred else ("y", "ŷ")
    parts = stage.right_triangle(at, y, y_hat)
    if not at.y[2] and "y_hat" not in shown:
        parts = [{**parts[0], "label": y, "colour": "y"}]
    # Shown alone, y is there to be read off the axes, so its entries are not given away.
    notes = {} if centred or shown == {"y"} else {"y": _y_note(lab)}
    if not options.literal:
        notes |= {name: lab.t(f"projection.note.{name}") for name in ("y_hat", "e")}
    anchors = [marks.anchor(ORIGIN, "origin")]
    anchors += [marks.anchor(getattr(at, name), name) for name in ("y", "y_hat") if name in shown]
    origin = marks.dots([ORIGIN], "y", size=3, label="ȳ" if centred else "0", side=(-1, 0))
    return [
        *anchors,
        *(
            {**mark, "note": notes.get(mark["name"])}
            for mark in parts
            if NEEDS.get(mark["name"], {mark["name"]}) <= shown
        ),
        {**origin, "plain": True, "ink": "muted"},
    ]


def scene_of(lab: Lab, at: Frame, options: Options) -> Space:
    study, design, shown = lab.study, lab.study.design, options.objects
    contents = _triangle(lab, at, options)
    tips, held, grid = column_tips(study, options.centred), [], None
    if not at.is_slice and ("columns" in shown or "steps" in shown):
        grid = tips[study.fit.qr.basis] if at.rank == 2 else None
        held = [tip for tip in tips if np.linalg.norm(tip) <= 1.3 * np.linalg.norm(at.y)]
    if "columns" in shown and not (at.is_slice or options.literal):
        contents = column_arrows(lab, tips, width=3, only="far") + contents
    scene = stage.stage(
        at,
        contents,
        [at.place(try_beta(study.fit, study.scales.start).offset)],
        held,
        grid,
        floor_label=lab.t("projection.slice") if at.is_slice else "col(X)",
        floor_note=""
        if at.is_slice or options.literal or grid is not None
        else lab.t("projection.note.floor"),
        break_label=lab.t("projection.to_origin"),
    )
    if "floor" not in shown:
        scene = replace(scene, marks=contents)
    if "columns" in shown or "steps" in shown:
        # These lie near the origin, so the whole picture is worth a shorter e.
        (whole,), (close,) = scene.cameras["whole"], scene.cameras["triangle"]
        auto = [replace(whole, needs=(close.needs[0], close.needs[1] / 3)), close]
        scene = replace(scene, cameras={**scene.cameras, "auto": auto})
    if "y_hat" not in shown:
        # Zooming closes in on the first two points that a camera keeps, so ŷ may not be one.
        cameras = {
            name: [replace(c, keep=np.vstack([at.y, c.keep])) for c in choices]
            for name, choices in scene.cameras.items()
        }
        scene = replace(scene, cameras=cameras)
    if not options.literal:
        return scene
    titles = {row: _axis_title(lab, row) for row in design.rows.tolist()}
    vectors = np.vstack([design.y, study.fit.y_hat, design.X @ study.scales.start, design.X.T])
    scene = on_literal_axes(scene, _rotation(study), titles, vectors, at.is_slice)
    columns = column_arrows(lab, design.X.T, width=3) if "columns" in shown else []
    return replace(scene, marks=[*scene.marks, *columns])
