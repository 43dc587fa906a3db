"""TSS = ESS + RSS as a triangle with a square on each side, and row by row.

Points of the picture are complex numbers, so that multiplying by 1j is a quarter turn.
"""

import cmath
import functools
import math
from collections.abc import Callable

import numpy as np

from ols_lab.inference.squares import Decomposition, Squares, correlation, decompose
from webapp.content.language import shorten
from webapp.content.numerals import as_shown, show
from webapp.drawing import marks
from webapp.drawing.arithmetic import Digits, choose_digits, multiplies_out, room
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Changes, Inapplicable, Lab, Live, Panel, View
from webapp.drawing.sample import MOST_MOVING, thin
from webapp.drawing.triangle import arc, framed, xy
from webapp.state.params import choice, flag
from webapp.state.study import Study, derived

SHOW = choice("squares_show", ("triangle", "rows"), "triangle")
ABOUT = choice("squares_about", ("mean", "zero"), "mean")
MINE = flag("squares_mine", False)
DIGITS = 4
LETTER = 0.06
"""The room that a letter takes in a small figure, as a share of the longest side."""
FARTHEST_APEX = 1e3
"""The learner's triangle is left out if its longest side is this many times the shared one."""


@derived
def _decomposition(study: Study, centred: bool) -> Decomposition:
    return decompose(study.fit, study.design.y, study.design.intercept, centred)


def _parts(lab: Lab) -> Decomposition:
    parts = _decomposition(lab.study, lab[ABOUT] == "mean")
    if not parts.best.tss:
        remedies: dict[str, Changes] = {"squares.example": {"dataset": "five-points"}}
        if parts.centre:
            remedies["squares.from_zero"] = {ABOUT.name: "zero"}
        raise Inapplicable("squares.constant", remedies)
    return parts


def _square(start: complex, end: complex) -> list[complex]:
    """The corners of the square on the left of the side from `start` to `end`."""
    out = (end - start) * 1j
    return [start, end, end + out, start + out]


def _corners(sums: Squares) -> list[list[complex]]:
    """The corners of the three squares, whose areas are TSS, ESS and RSS."""
    y, tip = sums.triangle
    return [_square(y, 0), _square(0, tip), _square(tip, y)]


def _picture(lab: Lab, sums: Squares, put: Callable[[complex], complex] = complex) -> list[Mark]:
    """The triangle and its squares, moved and scaled by `put`."""

    def at(*places: complex) -> list[tuple[float, float]]:
        return [xy(put(place)) for place in places]

    (y, tip), right = sums.triangle, not sums.cross
    fit, rest, name = ("trial", "trial", "Xβ") if lab[MINE] else ("fit", "e", "ŷ")
    sides = ("TSS", sums.tss, "y"), ("ESS", sums.ess, "fit"), ("RSS", sums.rss, rest)
    drawn = [marks.line(at(*arc(y / 2, y / 2, 180)), "grid", width=1.2, dash=True)]
    for (title, value, colour), corners in zip(sides, _corners(sums), strict=True):
        fill = 0.16 if colour != "y" else 0 if right else 0.06
        drawn.append(marks.area(at(*corners), colour, fill=fill, width=1.2, name=title.lower()))
        letters, shown = abs(corners[1] - corners[0]) / LETTER, lab.t.relabel(title)
        inside, text = letters > len(shown) + 1, f"{shown} {show(value)}"
        text = shown if inside and letters < len(text) else text
        (spot,) = at((corners[0 if inside else 3] + corners[2]) / 2)
        drawn.append(marks.label(spot, text, colour, fixed=inside))
    if right:
        # Euclid's proof: the altitude cuts the large square into the areas of the other two.
        foot, down = tip.real, -1j * y
        drawn += [
            marks.area(at(0, foot, foot + down, down), "fit", fill=0.09),
            marks.area(at(foot, y, y + down, foot + down), rest, fill=0.09),
            marks.line(at(tip, foot), "muted", width=1, dash=True, alpha=0.6),
        ]
    origin, end, apex = at(0, y, tip)
    if sums.ess and sums.rss:
        angle, radius = sums.angle or 0, min(0.2 * y, 0.6 * abs(tip))
        drawn.append(marks.line(at(*arc(0, radius, angle)), "ink", width=1.2))
        (spot,) = at(cmath.rect(radius + 0.07 * y, math.radians(angle / 2)))
        drawn += [marks.label(spot, "θ", "ink", fixed=True)] * (angle > 18 and y > 0.5)
        drawn += [marks.right_angle(apex, origin, end, "ink", name="right-angle")] * right
    return [
        *drawn,
        marks.line([origin, end], "y", width=3),
        marks.line([origin, apex], fit, width=3),
        marks.line([apex, end], rest, width=3, dash=lab[MINE]),
        marks.dots([origin], "muted", label="ȳ·1" if lab[ABOUT] == "mean" else "0"),
        marks.dots([end], "y", label="y"),
        marks.dots([apex], fit, label=name, name="apex"),
    ]


def _fitted_to_frame(lab: Lab, sums: Squares) -> list[Mark]:
    """The learner's picture, which can take any shape, scaled into the square from −1 to 1."""
    places = [place for corners in _corners(sums) for place in corners]
    xs, ys = [place.real for place in places], [place.imag for place in places]
    middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    half = max(max(xs) - min(xs), max(ys) - min(ys)) / 2
    return _picture(lab, sums, lambda place: (place - middle) / half)


def _my_triangle(best: Squares, mine: Squares) -> list[Mark]:
    """The learner's triangle, turned about the shared side into the same plane."""
    y, (base, tip) = best.triangle[0], mine.triangle
    if base * FARTHEST_APEX <= y:
        return []
    apex = xy(tip * y / base)
    arrived = abs(tip * y / base - best.triangle[1]) < 0.01
    return [
        marks.line([(0, 0), apex, (y, 0)], "trial", width=1.3, dash=True, alpha=0.55),
        marks.dots([apex], "trial", size=5, label="" if arrived else "Xβ", name="mine"),
    ]


def _by_row(lab: Lab, centre: float) -> Chart:
    """Each row's distance from the centre, split at its fitted value."""
    design, fit = lab.study.design, lab.study.fit
    some = thin(design.n, MOST_MOVING)
    title, x = ("ŷ", fit.y_hat[some])
    if design.variable:
        title, x = shorten(lab.label(design.variable.name), 40), design.variable.values[some]
    y, y_hat, few = design.y[some], fit.y_hat[some], len(some) <= 30
    across = axis(title, x, pad=0.1)
    level = [(across.low, centre), (across.high, centre)]
    wide = {"width": 9 if few else 3, "alpha": 0.35}
    contents = [
        marks.line(level, "muted", width=1.5, label="ȳ" if lab[ABOUT] == "mean" else "0"),
        marks.segments(points(x, centre), points(x, y_hat), "fit", **wide),
        marks.segments(points(x, y_hat), points(x, y), "e", width=2.5 if few else 1),
        marks.dots(points(x, y_hat), "fit", size=5 if few else 2, hollow=True),
        marks.dots(points(x, y), "y", size=5 if few else 2.5, rows=design.rows[some]),
    ]
    return Chart(
        across, axis(shorten(lab.label(design.response), 30), y, y_hat, centre, pad=0.1), contents
    )


@functools.lru_cache(maxsize=64)
def _sum_digits(sums: Squares, most: int) -> Digits:
    """The fewest digits at which the printed sums add up to TSS and give both forms of R²."""
    for digits in range(DIGITS, most + 1):
        total = choose_digits(sum, [[sums.ess, sums.rss, sums.cross]], sums.tss, digits, most)
        if not total.holds or multiplies_out(
            lambda tss, ess, rss: [ess / tss, 1 - rss / tss],
            [as_shown(sums.tss, digits), sums.ess, sums.rss],
            total.operands,
            [sums.explained, sums.removed],
            DIGITS,
            zero=1e-6,
        ):
            break
    return total


def _digits(best: Squares, r: float, mean: float, sum_e: float, most: int) -> dict[str, Digits]:
    """The digits for the sum, and for each line of arithmetic that is printed under it."""
    total = _sum_digits(best, most)
    if best.cross:
        cross = choose_digits(
            lambda mean, sum_e: -2 * mean * sum_e, [mean, sum_e], best.cross, total.operands, most
        )
        return {"sum": total, "cross": cross}
    angle = choose_digits(
        lambda angle: math.cos(math.radians(angle)) ** 2,
        [best.angle],
        best.explained,
        most=most,
        zero=1e-12,
    )
    return {
        "sum": total,
        "angle": angle,
        "r": choose_digits(lambda r: r * r, [r], r * r, most=most),
    }


def still(lab: Lab) -> Panel:
    parts, design, fit = _parts(lab), lab.study.design, lab.study.fit
    best, mine = parts.best, _is_mine(lab)
    if lab[SHOW] == "rows":
        figure = _by_row(lab, parts.centre)
    elif mine:
        side = Axis("", -1.12, 1.12)
        figure = Chart(side, side, [], equal=True, bare=True)
    else:
        figure = framed(np.ravel(_corners(best)), _picture(lab, best), pad=(0.2, 0.06))
    single = len(design.slopes) == 1 and design.intercept
    holds_ones = design.intercept or (parts.centre and not parts.outside)
    r = correlation(design.X[:, 1] if single else fit.y_hat, design.y) if best.ess else 0.0
    sum_e = -best.cross / 2 / parts.centre if best.cross else 0.0
    values = {
        "digits": _digits(best, r or 0.0, parts.centre, sum_e, room(lab.state)),
        "show": lab[SHOW],
        "about": lab[ABOUT],
        "mine": mine,
        "best": best,
        "single": single,
        "r": r if holds_ones and fit.qr.rank > 1 else None,
        "r_squared": r and r * r,
        "mean": parts.centre,
        "sum_e": sum_e,
        "drawn": min(design.n, MOST_MOVING),
    }
    return Panel({"squares": figure}, values)


def _is_mine(lab: Lab) -> bool:
    return lab[MINE] and lab[SHOW] == "triangle"


def live(lab: Lab) -> Live:
    parts = _parts(lab)
    mine = parts.at(lab.trial)
    sums = mine if _is_mine(lab) else parts.best
    moving: list[Mark] = []
    if lab[SHOW] == "triangle":
        moving = _fitted_to_frame(lab, mine) if lab[MINE] else _my_triangle(parts.best, mine)
    sizes = {"tss": sums.tss, "ess": sums.ess, "rss": sums.rss}
    digits = _sum_digits(sums, room(lab.state))
    text = {name: show(value, digits.operands) for name, value in sizes.items()}
    text |= {"cross": show(abs(sums.cross), digits.operands), "equals": digits.sign}
    text["tss"] = show(sums.tss, digits.result)
    text["sign"] = "−" if sums.cross < 0 else "+"
    text["alt"] = lab.t(f"squares.alt.{lab[SHOW]}", **{**text, "cross": show(sums.cross)})
    text["corner"] = show(sums.corner)
    # A negative cross term changes sides, so that both bars have the same length.
    sizes |= {"over": max(-sums.cross, 0), "under": max(sums.cross, 0)}
    full = sums.tss + sizes["over"]
    return Live(
        marks={"squares": moving},
        text={f"squares.{name}": value for name, value in text.items()},
        bars={f"squares.{name}": round(value / full, 4) for name, value in sizes.items()},
    )


VIEW = View("squares", still, live, (SHOW, ABOUT, MINE))
