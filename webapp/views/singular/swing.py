"""A column turns toward the span of the others, and the bowl stretches into a valley."""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.geometry.collinearity import TurningColumn, fit_at_angle, turning_column
from webapp.content.language import shorten
from webapp.content.numerals import show
from webapp.drawing import marks, stage
from webapp.drawing.figure import Axis, Chart, Space, eye, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab, Live, Panel
from webapp.drawing.stage import ORIGIN
from webapp.state.params import number
from webapp.state.study import Study, derived
from webapp.views.singular.column import chosen, independent

SCENE, BOWL = "singular-scissors", "singular-bowl"
ANGLE = number("singular_angle", None, 0, 90, "model")
LEVELS = (0.25, 0.5, 0.75, 1.0)
TURN = np.linspace(0, 2 * math.pi, 41)
ARC = np.linspace(0, 1, 13)
LONGEST = 40
"""Level curves and multiples of a column are cut off at a size set by this, far out of frame."""


@dataclass(frozen=True, eq=False)
class Setup:
    """What stays fixed while the column turns. The scene's axes are u, w and e, where u and w are
    as in ols_lab/geometry/collinearity.py."""

    turning: TurningColumn
    columns: tuple[int, ...]
    """The independent columns of X, with the one that turns last."""
    partner: int
    """The position among them of the column that does most to span u."""
    y: Array
    """The coordinates of y in the scene."""
    size: float
    """The length at which the two directions are drawn."""

    @property
    def is_pair(self) -> bool:
        """Whether the others' span is that of a single column."""
        return len(self.columns) - self.turning.centred == 2


@derived
def _setup(study: Study, j: int) -> Setup:
    fit, columns = study.fit, (*(k for k in independent(study) if k != j), j)
    centred = study.design.intercept and len(columns) > 2
    turning = turning_column(fit.qr.R[:, columns], fit.coordinates, centred)
    others = turning.T[:-1, :-1]
    shares = np.linalg.solve(others, turning.u[:-1]) * np.linalg.norm(others[centred:], axis=0)
    y = np.array([turning.u @ turning.y, turning.y[-1], math.sqrt(fit.rss)])
    size = float(np.linalg.norm(y)) or 1.0
    return Setup(turning, columns, int(np.abs(shares).argmax()), y, 1.15 * size)


@derived
def _numbers(study: Study, j: int, angle: float) -> dict[str, str]:
    """The rank, κ, VIF, RSS and two coefficients at one angle, as one column of the panel's
    table."""
    setup, rss, sigma = _setup(study, j), study.fit.rss, study.summary.sigma
    rank = len(setup.columns)
    if setup.turning.is_dependent_at(angle):
        lost = float(setup.y[1]) ** 2
        unknown = dict.fromkeys(("beta0", "se0", "beta1", "se1"), show(None))
        return {"rank": str(rank - 1), "kappa": "∞", "vif": "∞", "rss": show(rss + lost), **unknown}
    fit = fit_at_angle(setup.turning, angle)
    cells = {"rank": str(rank), "kappa": show(fit.condition, 3), "vif": show(fit.inflation, 3)}
    for row, k in enumerate((-1, setup.partner)):
        cells[f"beta{row}"] = show(fit.beta[k], 3)
        cells[f"se{row}"] = show(None if sigma is None else sigma * fit.unit_se[k], 3)
    return {**cells, "rss": show(rss)}


def _angle(lab: Lab, setup: Setup) -> float:
    degrees = lab[ANGLE]
    return setup.turning.angle if degrees is None else math.radians(degrees)


def _names(lab: Lab, setup: Setup) -> tuple[str, str]:
    """The labels of the fixed direction and of the column that turns."""
    fixed, turning = (
        shorten(lab.label(lab.study.design.symbols[k]), 14) for k in setup.columns[-2:]
    )
    return fixed if setup.is_pair else lab.t("singular.others"), turning


def _fixed_colour(lab: Lab, setup: Setup) -> str:
    return lab.colour(setup.columns[-2]) if setup.is_pair else "c0"


def _scene(lab: Lab, setup: Setup) -> Space:
    y, size, colour = setup.y, setup.size, _fixed_colour(lab, setup)
    tips = np.array([ORIGIN, (size, 0, 0), (0, size, 0), (y[0], 0, 0)])
    span = [(min(y[0], 0) - 0.1 * size, 0, 0), (max(y[0], size) + 0.1 * size, 0, 0)]
    drawn = [
        marks.line(span, colour, width=1, alpha=0.6),
        marks.arrow(ORIGIN, tips[1], colour, width=3, label=_names(lab, setup)[0]),
    ]
    held = np.array([*tips, *span, y, y * (1, 1, 0)])
    return stage.on_floor(drawn, held, eye(-66, 40), 2, "")


def still(lab: Lab) -> Panel:
    if (j := chosen(lab)) is None:
        return Panel()
    setup = _setup(lab.study, j)
    fixed, turning = (lab.t.beta(k, lab.study.design.intercept) for k in setup.columns[-2:])
    fixed = fixed if setup.is_pair else lab.t("singular.others")
    cross = marks.segments([(-9, 0), (0, -9)], [(9, 0), (0, 9)], "grid", width=1)
    bowl = Chart(Axis(fixed, -1.6, 1.6), Axis(turning, -1.6, 1.6), [cross], equal=True)
    values = {
        "degrees": math.degrees(_angle(lab, setup)),
        "own_degrees": math.degrees(setup.turning.angle),
        "own": _numbers(lab.study, j, setup.turning.angle),
        "rows": (j, setup.columns[setup.partner]),
        "centred": setup.turning.centred,
        "shadow": not setup.is_pair,
    }
    return Panel({SCENE: _scene(lab, setup), BOWL: bowl}, values)


def _turned(lab: Lab, setup: Setup, angle: float, dependent: bool) -> list[Mark]:
    """The turning column, and ŷ reached along the fixed direction and then along that column."""
    y, size, j = setup.y, setup.size, setup.columns[-1]
    colour, direction = lab.colour(j), np.array([math.cos(angle), math.sin(angle), 0])
    y_hat = y * (1, not dependent, 0)
    arc = 0.45 * size * points(np.cos(ARC * angle), np.sin(ARC * angle), 0)
    drawn = [
        marks.area([ORIGIN, *arc], colour, fill=0.2),
        marks.arrow(
            ORIGIN,
            size * direction,
            colour,
            width=3,
            label=_names(lab, setup)[1],
            col=j,
            name="turning",
        ),
    ]
    if not dependent:
        knee = y_hat - np.clip(y[1] / direction[1], -LONGEST * size, LONGEST * size) * direction
        drawn += [
            marks.line((ORIGIN, knee * (1, 0, 0)), _fixed_colour(lab, setup), width=1.5, dash=True),
            marks.line((knee, y_hat), colour, width=1.5, dash=True),
        ]
    if (y == y_hat).all():
        return [*drawn, marks.arrow(ORIGIN, y, "fit", width=2.5, label="y = ŷ", name="foot")]
    return [
        *drawn,
        marks.line((y_hat, y), "e", width=3, label="e", at=0.5),
        marks.right_angle(y_hat, ORIGIN if y_hat.any() else (size, 0, 0), y, "e"),
        marks.arrow(ORIGIN, y, "y", width=2, label="y"),
        marks.arrow(ORIGIN, y_hat, "fit", width=2.5, label="ŷ", name="foot"),
    ]


def _valley(angle: float, dependent: bool) -> list[Mark]:
    """Level curves of a² + b² + 2ab·cos θ, the rise in RSS when the two weights are off by a, b."""
    long = 1 / max(2 * math.sin(angle / 2), 1 / LONGEST**2) * np.cos(TURN)
    short = 1 / (2 * math.cos(angle / 2)) * np.sin(TURN)
    ring = points(short + long, short - long).round(3)
    drawn = [marks.area((level * ring).round(3), "fit", fill=0.1, width=1) for level in LEVELS]
    if dependent:
        return [*drawn, marks.line([(-9, 9), (9, -9)], "fit", width=3, name="bottom")]
    return [*drawn, marks.dots([(0, 0)], "fit", size=4, name="bottom")]


def live(lab: Lab) -> Live:
    if (j := chosen(lab)) is None:
        return Live()
    setup = _setup(lab.study, j)
    angle = _angle(lab, setup)
    dependent, cells = setup.turning.is_dependent_at(angle), _numbers(lab.study, j, angle)
    state, degrees = "shut" if dependent else "open", f"{show(math.degrees(angle), 3)}°"
    text = {
        **{f"singular.{key}": cell for key, cell in cells.items()},
        "singular.angle": degrees,
        "singular.verdict": lab.t(f"singular.{state}"),
        f"{SCENE}.alt": lab.t(
            "singular.alt.scissors",
            name=lab.label(lab.study.design.names[j]),
            angle=degrees,
            rss=cells["rss"],
        ),
        f"{BOWL}.alt": lab.t(f"singular.alt.{state}", kappa=cells["kappa"]),
    }
    return Live(
        {SCENE: _turned(lab, setup, angle, dependent), BOWL: _valley(angle, dependent)}, text
    )
