"""Digits for printed arithmetic, chosen so that a line can be redone from the numbers shown.

The operands get the fewest digits with which the line gives the printed result, to the result's
last digit. Where that takes more digits than there is room for, the line says ≈ instead of =.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from webapp.content.numerals import as_shown, last_place, show, show_tex
from webapp.state.params import flag
from webapp.state.state import State

ALL_DIGITS = flag("all_digits", False)
USUAL_ROOM = 10
FLOAT_DIGITS = 15
Formula = Callable[..., Any]
"""The line's arithmetic. It is given each operand as printed: a Fraction, or an array of them."""


@dataclass(frozen=True, slots=True)
class Digits:
    """How many significant digits to print, and whether the line then multiplies out."""

    operands: int
    result: int
    holds: bool

    @property
    def sign(self) -> str:
        return "=" if self.holds else "≈"

    @property
    def tex_sign(self) -> str:
        return "=" if self.holds else r"\approx"


def room(state: State) -> int:
    """The most digits that an operand may have on this page."""
    return FLOAT_DIGITS if state[ALL_DIGITS] else USUAL_ROOM


def choose_digits(
    formula: Formula,
    operands: Sequence[Any],
    result: Any,
    digits: int = 4,
    most: int = USUAL_ROOM,
    zero: Any = 0.0,
    least: int = 0,
) -> Digits:
    """The digits for `formula(*operands) = result`, where the result is printed to `digits`.

    Operands and result are numbers or arrays. An operand that is a Fraction is taken to be printed
    exactly, and any other gets `least` digits or more. A result of 0 has no last digit, so anything
    no larger than `zero` counts as 0.
    """
    most = max(digits, most)
    if not np.isfinite(np.asarray(result, dtype=float)).all():
        return Digits(digits, digits, False)
    for tried in range(min(max(digits, least), most), most + 1):
        if multiplies_out(formula, operands, tried, result, digits, zero):
            return Digits(tried, digits, True)
    return Digits(most, digits, False)


def exact_digits(values: Array, most: int) -> int | None:
    """The fewest digits with which all of `values` are printed whole, if `most` are enough."""
    mantissas = (f"{abs(value):.{FLOAT_DIGITS - 2}e}".partition("e")[0] for value in values.flat)
    needed = max(len(mantissa.replace(".", "").rstrip("0")) for mantissa in mantissas)
    return max(needed, 1) if needed <= most else None


def multiplies_out(
    formula: Formula,
    operands: Sequence[Any],
    operand_digits: int,
    result: Any,
    digits: int,
    zero: Any = 0.0,
) -> bool:
    """Whether the formula, on the operands as printed, rounds to the result as printed."""
    try:
        redone = formula(*(printed(operand, operand_digits) for operand in operands))
        return all(
            abs(got - as_shown(wanted, digits))
            <= (last_place(wanted, digits) / 2 if wanted else nil)
            for got, wanted, nil in np.broadcast(redone, np.asarray(result, dtype=float), zero)
        )
    except (ArithmeticError, ValueError):  # Rounding made a divisor 0, or a number is undefined.
        return False


def printed(value: Any, digits: int) -> Any:
    """The exact value of what is printed for a number, or for each number of an array."""
    if isinstance(value, np.ndarray | list | tuple):
        return np.array([printed(entry, digits) for entry in value], dtype=object)
    return value if isinstance(value, Fraction) else as_shown(value, digits)


def equation(
    layout: str,
    formula: Formula,
    operands: Sequence[float],
    result: float,
    digits: int = 4,
    most: int = USUAL_ROOM,
    zero: float = 0.0,
    tex: bool = False,
) -> str:
    """A whole line. `layout` has a `{}` for each operand in turn, `{sign}` and `{result}`.

    >>> equation("{} − {} {sign} {result}", lambda a, b: a - b, [101326.1, 101325.9], 0.2)
    '101326.1 − 101325.9 = 0.2'
    """
    chosen = choose_digits(formula, operands, result, digits, most, zero)
    spell = show_tex if tex else show
    return layout.format(
        *(spell(operand, chosen.operands) for operand in operands),
        sign=chosen.tex_sign if tex else chosen.sign,
        result=spell(result, digits),
    )
