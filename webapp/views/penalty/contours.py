"""A level curve of RSS touching the disc or the diamond; for one slope, a parabola and a band."""

import math

import numpy as np

from ols_lab.arrays import Array
from ols_lab.geometry.contours import contours_through
from webapp.content.language import shorten
from webapp.drawing import marks
from webapp.drawing.chosen import choose_column
from webapp.drawing.figure import Chart, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab, Live, Panel
from webapp.state.params import integer
from webapp.views.penalty.setting import Setting, round_to_draw

FIGURE = "penalty-contours"
AXES = [integer(f"penalty_{name}", None, 0, 1000, "model") for name in ("across", "up")]
LEVELS = np.array([1, 2 / 3, 1 / 3])
"""The sizes of the contours, relative to the one that touches the constraint."""
TURN = np.linspace(0, 2 * math.pi, 49)
UNIT_BALLS = {
    "ridge": points(np.cos(TURN), np.sin(TURN)),
    "lasso": points([1, 0, -1, 0], [0, 1, 0, -1]),
}
"""The outline of each penalty's constraint region at radius 1."""


def _pair(lab: Lab, now: Setting) -> list[int]:
    """The positions, among the slopes, of the two on the axes: those asked for, or the largest."""
    slopes = lab.study.design.slopes
    asked = [
        slopes.index(j) if j is not None and j in slopes else -1 for j in map(lab.__getitem__, AXES)
    ]
    spare = [k for k in now.sweep.order[:3] if k not in asked]
    across = asked[0] if asked[0] >= 0 else spare.pop(0)
    return [across, asked[1] if asked[1] not in (-1, across) else spare[0]]


def _title(lab: Lab, now: Setting, k: int) -> str:
    name = shorten(lab.label(lab.study.design.names[lab.study.design.slopes[k]]), 20)
    return lab.t("penalty.scaled_slope_of" if now.standardize else "penalty.slope_of", name=name)


def _reach(now: Setting, pair: list[int]) -> float:
    return float(np.abs(now.sweep.gammas[:, pair]).max()) or 1.0


def _radius(kind: str, point: Array) -> float:
    """The norm of `point` that this kind of penalty constrains."""
    return math.hypot(*point) if kind == "ridge" else float(np.abs(point).sum())


def _rss(lab: Lab, now: Setting, slopes: Array) -> Array:
    """RSS at each of these values of a model's only slope."""
    return np.array([lab.study.fit.rss + now.sweep.fit.gap(gamma) for gamma in slopes[:, None]])


def _parabola(lab: Lab, now: Setting) -> Chart:
    best = now.sweep.fit.path.at(0)
    slopes = best * np.linspace(-1.1, 2.1, 65)
    rss, lowest = _rss(lab, now, slopes), lab.study.fit.rss
    height = axis(lab.t.relabel("RSS"), 0, _rss(lab, now, -0.35 * best), pad=0)
    drawn = [
        marks.line(points(slopes, rss), "fit", width=2.4),
        marks.dots(points(best, lowest), "fit", size=5, label=lab.t("penalty.ols")),
    ]
    return Chart(axis(_title(lab, now, 0), slopes, pad=0), height, drawn)


def still(lab: Lab, now: Setting) -> Panel:
    if len(now.gamma) == 1:
        return Panel({FIGURE: _parabola(lab, now)}, {"pair": [], "notes": []})
    pair = _pair(lab, now)
    track, reach = now.sweep.gammas[:, pair], _reach(now, pair)
    radius = max(_radius(now.kind, now.gamma[pair]), 0.7 * _radius(now.kind, track[0]))
    x, y = (
        axis(_title(lab, now, k), 1.35 * track[:, i], [-radius, radius], ticks=6)
        for i, k in enumerate(pair)
    )
    far = 9 * reach
    drawn = [
        marks.segments([(-far, 0), (0, -far)], [(far, 0), (0, far)], "muted", width=1),
        marks.line(round_to_draw(track, reach), "good", width=1.2, dash=True, alpha=0.8),
    ]
    design = lab.study.design
    columns = [design.slopes[k] for k in pair]
    notes = [choose_column(design, lab[p], [j], j)[1] for p, j in zip(AXES, columns, strict=True)]
    return Panel({FIGURE: Chart(x, y, drawn, equal=True)}, {"pair": columns, "notes": notes})


def _band(lab: Lab, now: Setting) -> list[Mark]:
    """For one slope, the constraint |γ| ≤ t as a band, and the solution on its edge."""
    (slope,), top = now.gamma, 2 * _rss(lab, now, np.zeros(1))[0]
    return [
        marks.boxes([(-slope, 0)], [(slope, top)], "good", fill=0.15, width=1.5, name="ball"),
        _answer(lab, now, (slope, _rss(lab, now, now.gamma)[0])),
    ]


def _answer(lab: Lab, now: Setting, point: tuple[float, float]) -> Mark:
    return marks.dots([point], "good", size=6, label=lab.t(f"penalty.{now.kind}"), name="penalised")


def _contour_and_constraint(lab: Lab, now: Setting) -> list[Mark]:
    fit, pair = now.sweep.fit, _pair(lab, now)
    point, reach = now.gamma[pair], _reach(now, pair)
    centre, rings = contours_through(fit.A[:, pair], fit.A @ now.gamma - fit.b, point, LEVELS)
    rings = round_to_draw(rings, reach)
    radius = _radius(now.kind, point)
    lowest = lab.t("penalty.ols" if len(now.gamma) == 2 else "penalty.lowest")
    return [
        marks.area(
            round_to_draw(radius * UNIT_BALLS[now.kind], reach),
            "good",
            width=2,
            fill=0.15,
            name="ball",
        ),
        marks.lines(rings[1:], "fit", width=1, alpha=0.5),
        marks.lines(rings[:1], "fit", width=2.4, name="contour"),
        marks.dots([centre], "fit", size=4.5, label=lowest),
        _answer(lab, now, tuple(point)),
    ]


def live(lab: Lab, now: Setting) -> Live:
    single = len(now.gamma) == 1
    alt = lab.t(
        f"penalty.alt.{'band' if single else now.kind}",
        lam=now.lam,
        point=now.gamma[[0] if single else _pair(lab, now)].tolist(),
    )
    return Live(
        {FIGURE: _band(lab, now) if single else _contour_and_constraint(lab, now)},
        {f"{FIGURE}.alt": alt},
    )
