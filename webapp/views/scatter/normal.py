"""The bivariate normal with the data's means and covariances, whose conditional mean is the fit."""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from webapp.drawing import marks
from webapp.drawing.figure import points
from webapp.drawing.marks import Mark
from webapp.state.study import Study

REACH = 2
"""The outer contour's distance from the means, in standard deviations."""


@dataclass(frozen=True)
class Normal:
    centre: tuple[float, float]
    sd_x: float
    sd_y: float
    r: float

    def at(self, u: Array | float, v: Array | float) -> Array:
        """The points whose x is u standard deviations from its mean, and whose y is v conditional
        standard deviations from its conditional mean."""
        y = self.r * u + math.sqrt(1 - self.r**2) * v
        return points(self.centre[0] + self.sd_x * u, self.centre[1] + self.sd_y * y)

    def contour(self, distance: float) -> Array:
        angles = np.linspace(0, 2 * np.pi, 73)
        return self.at(distance * np.cos(angles), distance * np.sin(angles))


def normal_of(study: Study) -> Normal | None:
    """None unless the model is a straight line with an intercept, and both x and y vary."""
    design, r2 = study.design, study.summary.r2
    if not (design.intercept and design.p == study.fit.qr.rank == 2) or r2 is None:
        return None
    x, y = design.X[:, 1], design.y
    r = math.copysign(math.sqrt(min(r2, 1)), study.fit.beta[1])
    return Normal((float(x.mean()), float(y.mean())), float(x.std(ddof=1)), float(y.std(ddof=1)), r)


def normal_marks(normal: Normal, label: str) -> list[Mark]:
    """Two contours; three upright slices, each a bell; and the line through the bells' peaks."""
    contents = [
        marks.area(normal.contour(distance), "c3", fill=0.06, width=1, name="contour")
        for distance in (1, REACH)
    ]
    v = np.linspace(-3, 3, 41)
    for u in (-1.3, 0, 1.3):
        bell = normal.at(u, v) + points(0.4 * normal.sd_x * np.exp(-(v**2) / 2), 0)
        contents.append(marks.area(bell, "fit", fill=0.16, width=1, name="slice"))
    line = normal.at(np.array([-REACH, REACH]), 0)
    return [*contents, marks.line(line, "fit", width=2.5, label=label, at=0.83, name="mean")]
