"""Two equations in three unknowns. Each is a plane of β, and they meet in the line of solutions."""

import math
from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from webapp.drawing import marks
from webapp.drawing.box import boxed
from webapp.drawing.figure import Space, axis
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.state.study import Study

FIGURE = "singular-line"
ORIGIN = np.zeros(3)
PLANE_COLOURS = ("c1", "c2")
PLANE_WIDTH = 0.4
"""As a share of the line's length."""


def applies(study: Study) -> bool:
    return (study.design.n, study.design.p, study.fit.qr.rank) == (2, 3, 2)


def half_length(study: Study) -> float:
    """Of the part of the line that is drawn, which has the shortest solution in its middle."""
    return 1.5 * math.hypot(*study.fit.beta) or 1.0


def _unit(vector: Array) -> Array:
    scaled = vector / np.abs(vector).max()
    return np.asarray(scaled / math.hypot(*scaled))


def _along(study: Study) -> Array:
    return half_length(study) * _unit(study.fit.qr.null[:, 0])


def still(lab: Lab) -> Space:
    """The three axes have one scale, so the right angle at the shortest solution is true."""
    design, best, along = lab.study.design, lab.study.fit.beta, _along(lab.study)
    contents, held = [], [ORIGIN, lab.trial.beta]
    for row, x, colour in zip(design.rows.tolist(), design.X, PLANE_COLOURS, strict=True):
        across = PLANE_WIDTH * np.cross(_unit(x), along)
        corners = [best + a * along + b * across for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
        highest = max(corners[:2] if len(held) == 2 else corners[2:], key=lambda point: point[2])
        contents += [
            marks.area(corners, colour, fill=0.18, width=1),
            marks.label(highest, lab.t("singular.fits_row", row=row), colour),
        ]
        held += corners
    solutions = [best - along, best + along]
    contents += [
        marks.line(solutions, "fit", width=3.5, label=lab.t("singular.all_best"), at=0.15)
        | {"name": "solutions"},
        marks.line([ORIGIN, best], "muted", width=1.5, dash=True),
        *[marks.right_angle(best, ORIGIN, solutions[1], "muted")] * bool(best.any()),
        marks.dots([ORIGIN], "muted", size=3.5, label="0"),
        marks.dots([best], "fit", size=5, label=lab.t("singular.shortest"), name="shortest"),
    ]
    names = (lab.t.beta(j, design.intercept) for j in range(3))
    x, y, z = (
        axis(name, ends, ticks=4) for name, ends in zip(names, np.transpose(held), strict=True)
    )
    # Seen a little off square, the line is long on the screen and neither plane is edge-on.
    azimuth = math.degrees(math.atan2(along[1], along[0])) % 180 - 125
    size = half_length(lab.study)
    return replace(boxed(x, y, z, contents, azimuth), units=(size, size, size))


def live(lab: Lab) -> list[Mark]:
    """The learner's β, and the line on which the walk carries it."""
    beta, along = lab.trial.beta, _along(lab.study)
    middle = beta - (beta @ _unit(along)) * _unit(along)
    return [
        marks.line([middle - along, middle + along], "trial", width=1.5, dash=True),
        marks.dots([beta], "trial", size=6, label="β", name="walker"),
    ]
