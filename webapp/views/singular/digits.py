"""How many digits each way of solving keeps, as the user's own column closes on the others."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from ols_lab.estimate.digits import ALL_DIGITS, METHODS, Comparison, compare_methods
from ols_lab.estimate.fit import factorise
from ols_lab.geometry.collinearity import turning_column
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.chosen import choose_value
from webapp.drawing.figure import Axis, Chart, log_axis, points
from webapp.drawing.panel import Lab, Live, Panel
from webapp.drawing.sample import thin
from webapp.state.params import number
from webapp.state.study import Study, derived
from webapp.views.singular.column import chosen, independent

FIGURE = "singular-digits"
POWER = number("singular_kappa", None, 0, ALL_DIGITS, "model")
"""log₁₀ of the condition number κ at which the methods are compared."""
MOST_ROWS, MOST_COLUMNS = 100, 10
STYLES = {
    "inverse": ("e", {}, 0.3),
    "cholesky": ("c2", {"dash": True}, 0.45),
    "qr": ("fit", {}, 0.45),
    "svd": ("c1", {"dash": True}, 0.7),
}
"""For each method, its colour, its line's style, and how far along the line its label sits."""


@dataclass(frozen=True, eq=False)
class Comparisons:
    own: Comparison
    """The comparison with the column at its angle in the data."""
    every: list[Comparison]
    """In order of κ, `own` among them."""
    rows: int
    columns: int


@derived
def _comparisons(study: Study, j: int) -> Comparisons | None:
    """Compare the methods as column j is turned toward the others. Exact arithmetic is slow, so a
    large table is cut down first. Column j is moved to the end."""
    design, rows = study.design, thin(study.design.n, MOST_ROWS)
    if not design.X[rows, j].any():
        rows[0] = np.abs(design.X[:, j]).argmax()
    others = [k for k in independent(study) if k != j][: MOST_COLUMNS - 1]
    X, y = design.X[rows][:, [*others, j]], design.y[rows]
    X = X[:, [*np.sort(factorise(X[:, :-1], design.intercept).basis), -1]]
    if X.shape[1] < 2 or not (own := compare_methods(X, y)):
        return None
    turning, every = turning_column(X, y, False), [own]
    for power in range(ALL_DIGITS - 1):
        column = turning.Q @ turning.turned(math.asin(10.0**-power))[:, -1]
        result = compare_methods(np.column_stack([X[:, :-1], column]), y)
        if result and _apart(result, every):
            every.append(result)
    return Comparisons(own, sorted(every, key=_power), *X.shape)


def _power(result: Comparison) -> float:
    return min(math.log10(result.condition), ALL_DIGITS)


def _apart(result: Comparison, others: list[Comparison]) -> bool:
    """Whether its κ differs enough from all the others' to be a separate point on the chart."""
    return all(abs(_power(result) - _power(other)) > 0.3 for other in others)


def _asked(lab: Lab) -> tuple[Comparisons, Comparison] | None:
    """All the comparisons, and the one whose κ is nearest to that asked for."""
    j, power = chosen(lab), lab[POWER]
    if j is None or not (comparisons := _comparisons(lab.study, j)):
        return None
    if power is None:
        return comparisons, comparisons.own
    return comparisons, min(comparisons.every, key=lambda result: abs(_power(result) - power))


def still(lab: Lab) -> Panel:
    if not (asked := _asked(lab)):
        return Panel()
    (comparisons, now), top = asked, ALL_DIGITS
    powers = np.array([_power(result) for result in comparisons.every])
    guide = {"width": 1, "alpha": 0.7, "minor": True, "plain": True}
    own = points(_power(comparisons.own), [-1, top + 1])
    drawn = [
        marks.line([(0, top), (top, 0)], "muted", label="16 − log κ", at=0.88, **guide),
        marks.line([(0, top), (top / 2, 0)], "muted", label="16 − 2 log κ", at=0.8, **guide),
        marks.line(own, "muted", label=lab.t("singular.own"), at=0.1, **guide),
    ]
    for name, (colour, style, at) in STYLES.items():
        curve = points(powers, [result.digits[name] for result in comparisons.every])
        label = lab.t(f"singular.method.{name}")
        drawn.append(marks.line(curve, colour, width=2.2, label=label, at=at, plain=True, **style))
        if failed := [_power(r) for r in comparisons.every if np.isnan(r.betas[name]).any()]:
            drawn.append(marks.dots(points(failed, 0), colour, hollow=True, size=4))
    ticks = [(k, str(k)) for k in range(0, top + 1, 4)]
    figure = Chart(
        log_axis(lab.t("singular.kappa"), -0.3, top + 0.3),
        Axis(lab.t("singular.correct"), -0.7, top + 0.7, ticks),
        drawn,
    )
    ends = math.floor(10 * powers[0]) / 10, math.ceil(10 * powers[-1]) / 10
    values = {
        "note": None if (power := lab[POWER]) is None else choose_value(power, *ends)[1],
        "comparisons": comparisons,
        "range": ends,
        "power": _power(now),
        "colours": {name: colour for name, (colour, _, _) in STYLES.items()},
    }
    return Panel({FIGURE: figure}, values)


def _spell(value: float) -> tuple[str, str]:
    """Write a value as its first sixteen digits, and its power of ten if it has one."""
    mantissa, letter, exponent = f"{value:#.{ALL_DIGITS}g}".partition("e")
    return mantissa.replace("-", "−"), letter + exponent


def right_part(spelt: tuple[str, str], exact: tuple[str, str]) -> str:
    """The start of a number's digits that the exact value's digits begin with too."""
    pairs = itertools.takewhile(
        lambda pair: pair[0] == pair[1], zip(spelt[0], exact[0], strict=False)
    )
    shared = "".join(digit for digit, _ in pairs)
    return shared.rstrip(".") if spelt[1] == exact[1] and shared.strip("−0.") else ""


def live(lab: Lab) -> Live:
    if not (asked := _asked(lab)):
        return Live()
    now = asked[1]
    power, exact = _power(now), _spell(now.exact[-1])
    text = {"singular.condition": show(now.condition, 2), "singular.exact": "".join(exact)}
    moving = [marks.line(points(power, [-1, ALL_DIGITS + 1]), "ink", width=1.2, dash=True)]
    for name in METHODS:
        value = now.betas[name][-1]
        digits, exponent = _spell(value) if math.isfinite(value) else (lab.t("singular.failed"), "")
        right = right_part((digits, exponent), exact)
        text[f"singular.{name}.right"] = right
        text[f"singular.{name}.wrong"] = digits[len(right) :]
        text[f"singular.{name}.power"] = exponent
        text[f"singular.{name}.digits"] = f"{now.digits[name]:.1f}"
        moving.append(marks.dots([(power, now.digits[name])], STYLES[name][0], size=4.5, name=name))
    counts = {name: text[f"singular.{name}.digits"] for name in METHODS}
    text[f"{FIGURE}.alt"] = lab.t("singular.alt.digits", kappa=now.condition, **counts)
    return Live({FIGURE: moving}, text)
