"""Two equations in three unknowns. Each is a plane of β, and they meet in the line of solutions."""

import math

import numpy as np

from ols_lab.arrays import Array
from webapp.drawing import marks
from webapp.drawing.figure import Camera, Space, eye
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.state.study import Study

FIGURE = "singular-line"
ORIGIN = np.zeros(3)
PLANE_COLOURS = ("c1", "c2")
ELEVATION = 22
CORNERS = ((1, 1), (1, -1), (-1, -1), (-1, 1))
PLANE_WIDTH, AXIS_LENGTH = 0.5, 0.55
"""The half width of each plane and the length of each axis, as shares of `half_length`."""


def applies(study: Study) -> bool:
    return (study.design.n, study.design.p, study.fit.qr.rank) == (2, 3, 2)


def half_length(study: Study) -> float:
    """Half the length of the drawn part of the line, whose middle is the shortest solution."""
    return 1.5 * math.hypot(*study.fit.beta) or 1.0


def _unit(vector: Array) -> Array:
    scaled = vector / np.abs(vector).max()
    return np.asarray(scaled / math.hypot(*scaled))


def _along(study: Study) -> Array:
    return half_length(study) * _unit(study.fit.qr.null[:, 0])


def _direction(along: Array, first: Array, second: Array) -> Array:
    """Choose a camera direction from which the line looks long, neither plane is edge-on, and the
    two planes visibly cross."""

    def clearness(direction: Array) -> float:
        pairs = (along, first), (along, second), (first, second), (first, second)
        return math.prod(abs(float(np.cross(a, b) @ direction)) for a, b in pairs)

    azimuths = (azimuth for azimuth in range(0, 360, 10) if 20 <= azimuth % 90 <= 70)
    return max((np.array(eye(azimuth, ELEVATION)) for azimuth in azimuths), key=clearness)


def still(lab: Lab) -> Space:
    """Draw the two planes and their line. The three axes have one scale, so the right angle at the
    shortest solution is true."""
    design, best, along = lab.study.design, lab.study.fit.beta, _along(lab.study)
    widths = [PLANE_WIDTH * np.cross(_unit(x), along) for x in design.X]
    direction = _direction(_unit(along), *map(_unit, widths))
    planes = [best + np.array(CORNERS) @ (along, across) for across in widths]
    tips = AXIS_LENGTH * half_length(lab.study) * np.eye(3)
    contents = [
        marks.arrow(ORIGIN, tip, "muted", width=1.2, label=lab.t.beta(j, design.intercept))
        for j, tip in enumerate(tips)
    ]
    for k, colour in enumerate(PLANE_COLOURS):
        corner = (max, min)[k](planes[k], key=lambda point: point[2])
        contents += [
            marks.area(planes[k], colour, fill=0.18, width=1),
            marks.label(corner, lab.t("singular.fits_row", row=int(design.rows[k])), colour),
        ]
    solutions = [best - along, best + along]
    contents += [
        marks.line(solutions, "fit", width=3.5, label=lab.t("singular.all_best"), at=0.15)
        | {"name": "solutions"},
        marks.line([ORIGIN, best], "fit", width=1.5, dash=True),
        *[marks.right_angle(best, ORIGIN, solutions[1], "fit")] * bool(best.any()),
        marks.dots([best], "fit", size=5, label=lab.t("singular.shortest"), name="shortest"),
    ]
    held = np.vstack([ORIGIN, lab.trial.beta, tips, *planes])
    return Space(contents, {"auto": [Camera(direction.tolist(), held)]})


def live(lab: Lab) -> list[Mark]:
    """The learner's β, and the line on which the walk carries it."""
    beta, along = lab.trial.beta, _along(lab.study)
    middle = beta - (beta @ _unit(along)) * _unit(along)
    return [
        marks.line([middle - along, middle + along], "trial", width=1.5, dash=True),
        marks.dots([beta], "trial", size=6, label="β", name="walker"),
    ]
