"""How many digits each printed number needs, so that every line of the derivation multiplies out."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ols_lab.estimate import rational
from ols_lab.estimate.normal import Deviations, Normal
from ols_lab.estimate.rational import Numbers
from webapp.content.numerals import digits_to_tell
from webapp.drawing.arithmetic import (
    FLOAT_DIGITS,
    USUAL_ROOM,
    Digits,
    Formula,
    choose_digits,
    exact_digits,
    printed,
)
from webapp.views.equations.notation import DIGITS, Shown, is_written_exactly, uniform

SHORT = 8
"""Sums that end within this many digits are printed whole, even where fewer digits would do."""


@dataclass(frozen=True)
class MatrixDigits:
    """The digits for each stage of the matrix derivation."""

    data: Digits
    """For the products of X and y that give XᵀX and Xᵀy."""
    system: Digits
    """For the equations XᵀXβ̂ = Xᵀy."""
    answer: Digits
    """For the product of (XᵀX)⁻¹ and Xᵀy, or below full rank for the family of solutions."""


@dataclass(frozen=True)
class DeviationDigits:
    """The digits for each stage of the derivation from deviations about the means."""

    means: Digits
    """For subtracting the means from x and y."""
    deviations: Digits
    """For multiplying the deviations."""
    products: Digits
    """For adding up the products to Lxx and Lxy."""
    slope: Digits
    intercept: Digits
    line: Digits
    """For evaluating the fitted line at x̄, which gives ȳ."""

    @property
    def table_holds(self) -> bool:
        return self.means.holds and self.deviations.holds and self.products.holds


def operand(value: Any) -> Any:
    """Prepare a number or an array for `choose_digits`. A fraction that will be printed exactly
    stays a Fraction, and anything else becomes a float."""
    if isinstance(value, np.ndarray):
        return np.array([operand(entry) for entry in value], dtype=object)
    return value if is_written_exactly(value) else float(value)


def _choose(formula: Formula, operands: Sequence[Any], result: Any, **options: Any) -> Digits:
    return choose_digits(formula, [operand(value) for value in operands], result, **options)


def _data_digits(columns: Numbers, rows: Shown, most: int) -> int:
    """All the digits that were typed if they fit, and otherwise enough to tell the rows apart."""
    values = columns[[i for i in rows if i is not None]].astype(float)
    pairs = zip(np.abs(values).max(axis=0).tolist(), np.ptp(values, axis=0).tolist(), strict=True)
    apart = max((digits_to_tell(size, span / 1000) for size, span in pairs if span), default=DIGITS)
    return max(DIGITS, exact_digits(values, most) or min(apart, most))


def _solve(gram: Numbers, moment: Numbers) -> Numbers:
    if (inverse := rational.invert(gram)) is None:
        raise ZeroDivisionError("the rounded matrix is singular")
    return np.asarray(inverse @ moment)


def gram_digits(normal: Normal, entries: Shown, most: int) -> int:
    """The digits of XᵀX and Xᵀy in a line that must hold for any β. They are printed exactly if
    they fit, and otherwise with all the digits that there is room for."""
    shown = [j for j in entries if j is not None]
    sums = np.append(normal.gram[np.ix_(shown, shown)], normal.moment[shown]).astype(float)
    return exact_digits(sums, most) or (most if most == FLOAT_DIGITS else USUAL_ROOM)


def for_matrices(
    normal: Normal, null: Numbers, rows: Shown, columns: Shown, most: int
) -> MatrixDigits:
    """Choose the digits of the matrix steps. A reader cannot redo a line with elided entries, so
    such a line keeps few digits and says ≈."""
    gram, moment, beta = normal.gram, normal.moment, normal.beta
    shown = [j for j in columns if j is not None]
    typed = _data_digits(np.column_stack([normal.X[:, shown], normal.y]), rows, most)
    if None in columns:
        rough = Digits(DIGITS - 1, DIGITS, False)
        return MatrixDigits(Digits(typed, DIGITS - 1, True), rough, rough)
    sums = np.column_stack([gram, moment])
    least = max(DIGITS, exact_digits(sums.astype(float), SHORT) or DIGITS)
    lengths = np.sqrt(np.append(gram.diagonal(), normal.yty).astype(float))
    negligible = 1e-6 * np.outer(lengths[:-1], lengths)
    options = {"digits": DIGITS, "most": most, "least": least}
    if normal.inverse is None:
        system = Digits(gram_digits(normal, columns, most), DIGITS, True)
        left = printed(operand(gram), system.operands)
        answer = _choose(lambda b: left @ b, [beta], moment, zero=negligible[:, -1], **options)
        free = exact_digits(null[:, 0], most) or DIGITS
        answer = Digits(max(answer.operands, free), DIGITS, answer.holds)
    else:
        options["zero"] = 1e-6 * lengths[-1] / lengths[:-1]
        system = _choose(_solve, [gram, moment], beta, **options)
        answer = _choose(np.matmul, [uniform(normal.inverse), moment], beta, **options)
    data = Digits(typed, system.operands, True)
    if None not in rows:
        data = _choose(
            lambda X, y: X.T @ np.column_stack([X, y]),
            [normal.X, normal.y],
            sums,
            digits=system.operands,
            most=most,
            least=typed,
            zero=negligible,
        )
    return MatrixDigits(data, system, answer)


def for_polynomial(terms: Numbers, powers: Numbers, rss: float, most: int, zero: float) -> Digits:
    """Choose the digits of the coefficients `terms` of RSS as a polynomial in β. They are chosen at
    β̂, where they cancel most: there the monomials are `powers` and the sum is `rss`."""
    at = np.array([Fraction(power) for power in powers])
    least = exact_digits(terms.astype(float), most) or DIGITS
    return _choose(at.dot, [terms], rss, digits=DIGITS, most=most, least=least, zero=zero)


def for_deviations(normal: Normal, d: Deviations, rows: Shown, most: int) -> DeviationDigits:
    """Choose the digits of the table of deviations. Each stage must give the digits that the next
    one uses, so the stages are worked through from the last to the first."""
    (intercept, slope), shown = normal.beta, [i for i in rows if i is not None]
    points, means = np.column_stack([normal.X[:, -1], normal.y]), np.array([d.x_mean, d.y_mean])
    deviations = np.column_stack([d.dx, d.dy])[shown]
    products = deviations[:, :1] * deviations
    spreads = np.abs(deviations).max(axis=0).astype(float)
    sums = Digits(DIGITS, DIGITS, True)
    if None not in rows:
        negligible = 1e-5 * spreads[0] * spreads
        sums = _choose(
            lambda p: p.sum(axis=0), [products], [d.lxx, d.lxy], most=most, zero=negligible
        )
    multiplied = _choose(
        lambda v: v[:, :1] * v, [deviations], products, digits=sums.operands, most=most
    )
    subtracted = _choose(
        np.subtract,
        [points[shown], means],
        deviations,
        digits=multiplied.operands,
        most=most,
        least=_data_digits(points, rows, most),
    )
    height = max(DIGITS, digits_to_tell(float(d.y_mean), spreads[1] / 100) if spreads[1] else 0)
    options = {"digits": min(height, most), "most": most, "zero": 1e-6 * spreads[1]}
    return DeviationDigits(
        subtracted,
        multiplied,
        sums,
        _choose(lambda a, b: a / b, [d.lxy, d.lxx], slope, digits=DIGITS, most=most),
        _choose(lambda y, b, x: y - b * x, [d.y_mean, slope, d.x_mean], intercept, **options),
        _choose(lambda a, b, x: a + b * x, [intercept, slope, d.x_mean], d.y_mean, **options),
    )
